import type { AdamMoments } from "./adam.js";

/** Some steps of Adam on one array of weights, which then takes its best-scoring values. */
export interface Schedule {
  /** For messages, such as "phase 1". */
  readonly name: string;
  /** The place of the array that it trains. Networks that are trained together share one array. */
  readonly trains: number;
  /** The most gradient steps. */
  readonly steps: number;
  /** The phase ends once this many steps have brought no better score. Default: it takes all its steps. */
  readonly patience?: number;
  /** Whether the weights that it starts from are a candidate too, which is scored with `done` at 0. Default: false. */
  readonly mustImprove?: boolean;
}

/** The best weights so far, and the step that gave them. */
export type Candidate = { readonly weights: Float64Array; readonly score: number; readonly step: number };

/** All that a step needs, as plain data, so that training can be saved, resumed and moved between threads. */
export type Training = {
  readonly step: number;
  /** The steps that each finished phase took, and those of them that led to its result. */
  readonly phases: readonly { readonly taken: number; readonly kept: number }[];
  readonly weights: readonly Float64Array[];
  /** For each array, the best of its latest phase. */
  readonly best: readonly (Candidate | null)[];
  /** Null between phases. */
  readonly moments: AdamMoments | null;
  readonly firstLoss: number;
};

/** One step's training loss, and its score or NaN. */
export type StepRecord = readonly [loss: number, score: number];

export type Optimiser = {
  /** Adam's step size. */
  readonly learningRate: number;
  /** The probability of dropping a unit. */
  readonly dropout: number;
};
