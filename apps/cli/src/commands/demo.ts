import type { Command } from "commander";
import { addFittingOptions, runFits, type FittingOptions } from "../fitting.js";
import { yieldRequests } from "./yields.js";

export function addDemo(program: Command): void {
  const command = program
    .command("demo")
    .description("fit the US six-month yield, 1959 to 1999, and write a report to eigenprice-demo/");
  addFittingOptions(command).action(async (given: FittingOptions) => {
    const options = { from: "1959", to: "1999", out: "eigenprice-demo", ...given };
    await runFits(await yieldRequests("us-six-month", { ...options, auxiliary: "published" }), options);
  });
}
