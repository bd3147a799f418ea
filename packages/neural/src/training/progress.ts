// How a step changes the state of training, wherever its arithmetic was done.
import { digest, InputError, type Key, type Stepper } from "@eigenprice/core";
import type { AdamMoments } from "./adam.js";
import type { Optimiser, Schedule, StepRecord, Training } from "./state.js";

// Training stops once the loss is this many times its first. That leaves room for an adversary, whose aim is to raise it.
const DIVERGED = 1e8;

/** What Adam made of a step. A score is undefined for weights that are not candidates. */
export type Outcome = {
  readonly weights: Float64Array;
  readonly moments: AdamMoments;
  readonly score?: number;
  /** That of the weights from which a phase starts, on its first step. */
  readonly startScore?: number;
};

/** A 32-bit key for each of eight networks. */
export function dropoutKeys(key: Key): number[] {
  const hash = digest(key);
  return Array.from({ length: 8 }, (_, network) => parseInt(hash.slice(8 * network, 8 * network + 8), 16) | 0);
}

function withSkipped(phases: readonly Schedule[], ended: Training["phases"]): Training["phases"] {
  return phases[ended.length]?.steps === 0 ? withSkipped(phases, [...ended, { taken: 0, kept: 0 }]) : ended;
}

/** The phase of the next step, the steps before that phase, and the next step's number within it, from 1. */
export function placeIn<P extends Schedule>(
  phases: readonly P[],
  state: Training,
): { phase: P; start: number; done: number } {
  const start = state.phases.reduce((total, { taken }) => total + taken, 0);
  return { phase: phases[state.phases.length], start, done: state.step + 1 - start };
}

export function trainingRules(
  phases: readonly Schedule[],
  initial: (key: Key) => Float64Array[],
): Omit<Stepper<Training, StepRecord>, "step"> {
  return {
    init(key) {
      const weights = initial(key);
      const best = weights.map(() => null);
      return { step: 0, phases: withSkipped(phases, []), weights, best, moments: null, firstLoss: NaN };
    },
    isFinished: (state) => state.phases.length === phases.length,
  };
}

/** The state after a step with this loss. `finish` is called only if the loss has not diverged. */
export function afterStep(
  phases: readonly Schedule[],
  { learningRate }: Optimiser,
  state: Training,
  loss: number,
  finish: () => Outcome,
): { state: Training; chunk: StepRecord } {
  const { phase, start, done } = placeIn(phases, state);
  const { name, trains, steps, patience = steps, mustImprove } = phase;
  const firstLoss = state.step === 0 ? loss : state.firstLoss;
  if (!(loss <= DIVERGED * firstLoss)) {
    throw new InputError(
      "diverged",
      `The loss diverged at step ${done} of ${name}: it went from ${firstLoss.toPrecision(3)} to ${loss.toPrecision(3)}.`,
      `Lower \`learningRate\` from ${learningRate}, and check the data for extreme values and unscaled inputs.`,
    );
  }
  const { weights: next, moments, score = NaN, startScore = -Infinity } = finish();
  const step = state.step + 1;
  let best = done === 1 ? null : state.best[trains];
  if (done === 1 && mustImprove) best = { weights: state.weights[trains], score: startScore, step: start };
  if (score > (best?.score ?? -Infinity)) best = { weights: next, score, step };
  const kept = best ? best.step - start : done;
  const last = done === steps || done - kept >= patience;
  return {
    state: {
      step,
      phases: last ? withSkipped(phases, [...state.phases, { taken: done, kept }]) : state.phases,
      weights: state.weights.with(trains, last && best ? best.weights : next),
      best: state.best.with(trains, best),
      moments: last ? null : moments,
      firstLoss,
    },
    chunk: [loss, score],
  };
}
