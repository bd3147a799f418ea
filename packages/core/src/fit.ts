import { z } from "zod";
import { Checkpoint, memoryStore } from "./checkpoint.js";
import type { Estimator, Fit, Progress, Run, Store, Trace } from "./contracts/estimator.js";
import { completeReport, type Diagnostic } from "./contracts/report.js";
import {
  BACKENDS,
  childKey,
  type Backend,
  type Executor,
  type Key,
  type Slice,
  type SliceResult,
} from "./contracts/task.js";
import { checkDataKind } from "./data-kinds.js";
import { digest, type ArrayDigests } from "./digest.js";
import { InputError, isSetupError } from "./errors.js";
import { usesFma } from "./fma.js";
import { GpuTurns } from "./gpu-turns.js";
import { inline } from "./inline.js";
import { availableBackends, backendBuild, nativeKernels } from "./native.js";
import { parseOptions } from "./options.js";
import type { Plain } from "./plain.js";
import { FitProgress, overallShare, stageOf } from "./progress.js";
import { dataDigestOf, distinctNotes, notesOf } from "./provenance.js";
import { release } from "./release.js";

// The most work that a crash loses in each task. Saving more often would spend more of the run on writing.
const CHECKPOINT_MILLISECONDS = 3000;
// How long a stopped fit waits for the steps in progress. A longer step is given up, and the work before it is saved.
const GRACE_MILLISECONDS = 1000;

export interface FitOptions {
  /** The whole number from which every random stream is derived. Default: 1. */
  readonly seed?: number;
  /**
   * The kernels that do the arithmetic. Default: `native` once `@eigenprice/native` is imported and has its addon, and
   * otherwise `wasm-fma` where the engine has it, or else `wasm`.
   */
  readonly backend?: Backend;
  /** Where tasks run, such as `threads()`. Default: the calling thread. */
  readonly executor?: Executor;
  /** Keeps checkpoints, so that fitting again with the same store and the same build resumes. Default: memory. */
  readonly store?: Store;
  /** Stops the fit, and saves its work. The steps in progress get a second to finish. */
  readonly signal?: AbortSignal;
  /** Told of the steps done in each stage, and of the share of the whole fit, as they are done. */
  readonly onProgress?: (event: Progress) => void;
  /** Receives draws and losses as they are made or restored, each once, with the key of the fit that they belong to. */
  readonly onTrace?: (trace: Trace, fit: Key) => void;
}

const fitOptions = z.strictObject({
  seed: z.int().default(1),
  backend: z.enum(BACKENDS).default(() => availableBackends()[0]),
  executor: z.custom<Executor>().default(inline),
  store: z.custom<Store>().default(memoryStore),
  signal: z.custom<AbortSignal>().optional(),
  onProgress: z.custom<(event: Progress) => void>().optional(),
  onTrace: z.custom<FitOptions["onTrace"]>().optional(),
});

/** Where a fit stands among those that contain it. */
type Place = { readonly key: Key; readonly stages: readonly string[]; readonly progress: FitProgress };

/** A task's stage: its `name` within its own fit, and its `label` after those of the fits that contain it. */
type TaskStage = { readonly label: string; readonly name: string; readonly progress: FitProgress };

const taskId = ({ stepperId, key }: Slice): string => digest([stepperId, key]).slice(0, 32);

/** One call of `fit`: the only long loop, with its checkpoints, progress and cancellation. */
class Driver {
  private readonly ended = new AbortController();
  private readonly signal: AbortSignal;
  private readonly running = new Set<Promise<unknown>>();
  private readonly slices = new Set<(reason: unknown) => void>();
  private grace: ReturnType<typeof setTimeout> | undefined;
  /** A failure of the executor or the store. It ends the fit even if the estimator catches it. */
  private fatal: { error: unknown } | undefined;
  private readonly gpu = new GpuTurns();
  private readonly arrays: ArrayDigests = new WeakMap();
  private readonly stages = new Map<string, { done: number; total: number }>();
  private readonly endingEarly = new Set<string>();
  private readonly expected = new Map<string, number>();
  private readonly tasks = new Map<string, { done: number; total: number }>();
  /** How many of each task's chunks have been traced. */
  private readonly traced = new Map<string, number>();

