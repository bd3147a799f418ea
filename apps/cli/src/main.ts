#!/usr/bin/env node
import { isMainThread } from "node:worker_threads";
import { Command } from "commander";
import { version } from "../package.json";
import { COMMANDS } from "./commands.js";
import { EXIT, explain, withoutPasswords } from "./exit.js";
import { relayOutput, supervise } from "./supervisor.js";

function emptyProgram(): Command {
  return new Command("eigenprice")
    .description("Estimate pricing kernels, discount factors and quantile dynamics.")
    .version(version)
    .option(
      "--plugin <package>",
      "load more components from a package, its folder or a module; may be repeated",
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .configureOutput({ outputError: (text, write) => write(withoutPasswords(text)) })
    .configureHelp({ showGlobalOptions: true })
    .hook("preAction", async (root) => (await import("./plugins.js")).usePlugins(root.opts().plugin ?? []))
    .exitOverride();
}

async function main(): Promise<void> {
  const args = process.argv.slice(2);
  const [first, second] = emptyProgram().parseOptions(args).operands;
  const entry = COMMANDS.get(first === "help" ? second : first);
  const wantsHelp = first === "help" || args.includes("--help") || args.includes("-h");
  if (entry?.fits && !wantsHelp && isMainThread) return supervise(new URL(import.meta.url));
  const program = emptyProgram();
  if (entry) (await entry.load())(program);
  else for (const [name, { summary }] of COMMANDS) program.command(name).summary(summary);
  await program.parseAsync();
}

if (!isMainThread) relayOutput();
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code === "EPIPE") return;
  console.error(`error: Cannot write the results (${error.message}). Send them to a place that has room.`);
  // The rest goes on, so that an output folder is still filled.
  process.on("exit", () => (process.exitCode ||= EXIT.refused));
});
await main().catch(async (error: unknown) => (process.exitCode = await explain(error)));
