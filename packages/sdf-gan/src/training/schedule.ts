// The phases of a member's training, whichever back end supplies their losses and scores.
import type { PlannedPhase } from "@eigenprice/neural/internal";
import { sharpeRatio } from "@eigenprice/sdf-evaluation";
import type { GameData } from "./game.js";
import type { GameOptions, RegressionOptions } from "./options.js";

export const SDF = 0;
export const ADVERSARY = 1;
// The share of phase 2 whose steps cannot be kept. The authors' code keeps the best of the last of four equal runs.
const ADVERSARY_BURN_IN = 0.75;
// Among hundreds of steps, some overfitted one has a lucky validation Sharpe ratio. After a start from the forecast, a
// step's score is lowered by this share of what its training months have over its validation months.
const OVERFIT_PENALTY = 0.5;

/** A loss in the training months, with the score that judges its steps. */
export type Aim<Objective, Score> = { readonly objective: Objective; readonly score: Score };

export interface GameAims<Objective, Score> {
  /** The SDF network's squared errors as a forecast, where the data have targets. */
  readonly forecast?: Aim<Objective, Score>;
  /** Scored by the same loss in the validation months. */
  readonly unconditional: Aim<Objective, Score>;
  /** Scored by the loss itself. */
  readonly adversary: Aim<Objective, Score>;
  /** Scored by `sharpeScore`. */
  readonly conditional: Aim<Objective, Score>;
}

/** From the portfolio's return in each month: the latest step's in the training months, and then the validation months'. */
export function sharpeScore({ trainMonths, offsets, known, targets }: GameData, returns: Float64Array): number {
  const factor = returns.map((value, t) => (known.subarray(offsets[t], offsets[t + 1]).includes(1) ? value : NaN));
  const [trainSharpe, sharpe] = [factor.subarray(0, trainMonths), factor.subarray(trainMonths)].map(sharpeRatio);
  return sharpe - (targets ? OVERFIT_PENALTY * Math.max(0, trainSharpe - sharpe) : 0);
}

export function gamePhases<Objective, Score>(
  { forecast, unconditional, adversary, conditional }: GameAims<Objective, Score>,
  { steps: [first, second, third], rounds, burnIn, validateEvery, patience }: GameOptions,
): PlannedPhase<Objective, Score>[] {
  const isValidated = (done: number, steps: number): boolean =>
    validateEvery > 0 &&
    (done === 0 || done === steps || (done % validateEvery === 0 && done > Math.min(burnIn, steps / 2)));
  const opening = {
    // The unconditional loss sees an effect only through each asset's mean over time, and least squares through every row.
    ...(forecast ?? unconditional),
    name: "phase 1",
    trains: SDF,
    steps: first,
    patience,
    isCandidate: (done: number) => isValidated(done, first),
  };
  const later = Array.from({ length: rounds }, (_, round): PlannedPhase<Objective, Score>[] => [
    {
      ...adversary,
      name: "phase 2",
      trains: ADVERSARY,
      steps: second,
      isCandidate: (done) => done > ADVERSARY_BURN_IN * second,
    },
    {
      name: "phase 3",
      objective: (second > 0 ? conditional : unconditional).objective,
      score: conditional.score,
      trains: SDF,
      steps: third,
      patience,
      mustImprove: validateEvery > 0 && (round > 0 || forecast !== undefined),
      isCandidate: (done) => isValidated(done, third),
    },
  ]);
  return [opening, ...later.flat()];
}

export function regressionPhases<Objective, Score>(
  aim: Aim<Objective, Score>,
  { steps, patience, validateEvery }: RegressionOptions,
): PlannedPhase<Objective, Score>[] {
  const isCandidate = (done: number): boolean => validateEvery > 0 && (done % validateEvery === 0 || done === steps);
  return [{ ...aim, name: "the least-squares fit", trains: 0, steps, patience, isCandidate }];
}
