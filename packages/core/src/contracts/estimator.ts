import type { Component, Spec } from "../component.js";
import type { Plain } from "../plain.js";
import type { Diagnostic, Numbers, Report, ReportDraft, Statistics } from "./report.js";
import type { Backend, Key, Task } from "./task.js";

/** A fit as plain data: its spec, its report and what its methods need. */
export type SavedFit = {
  readonly format: 1;
  readonly spec: Spec;
  readonly seed: number;
  readonly backend: Backend;
  readonly dataDigest: string;
  readonly versions: Readonly<Record<string, string>>;
  readonly report: Report;
  readonly payload: Plain;
};

/** A view over saved data, so a fresh fit and a loaded one cannot differ. */
export interface Fit<Own extends Statistics = Statistics, OfParts extends Statistics = Statistics> {
  readonly saved: SavedFit;
  readonly report: Report<Own, OfParts>;
  /** Long tables to be saved beside the report. */
  outputs?(): Promise<Output[]>;
}

/** A tidy table, such as "forecasts". A missing number is NaN. */
export type Output = {
  readonly name: string;
  readonly columns: readonly { readonly name: string; readonly values: ArrayLike<number> | readonly string[] }[];
};

/** What an estimator returns. The payload is what its `restore` needs. */
export type Estimate = { readonly report: ReportDraft; readonly payload: Plain };

/** A method that `fit` can run, save and resume. */
export interface Estimator<Data extends Plain, F extends Fit> extends Component {
  readonly estimate: (data: Data, run: Run) => Promise<Estimate>;
  /** Throws whatever InputError can be known at once, so that several fits can all be checked before any is run. */
  readonly check?: (data: Data) => void;
  /**
   * Checks the user's data as what this estimator takes them to be, such as returns, and says what it assumes. `fit`
   * calls it once, before any work, and never for a window or any other fit inside another.
   */
  readonly inspect?: (data: Data) => readonly Diagnostic[];
  /** Needs no training data. */
  readonly restore: (saved: SavedFit) => F;
}

/** What an estimator foresees of one stage. It steers the progress bar, and never changes a result. */
export type StagePlan = {
  /** Its rough size, as CPU seconds on usual data. Default: that of its inner fits, or else 1. */
  readonly work?: number;
  /** About how many tasks it will have, or if it has none, how many inner fits. Default: those begun so far. */
  readonly parts?: number;
};

/** What an estimator uses to do its work. Names are paths, and those that share a first segment are one stage. */
export interface Run {
  readonly backend: Backend;
  key(name: string): Key;
  /**
   * Runs a task to step `steps`. Asking again for more steps continues it. Inputs must not change afterwards.
   * `trace` says what to draw of some further chunks, and is called only if someone is watching.
   */
  task<Input extends Plain, State extends Plain, Chunk extends Plain>(
    name: string,
    task: Task<Input, State, Chunk>,
    input: Input,
    steps: number,
    trace?: (chunks: Chunk[]) => Trace,
  ): Promise<{ state: State; chunks: Chunk[] }>;
  /** Names the stages to come, in order, so that the share of the fit that is done can be told from the start. */
  plan(stages: Readonly<Record<string, StagePlan>>): void;
  /** Says how many steps the stage `name` will take in all, so that its time can be told before every task is known. 0 withdraws that. */
  expect(name: string, steps: number): void;
  fit<Data extends Plain, F extends Fit>(name: string, estimator: Estimator<Data, F>, data: Data): Promise<F>;
}

/** Steps done and steps asked for so far in one stage, such as "chains". */
export type Progress = {
  readonly stage: string;
  readonly done: number;
  readonly total: number;
  /** An estimate of the share of the whole fit that is done. It never falls, and stays under 1. */
  readonly overall: number;
  /** Some of the steps may never be needed. */
  readonly endsEarly?: boolean;
};

/** The next stretch of one line, such as a chain's draws or a network's losses, to be drawn while a fit runs. */
export type Trace = {
  /** Lines that belong together, such as "Chains at level 0.05". */
  readonly group: string;
  /** Such as "Chain 1". */
  readonly line: string;
  /** What each value counts as along the line, such as "Draw". */
  readonly axis: string;
  /** Arrays of one length, by their axis labels. */
  readonly values: Readonly<Record<string, Numbers>>;
};

/** Keeps checkpoints. Names are safe as file names, and `put` must be all or nothing. */
export interface Store {
  get(name: string): Promise<string | undefined>;
  /** With `flush`, it waits until the text would outlive a power cut. */
  put(name: string, text: string, options?: { flush: boolean }): Promise<void>;
  delete(name: string): Promise<void>;
}
