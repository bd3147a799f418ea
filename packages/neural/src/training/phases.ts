import type { Key, Stepper } from "@eigenprice/core";
import type { Dropout } from "../kernels/kernel.js";
import { adamStep } from "./adam.js";
import { afterStep, dropoutKeys, placeIn, trainingRules } from "./progress.js";
import type { Optimiser, Schedule, StepRecord, Training } from "./state.js";

/** A loss, which is never negative, and the gradient that a step goes down. */
export type LossAndGradient = { readonly loss: number; readonly gradient: Float64Array };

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
