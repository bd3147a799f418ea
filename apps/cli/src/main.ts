#!/usr/bin/env node
import { isInputError } from "@eigenprice/core";
import { Command, CommanderError } from "commander";
import { version } from "../package.json";
import { addData } from "./commands/data.js";
import { addQuantile } from "./commands/quantile.js";
import { addSdf } from "./commands/sdf.js";
import { addDemo } from "./commands/demo.js";
import { addReport } from "./commands/report.js";
import { addRun } from "./commands/run.js";
import { addSnp } from "./commands/snp.js";
import { addWorker } from "./commands/worker.js";
import { addYields } from "./commands/yields.js";
import { INTERRUPTED, Interruption } from "./interruption.js";
import { usePlugins } from "./plugins.js";

const EXIT = { fault: 1, refused: 2, interrupted: INTERRUPTED };

/** A mistyped command can put a queue's address where an error repeats it. */
const withoutPasswords = (text: string): string => text.replace(/(rediss?:\/*)\S*@/gi, "$1***@");

function explain(error: unknown): number {
  // Commander has already printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.refused;
  if (isInputError(error)) {
    console.error(withoutPasswords(`error: ${error.message} ${error.remedy}`));
    return EXIT.refused;
  }
  if (error instanceof Interruption) {
    console.error(error.message);
    return EXIT.interrupted;
  }
  console.error("eigenprice failed, through no fault of your input. Please report this:\n", error);
  return EXIT.fault;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

const program = new Command("eigenprice")
  .description("Estimate pricing kernels, discount factors and quantile dynamics.")
  .version(version)
  .option(
    "--plugin <package>",
    "load more components from a package, its folder or a module; may be repeated",
    (name, earlier: string[] = []) => [...earlier, name],
  )
  .configureOutput({ outputError: (text, write) => write(withoutPasswords(text)) })
  .configureHelp({ showGlobalOptions: true })
  .hook("preAction", (root) => usePlugins(root.opts().plugin ?? []))
  .exitOverride();
for (const add of [addDemo, addYields, addSnp, addQuantile, addSdf, addRun, addReport, addData, addWorker])
  add(program);
await program.parseAsync().catch((error: unknown) => (process.exitCode = explain(error)));
