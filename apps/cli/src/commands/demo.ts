import type { Command } from "commander";
import { addRunningOptions, runFits, type FittingOptions } from "../fitting.js";
import { quantileDemo } from "./quantile.js";
import { sdfDemo } from "./sdf.js";
import { yieldRequests } from "./yield-requests.js";

export function addDemo(program: Command): void {
  const command = program
    .command("demo")
    .description("run each method on bundled data, and write one report to eigenprice-demo/");
  addRunningOptions(command).action(async (given: FittingOptions) => {
    const options = { out: "eigenprice-demo", ...given };
    const kernel = await yieldRequests("us-six-month", { from: "1959", to: "1999", auxiliary: "published" });
    const curve = await yieldRequests("us-treasury-curve", { from: "2006" });
    await runFits([...curve, ...kernel, ...(await quantileDemo()), ...(await sdfDemo())], options);
  });
}
