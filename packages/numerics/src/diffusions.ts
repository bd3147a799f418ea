import type { Paths } from "@eigenprice/core";
import { gammaAtScore } from "./distributions.js";

/** Below this gamma shape no squared normal can match the transition's variance near zero. */
export const SMALLEST_SQUARE_ROOT_SHAPE = 0.5;

/** Exact paths of a standard Ornstein-Uhlenbeck state with the given autocorrelation, from its stationary law. */
export function gaussianPath({ values: shocks, paths }: Paths, persistence: number, states: Float64Array): void {
  const spread = Math.sqrt(1 - persistence * persistence);
  states.set(shocks.subarray(0, paths));
  for (let i = paths; i < shocks.length; i++) states[i] = persistence * states[i - paths] + spread * shocks[i];
}

/**
 * Paths of dx = κ (shape − x) dt + √(2κx) dW from its stationary gamma law, with `persistence` = exp(−κ dt). Each step
 * is a squared normal with the exact conditional mean and variance (Andersen's quadratic scheme), so the path stays
 * positive and is smooth in the parameters.
 */
export function squareRootPath(
  { values: shocks, paths }: Paths,
  persistence: number,
  shape: number,
  states: Float64Array,
): void {
  const pull = 1 - persistence;
  for (let i = 0; i < paths; i++) states[i] = gammaAtScore(shocks[i], shape);
  for (let i = paths; i < shocks.length; i++) {
    const kept = persistence * states[i - paths];
    const mean = kept + shape * pull;
    const halfVariance = pull * (kept + 0.5 * shape * pull);
    const centreSquared = Math.sqrt(Math.max(0, mean * mean - halfVariance));
    const root = Math.sqrt(centreSquared) + Math.sqrt(mean - centreSquared) * shocks[i];
    states[i] = root * root;
  }
}
