import { fit, parseOptions, type Estimator, type Figure, type Fit } from "@eigenprice/core";
import { checkFit } from "@eigenprice/core/internal";
import { webWorkers } from "@eigenprice/executors/browser";
import { kindOf, timeLeft, withNotes } from "eigenprice/internal";
import type { Config } from "../command.js";
import { MOST_THREADS, runOptions, type Draft } from "../draft.js";
import { registry } from "../registry.js";
import { checkpointsOf, type Entry, type Result } from "../state/storage.js";
import { filesOf } from "./files.js";
import { resultOf } from "./results.js";
import { startWorker } from "./start.js";
import { Traces } from "./traces.js";

/** The share of the fit that is done, the stage at work, and the time left if it can be told. */
export type Advance = { readonly overall: number; readonly stage: string; readonly left: string };

/** `figures` is left out while they have not changed. */
export type Update = {
  readonly advance?: Advance;
  readonly figures?: readonly Figure[];
};

// Often enough for a bar to move smoothly, and seldom enough to leave the page idle.
const UPDATE_MILLISECONDS = 300;

const controller = new AbortController();

export const cancel = (): void => controller.abort();

/** Fits, or resumes. There is no result if it was cancelled, and no update if it was refused before any work. */
export async function run(
  { id, config, jobNotes }: Entry,
  draft: Draft,
  onUpdate: (update: Update) => void,
): Promise<{ result: Result; notes: string[] } | undefined> {
  const { data: source, estimator: stored, seed, backend } = config as Config;
  const { spec, raised } = registry.upgrade(stored);
  const notes = raised.map((use) => `This fit began under an earlier version of "${use}", and was run with today's.`);
  const files = filesOf([draft.file, ...Object.values(draft.uploads)]);
  const data = (await kindOf(source).read(source, files)) as never;
  const estimator = registry.build<Estimator<never, Fit>>(spec);
  checkFit(estimator, data);

  let advance: Advance | undefined;
  const traces = new Traces();
  const left = timeLeft();
  let timer: ReturnType<typeof setTimeout> | undefined = undefined;
  let hasTraced = false;
  function send(): void {
    onUpdate({ advance, figures: hasTraced ? traces.figures() : undefined });
    timer = undefined;
    hasTraced = false;
  }
  const { threads = Math.min(MOST_THREADS, navigator.hardwareConcurrency) } = parseOptions(
    "the run",
    runOptions,
    draft.run,
  );
  const executor = webWorkers({ start: () => startWorker("slices.js"), count: threads });
  try {
    const fitted = await fit(estimator, data, {
      seed,
      backend,
      executor,
      store: checkpointsOf(id),
      signal: controller.signal,
      onProgress(event) {
        timer ??= setTimeout(send, advance ? UPDATE_MILLISECONDS : 0);
        advance = { overall: event.overall, stage: event.stage.split(":")[0], left: left(event) };
      },
      onTrace(trace, key) {
        traces.add(trace, key);
        hasTraced = true;
      },
    });
    return { result: resultOf(withNotes(fitted, { source, estimator, notes: jobNotes })), notes };
  } catch (error) {
    if (controller.signal.aborted && error === controller.signal.reason) return undefined;
    throw error;
  } finally {
    clearTimeout(timer);
    await executor.close();
  }
}
