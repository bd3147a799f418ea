import { join } from "node:path";
import { fit, memoryStore, type Backend, type Estimator, type Fit, type Plain } from "@eigenprice/core";
import { fileStore } from "@eigenprice/core/node";
import { threads } from "@eigenprice/executors/node";
import { Option, type Command } from "commander";
import { integerIn } from "./arguments.js";
import type { Source } from "./data/kind.js";
import { kindOf } from "./data/kinds.js";
import { addReadingOptions, type ReadingOptions } from "./data/options.js";
import { isFileError } from "./files.js";
import { saveResults, unwritable } from "./output-folder.js";
import { pluginUrls } from "./plugins.js";
import { showProgress } from "./progress.js";
import { addResultFiles, printResults, type Result } from "./results.js";

export interface FittingOptions extends ReadingOptions {
  readonly seed?: number;
  readonly threads?: number;
  readonly backend?: Backend;
  readonly out?: string;
  readonly json?: boolean;
}

export function addFittingOptions(command: Command): Command {
  return addReadingOptions(command.optionsGroup("Options of every fitting command:"))
    .option("--seed <n>", "the random seed (default: 1)", integerIn(0, Number.MAX_SAFE_INTEGER))
    .option("--threads <n>", "worker threads; they never change the result (default: all cores)", integerIn(1, 1024))
    .addOption(
      new Option("--backend <name>", "the SIMD kernels or their plain twins (default: wasm)").choices([
        "wasm",
        "plain",
      ]),
    )
    .option("--out <dir>", "write the report, saved fits and checkpoints here; running again resumes")
    .option("--json", "print the results as JSON");
}

export type Request = {
  readonly title: string;
  readonly source: Source;
  readonly estimator: Estimator<never, Fit>;
};

export class Interruption extends Error {}

/** Adds each fit to `results` as it finishes. */
async function fitAll(requests: readonly Request[], options: FittingOptions, results: Result[]): Promise<void> {
  const { out, seed, backend } = options;
  const data = new Map<Source, Plain>();
  for (const { source } of requests) data.set(source, data.get(source) ?? (await kindOf(source).read(source)));
  for (const { source, estimator } of requests) estimator.check?.(data.get(source) as never);
  // One store for all, so that models share their auxiliary fit and the searches of the models that they nest.
  const store = out ? fileStore(join(out, "checkpoints")) : memoryStore();
  const executor = threads({ plugins: pluginUrls(), count: options.threads });
  const controller = new AbortController();
  const advice = out
    ? "The work so far is saved: run the same command again to resume."
    : "With --out DIR a stopped run can be resumed.";
  const interrupt = (): void => controller.abort(new Interruption(`Stopped. ${advice}`));
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    for (const { title, source, estimator } of requests) {
      const progress = showProgress(title);
      const fitted = fit(estimator, data.get(source) as never, {
        seed,
        backend,
        executor,
        store,
        signal: controller.signal,
        onProgress: progress.update,
      });
      results.push({ source, fit: await fitted.finally(progress.stop) });
    }
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    await executor.close();
  }
}

async function deliver(results: readonly Result[], { out, json = false }: FittingOptions): Promise<void> {
  printResults(
    results.map((result) => result.fit),
    json,
  );
  if (out) await saveResults(out, (files) => addResultFiles(results, files));
}

/** Runs the fits in turn, prints them side by side, and fills the output folder. A failure keeps the finished fits. */
export async function runFits(requests: readonly Request[], options: FittingOptions): Promise<void> {
  const results: Result[] = [];
  try {
    await fitAll(requests, options, results);
  } catch (error) {
    if (options.out && isFileError(error)) throw unwritable(options.out, error);
    if (results.length > 0 && !(error instanceof Interruption)) await deliver(results, options);
    throw error;
  }
  await deliver(results, options);
}
