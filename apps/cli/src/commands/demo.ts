import type { Job } from "@eigenprice/core";
import type { Command } from "commander";
import { planJobs } from "eigenprice/internal";
import { runFits } from "../fitting.js";
import { loadedMethods, methodContext } from "../plugins.js";
import { addRunningOptions } from "../shared-options.js";

export function addDemo(program: Command): void {
  const command = program
    .command("demo")
    .description("run each method on bundled data, and write one report to eigenprice-demo/");
  const running = addRunningOptions(command);
  command.action(async () => {
    const jobs: Job[] = [];
    for (const method of loadedMethods())
      for (const { source, options, heading } of method.demo ?? [])
        for (const job of await planJobs(method, source, options, methodContext())) jobs.push({ ...job, heading });
    await runFits(jobs, { out: "eigenprice-demo", glance: true, ...running() });
  });
}
