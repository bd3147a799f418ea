import type { Random } from "@eigenprice/numerics";

/** Either part may be −Infinity. The likelihood is not evaluated where the prior is. */
export interface Target {
  logPrior(point: Float64Array): number;
  logLikelihood(point: Float64Array): number;
}

export type Position = { readonly point: Float64Array; readonly logPrior: number; readonly logLikelihood: number };

/** `logRatio` is ln q(current | proposed) − ln q(proposed | current): zero for a symmetric move. */
export type Proposal = (current: Float64Array, random: Random) => { point: Float64Array; logRatio: number };

/** Evaluates the target at a point, as to start a chain. */
export function positionAt(target: Target, point: Float64Array): Position {
  const logPrior = target.logPrior(point);
  return { point, logPrior, logLikelihood: logPrior > -Infinity ? target.logLikelihood(point) : -Infinity };
}

/** One Metropolis-Hastings step on prior × likelihood^exponent. A rejection returns `current` itself. */
export function metropolisStep(
  target: Target,
  current: Position,
  propose: Proposal,
  random: Random,
  exponent = 1,
): Position {
  const { point, logRatio } = propose(current.point, random);
  const proposed = positionAt(target, point);
  const gain = proposed.logPrior - current.logPrior + exponent * (proposed.logLikelihood - current.logLikelihood);
  return Math.log(random.uniform()) < gain + logRatio ? proposed : current;
}
