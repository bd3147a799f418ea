import { join } from "node:path";
import { digest, fit, memoryStore, type Component, type Job, type Plain, type Source } from "@eigenprice/core";
import { fileStore, lockFolder, removePartials } from "@eigenprice/core/node";
import { readJobs, withNotes } from "eigenprice/internal";
import { isFileError } from "./disk.js";
import { openExecutor } from "./executor.js";
import { Interruption } from "./exit.js";
import { keepLedger } from "./ledger.js";
import { saveResults, unwritable } from "./output-folder.js";
import { buildsBehind, learnMethodsFlags, methodContext } from "./plugins.js";
import { printFits, type Detail } from "./printing.js";
import { showProgress } from "./progress.js";
import { addResultFiles, headed, type Result } from "./results.js";
import type { RunningOptions } from "./shared-options.js";
import { interruptible } from "./supervisor.js";

/** Work that an outside plugin had a part in is kept by its build, so an edited plugin never resumes its old work. */
async function checkpointFolder(out: string, estimator: Component): Promise<string> {
  const builds = buildsBehind(estimator);
  const folder = join(out, "checkpoints", builds.length > 0 ? digest(builds).slice(0, 12) : "");
  await removePartials(folder);
  return folder;
}

/** Adds each fit to `results` as it finishes. */
async function fitAll(
  jobs: readonly Job[],
  data: ReadonlyMap<Source, Plain>,
  options: RunningOptions & { signal: AbortSignal },
  results: Result[],
): Promise<void> {
  const { out, seed, backend, signal } = options;
  // The fits share their checkpoints, so that models share their auxiliary fit and the searches of the models that they nest.
  const inMemory = memoryStore();
  const executor = await openExecutor(options);
  const progress = showProgress(jobs.length);
  try {
    for (const job of jobs) {
      const { source, estimator, heading, title = estimator.spec.use } = job;
      const store = out ? fileStore(await checkpointFolder(out, estimator)) : inMemory;
      const settings = { seed, backend, executor, store, signal, onProgress: progress.next(heading ?? title) };
      const fitted = await fit(estimator, data.get(source) as never, settings);
      const noted = withNotes(fitted, job);
      results.push({
        source,
        heading,
        fit: out ? await keepLedger(out, job, noted, data.get(source) as Plain) : noted,
      });
    }
  } catch (error) {
    throw signal.aborted && !isFileError(error) ? signal.reason : error;
  } finally {
    progress.stop();
    await executor.close();
  }
}

async function deliver(results: readonly Result[], { out, ...detail }: RunningOptions & Detail): Promise<void> {
  printFits(results.map(headed), detail);
  if (!out) return;
  console.error("Writing the report.");
  await saveResults(out, (files) => addResultFiles(results, files));
}

/** Runs the fits in turn, prints them side by side, and fills the output folder. A failure keeps the finished fits. */
export async function runFits(jobs: readonly Job[], options: RunningOptions & Detail): Promise<void> {
  const { out } = options;
  learnMethodsFlags();
  const data = await readJobs(jobs, methodContext());
  const advice = out
    ? "The work so far is saved: run the same command again to resume."
    : "With --out DIR a stopped run can be resumed.";
  const results: Result[] = [];
  let unlock: (() => Promise<void>) | undefined;
  try {
    if (out) {
      unlock = await lockFolder(out);
      await removePartials(out);
    }
    try {
      await interruptible(advice, (signal) => fitAll(jobs, data, { ...options, signal }, results));
    } catch (error) {
      if (results.length > 0 && !(error instanceof Interruption)) await deliver(results, options);
      throw error;
    }
    await deliver(results, options);
  } catch (error) {
    throw out && isFileError(error) ? unwritable(out, error) : error;
  } finally {
    await unlock?.();
  }
}
