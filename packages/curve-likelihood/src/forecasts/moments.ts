import type { StateSpace } from "@eigenprice/core";
import type { Rows } from "@eigenprice/numerics";
import {
  blankBelief,
  cubaturePoints,
  noiseFactor,
  predictionOver,
  rowsOf,
  type Belief,
} from "@eigenprice/numerics/internal";

/** The mean of some series, and their distances from it at points whose mean outer product is their covariance. */
export type Moments = { readonly mean: Float64Array; readonly deviations: readonly Float64Array[] };

/** Writes mean + spread · scores, or the nearest state to it that the dynamics can reach. */
export function placeState(
  { dynamics }: StateSpace,
  mean: Float64Array,
  spread: Rows,
  scores: ArrayLike<number>,
  state: Float64Array,
): void {
  for (let i = 0; i < state.length; i++) {
    let value = mean[i];
    for (let j = 0; j <= i; j++) value += spread[i][j] * scores[j];
    state[i] = Math.min(dynamics.support[i][1], Math.max(dynamics.support[i][0], value));
  }
}

export function spreadOf({ mean, covariance }: Belief): Rows {
  return noiseFactor(rowsOf(covariance, mean.length));
}

/** The moments of a view's `series` some years after a belief about the state, without their errors. */
export function momentsAhead(view: StateSpace, series: number, years: number): (belief: Belief) => Moments {
  const factors = view.dynamics.support.length;
  const predict = predictionOver(view.dynamics, years);
  const points = cubaturePoints(factors);
  const later = blankBelief(factors);
  const state = new Float64Array(factors);
  return (belief) => {
    predict(belief, later);
    const spread = spreadOf(later);
    const mean = new Float64Array(series);
    const deviations = points.map((scores) => {
      const values = new Float64Array(series);
      placeState(view, later.mean, spread, scores, state);
      view.observe(state, values);
      for (let j = 0; j < series; j++) mean[j] += values[j] / points.length;
      return values;
    });
    for (const values of deviations) for (let j = 0; j < series; j++) values[j] -= mean[j];
    return { mean, deviations };
  };
}

export function covarianceOf({ deviations }: Moments, i: number, j: number): number {
  let total = 0;
  for (const values of deviations) total += values[i] * values[j];
  return total / deviations.length;
}
