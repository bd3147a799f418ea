import { digest, InputError, type Key, type Stepper } from "@eigenprice/core";
import type { Dropout } from "../kernels/kernel.js";
import { adamStep, type AdamMoments } from "./adam.js";

/** A loss, which is never negative, and the gradient that a step goes down. */
export type LossAndGradient = { readonly loss: number; readonly gradient: Float64Array };

/** Some steps of Adam on one array of weights, which then takes its best-scoring values. */
export interface Phase {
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
  /** `dropout` gives this step's masks for each of up to eight networks, numbered from 0. */
  objective(weights: readonly Float64Array[], dropout: (network: number) => Dropout): LossAndGradient;
  /** Higher is better. Undefined for weights that are not candidates. `done` counts the phase's steps so far. */
  score(weights: Float64Array, done: number, loss: number): number | undefined;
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

// Training stops once the loss is this many times its first. That leaves room for an adversary, whose aim is to raise it.
const DIVERGED = 1e8;

/**
 * The stepper of a task that runs phases one after another, a gradient step at a time. `initial` draws the starting weights.
 * @example
 * phasedStepper([phase], { learningRate: 0.01, dropout: 0.05 }, (key) => [network.initial(randomStream(key))]);
 */
export function phasedStepper(
  phases: readonly Phase[],
  { learningRate, dropout }: Optimiser,
  initial: (key: Key) => Float64Array[],
): Stepper<Training, StepRecord> {
  const withSkipped = (ended: Training["phases"]): Training["phases"] =>
    phases[ended.length]?.steps === 0 ? withSkipped([...ended, { taken: 0, kept: 0 }]) : ended;
  return {
    init(key) {
      const weights = initial(key);
      return {
        step: 0,
        phases: withSkipped([]),
        weights,
        best: weights.map(() => null),
        moments: null,
        firstLoss: NaN,
      };
    },
    isFinished: (state) => state.phases.length === phases.length,
    step(state, key) {
      const start = state.phases.reduce((total, { taken }) => total + taken, 0);
      const done = state.step + 1 - start;
      const { name, trains, steps, patience = steps, mustImprove, objective, score } = phases[state.phases.length];
      const hash = digest(key);
      const { loss, gradient } = objective(state.weights, (network) => ({
        key: parseInt(hash.slice(8 * network, 8 * network + 8), 16) | 0,
        keep: 1 - dropout,
      }));
      const firstLoss = state.step === 0 ? loss : state.firstLoss;
      if (!(loss <= DIVERGED * firstLoss)) {
        throw new InputError(
          "diverged",
          `The loss diverged at step ${done} of ${name}: it went from ${firstLoss.toPrecision(3)} to ${loss.toPrecision(3)}.`,
          `Lower \`learningRate\` from ${learningRate}, and check the data for extreme values and unscaled inputs.`,
        );
      }
      const { weights: next, moments } = adamStep(state.weights[trains], gradient, state.moments, learningRate, done);
      const step = state.step + 1;
      let best = done === 1 ? null : state.best[trains];
      if (done === 1 && mustImprove) {
        const given = state.weights[trains];
        best = { weights: given, score: score(given, 0, loss) ?? -Infinity, step: start };
      }
      const scored = score(next, done, loss) ?? NaN;
      if (scored > (best?.score ?? -Infinity)) best = { weights: next, score: scored, step };
      const kept = best ? best.step - start : done;
      const last = done === steps || done - kept >= patience;
      const ended = last ? withSkipped([...state.phases, { taken: done, kept }]) : state.phases;
      const weights = state.weights.with(trains, last && best ? best.weights : next);
      return {
        state: {
          step,
          phases: ended,
          weights,
          best: state.best.with(trains, best),
          moments: last ? null : moments,
          firstLoss,
        },
        chunk: [loss, scored],
      };
    },
  };
}
