import type { Key, Stepper } from "@eigenprice/core";
import type { Dropout } from "../kernels/kernel.js";
import { adamStep, type AdamMoments } from "./adam.js";
import { afterStep, dropoutKeys, placeIn, trainingRules } from "./progress.js";

/** A loss, which is never negative, and the gradient that a step goes down. */
export type LossAndGradient = { readonly loss: number; readonly gradient: Float64Array };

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

/** A schedule with its loss and score. */
export interface Phase extends Schedule {
  /** `dropout` gives this step's masks for each of up to eight networks, numbered from 0. */
  objective(weights: readonly Float64Array[], dropout: (network: number) => Dropout): LossAndGradient;
  /** Higher is better. Undefined for weights that are not candidates. `done` counts the phase's steps so far. */
  score(weights: Float64Array, done: number, loss: number): number | undefined;
}

/** A phase whose loss and score are in the form that some back end takes. `done` counts its steps so far. */
export interface PlannedPhase<Objective, Scoring> extends Schedule {
  readonly objective: Objective;
  readonly score: Scoring;
  isCandidate(done: number): boolean;
}

export type Score = (weights: Float64Array, loss: number) => number;

export function onProcessor({ score, isCandidate, ...phase }: PlannedPhase<Phase["objective"], Score>): Phase {
  return { ...phase, score: (weights, done, loss) => (isCandidate(done) ? score(weights, loss) : undefined) };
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

/**
 * The stepper of a task that runs phases one after another, a gradient step at a time. `initial` draws the starting weights.
 * @example
 * phasedStepper([phase], { learningRate: 0.01, dropout: 0.05 }, (key) => [network.initial(randomStream(key))]);
 */
export function phasedStepper(
  phases: readonly Phase[],
  optimiser: Optimiser,
  initial: (key: Key) => Float64Array[],
): Stepper<Training, StepRecord> {
  return {
    ...trainingRules(phases, initial),
    step(state, key) {
      const { phase, done } = placeIn(phases, state);
      const { trains, mustImprove, objective, score } = phase;
      const keys = dropoutKeys(key);
      const { loss, gradient } = objective(state.weights, (network) => ({
        key: keys[network],
        keep: 1 - optimiser.dropout,
      }));
      return afterStep(phases, optimiser, state, loss, () => {
        const given = state.weights[trains];
        const { weights, moments } = adamStep(given, gradient, state.moments, optimiser.learningRate, done);
        const startScore = done === 1 && mustImprove ? score(given, 0, loss) : undefined;
        return { weights, moments, startScore, score: score(weights, done, loss) };
      });
    },
  };
}