  constructor(
    private readonly options: z.output<typeof fitOptions>,
    private readonly overall: () => number,
  ) {
    this.signal = AbortSignal.any([this.ended.signal, ...(options.signal ? [options.signal] : [])]);
    const giveUp = (): void => this.slices.forEach((reject) => reject(this.signal.reason));
    this.signal.addEventListener("abort", () => (this.grace = setTimeout(giveUp, GRACE_MILLISECONDS)));
  }

  async fit<Data extends Plain, F extends Fit>(
    { key, stages, progress }: Place,
    estimator: Estimator<Data, F>,
    data: Data,
    notes: readonly Diagnostic[] = [],
  ): Promise<F> {
    this.signal.throwIfAborted();
    checkDataKind(estimator.spec.use, estimator.dataKind, data);
    const { seed, backend, onTrace } = this.options;
    const stagesOf = (name: string): string[] => [...stages, stageOf(name)];
    const run: Run = {
      backend,
      key: (name) => childKey(key, name),
      plan: (planned) => progress.plan(planned),
      expect: (name, steps) => {
        progress.expect(stageOf(name), steps);
        this.expect(stagesOf(name).join(": "), steps);
      },
      fit: (name, inner, innerData) =>
        progress.within(stageOf(name), (own) =>
          this.fit({ key: childKey(key, name), stages: stagesOf(name), progress: own }, inner, innerData),
        ),
      task: (name, task, input, steps, trace) => {
        if (!Number.isInteger(steps) || steps < 1)
          return Promise.reject(new RangeError(`Task ${childKey(key, name)} needs at least one step.`));
        const own = backend === "gpu" && !task.usesGpu ? "wasm" : backend;
        // A task's steps may change while its version stays, so only the code that began the work may continue it.
        const builds = { core: release.build, backend: backendBuild(backend), task: task.builds };
        const stepperId = digest([task.spec, task.releases, builds, input, own], this.arrays);
        const whole = {
          task,
          input,
          backend: own,
          stepperId,
          key: childKey(key, name),
          state: null,
          from: 0,
          to: steps,
        };
        const watch = trace && onTrace && ((chunks: Plain[]): void => onTrace(trace(chunks as never), key));
        const stage = { label: stagesOf(name).join(": "), name: stageOf(name), progress };
        const advance = (executor: Executor): Promise<SliceResult> => this.advance(executor, whole, stage, watch);
        this.announce(whole, stage);
        return this.track(own === "gpu" ? this.gpu.take(advance) : advance(this.options.executor)) as Promise<never>;
      },
    };
    const { report: draft, payload } = await estimator.estimate(data, run);
    // An estimator that passes over failed tasks may have passed over those that were stopped.
    this.signal.throwIfAborted();
    const versions = { [release.name]: release.version, ...estimator.releases };
    const dataDigest = dataDigestOf(data, this.arrays);
    const report = completeReport({ ...draft, diagnostics: [...notes, ...(draft.diagnostics ?? [])] });
    return estimator.restore({ format: 1, spec: estimator.spec, seed, backend, dataDigest, versions, report, payload });
  }

  /** Stops the tasks that a failure left running, and waits until they have saved their work. */
  async end(): Promise<void> {
    this.ended.abort();
    await Promise.allSettled(this.running);
    clearTimeout(this.grace);
    await this.gpu.close();
    if (this.fatal) throw this.fatal.error;
  }

  private fail(error: unknown): void {
    this.fatal ??= { error };
    this.ended.abort(error);
  }

  private runSlice(executor: Executor, slice: Slice): Promise<SliceResult> {
    return new Promise((resolve, reject) => {
      const work = executor.run(slice, this.signal);
      this.slices.add(reject);
      void work.then(resolve, reject).then(() => this.slices.delete(reject));
    });
  }

  private track<T>(work: Promise<T>): Promise<T> {
    const forget = (): void => void this.running.delete(work);
    this.running.add(work);
    work.then(forget, forget);
    return work;
  }

  /** A task counts towards the progress from the moment that it is asked for, even if it must wait its turn. */
  private announce(whole: Slice, stage: TaskStage): void {
    if (whole.task.endsEarly) this.endingEarly.add(stage.label);
    this.reportProgress(stage, taskId(whole), 0, whole.to);
  }

  private async advance(
    executor: Executor,
    whole: Slice,
    stage: TaskStage,
    watch?: (chunks: Plain[]) => void,
  ): Promise<SliceResult> {
    const id = taskId(whole);
    const checkpoint = new Checkpoint(this.options.store, id);
    const stored = await checkpoint.load(whole.to);
    const position = { ...stored, chunks: [...stored.chunks] };
    let savedAt = performance.now();
    try {
      for (;;) {
        this.reportProgress(stage, id, position.reached, whole.to);
        const traced = this.traced.get(id) ?? 0;
        if (watch && position.chunks.length > traced) {
          this.traced.set(id, position.chunks.length);
          watch(position.chunks.slice(traced));
        }
        if (position.reached === whole.to) return position;
        this.signal.throwIfAborted();
        const slice = { ...whole, from: position.reached, state: position.state };
        const { reached, state, chunks } = await this.runSlice(executor, slice);
        Object.assign(position, { reached, state });
        for (const chunk of chunks) position.chunks.push(chunk);
        if (performance.now() - savedAt < CHECKPOINT_MILLISECONDS) continue;
        await checkpoint.save(position);
        savedAt = performance.now();
      }
    } catch (error) {
      if (isSetupError(error)) this.fail(error);
      throw error;
    } finally {
      await checkpoint.save(position).catch((error: unknown) => {
        // Whoever stopped the fit must not be told that its work is safe.
        this.fail(error);
        throw error;
      });
    }
  }

  private reportProgress({ label: stage, name, progress }: TaskStage, id: string, done: number, total: number): void {
    const before = this.tasks.get(id) ?? { done: 0, total: 0 };
    const now = { done: Math.max(done, before.done), total: Math.max(total, before.total) };
    const sum = this.stages.get(stage) ?? { done: 0, total: 0 };
    sum.done += now.done - before.done;
    sum.total += now.total - before.total;
    progress.addSteps(name, now.done - before.done, now.total - before.total, Number(!this.tasks.has(id)));
    this.tasks.set(id, now);
    this.stages.set(stage, sum);
    this.tell(stage);
  }

  private expect(stage: string, steps: number): void {
    this.expected.set(stage, steps);
    this.tell(stage);
  }

  private tell(stage: string): void {
    const sum = this.stages.get(stage);
    if (sum)
      this.options.onProgress?.({
        stage,
        done: sum.done,
        total: Math.max(sum.total, this.expected.get(stage) ?? 0),
        overall: this.overall(),
        ...(this.endingEarly.has(stage) && { endsEarly: true }),
      });
  }
}

/** What a result says of its data: how they were read, and what the estimator takes them to be. */
function inspect<Data extends Plain>(estimator: Estimator<Data, Fit>, data: Data): Diagnostic[] {
  checkDataKind(estimator.spec.use, estimator.dataKind, data);
  return distinctNotes([...notesOf(data), ...(estimator.inspect?.(data) ?? [])]);
}

/** Throws whatever InputError a fit is already certain to meet, without doing any of its work. */
export function checkFit<Data extends Plain>(estimator: Estimator<Data, Fit>, data: Data): void {
  inspect(estimator, data);
  estimator.check?.(data);
}

/**
 * Fits an estimator to data. The result depends on the seed and back end, never on the executor or on interruptions.
 *
 * @example
 * const result = await fit(snp(), data, { seed: 7, store: fileStore("checkpoints") });
 */
export async function fit<Data extends Plain, F extends Fit>(
  estimator: Estimator<Data, F>,
  data: Data,
  options: FitOptions = {},
): Promise<F> {
  if (typeof estimator?.estimate !== "function")
    throw new InputError(
      "not-an-estimator",
      "fit was given no estimator.",
      "Make one by calling its factory, as in snp().",
    );
  const parsed = parseOptions("fit", fitOptions, options);
  // A back end that cannot run here is refused before any work.
  nativeKernels(parsed.backend);
  usesFma(parsed.backend);
  const notes = inspect(estimator, data);
  const progress = new FitProgress();
  const driver = new Driver(parsed, overallShare(progress));
  try {
    return await driver.fit({ key: String(parsed.seed), stages: [], progress }, estimator, data, notes);
  } finally {
    await driver.end();
  }
}
