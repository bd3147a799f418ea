import { multiplyVector, variance } from "@eigenprice/numerics";
import { gram, independentColumns, invert, residualsOf, type Regression } from "@eigenprice/numerics/internal";
import {
  betasOf,
  trackOf,
  type FittedVolatility,
  type Recursion,
  type Track,
} from "@eigenprice/risk-evaluation/internal";

// The search is over square roots, so a term whose best value is zero ends near zero and not at it.
const AT_BOUND = 1e-6;

/** The derivative of h in every row, by each of the mean's coefficients and then each variance term. */
function varianceSlopes({ x }: Regression, model: Recursion, residuals: Float64Array, track: Track): Float64Array[] {
  const { archLags, terms } = model;
  const rows = residuals.length;
  const slopes = Array.from({ length: x.length + terms.length }, () => new Float64Array(rows));
  x.forEach((column, j) => {
    for (let lag = 1; lag <= archLags; lag++) {
      for (let t = lag; t < rows; t++) {
        const e = residuals[t - lag];
        slopes[j][t] -= 2 * terms[lag + archLags * Number(e < 0)] * e * column[t - lag];
      }
    }
  });
  slopes[x.length].fill(1);
  track.inputs(model).forEach((input, i) => slopes[x.length + 1 + i].set(input));
  const betas = betasOf(model);
  for (const slope of slopes) {
    for (let t = 1; t < rows; t++) {
      for (let lag = Math.min(t, betas.length); lag > 0; lag--) slope[t] += betas[lag - 1] * slope[t - lag];
    }
  }
  return slopes;
}

export interface FirstStepErrors {
  /** The derivatives of h, by parameter and row. */
  readonly slopes: readonly Float64Array[];
  /** Each row's contribution to each estimate's error; all zero for a term that is held at its bound. */
  readonly influences: readonly Float64Array[];
  /** The variance of the squared standardised residuals, over its value under normality. */
  readonly dispersion: number;
}

/** The ingredients of Bollerslev and Wooldridge's (1992) sandwich, for the scaled form's mean and GJR variance. */
export function firstStepErrors(data: Regression, step: FittedVolatility): FirstStepErrors {
  const { terms, archLags } = step.recursion;
  const residuals = residualsOf(data, step.mean);
  const track = trackOf(step.recursion, residuals);
  const h = track.level.subarray(track.lead);
  const slopes = varianceSlopes(data, step.recursion, residuals, track);
  const rows = residuals.length;
  const standardised = residuals.map((value, t) => value / Math.sqrt(h[t]));
  const innovations = Float64Array.from([
    ...standardised,
    ...standardised.map((value) => (value * value - 1) / Math.SQRT2),
  ]);
  // Stacking the mean's and the variance's parts makes the information matrix their Gram matrix.
  const stacked = slopes.map((slope, j) =>
    innovations.map((_, i) =>
      i < rows ? (data.x[j]?.[i] ?? 0) / Math.sqrt(h[i]) : slope[i - rows] / (Math.SQRT2 * h[i - rows]),
    ),
  );
  const hasShocks = terms.slice(1, 1 + 2 * archLags).some((alpha) => alpha > AT_BOUND);
  const inside = [...slopes.keys()].filter(
    (j) => j <= data.x.length || (hasShocks && terms[j - data.x.length] > AT_BOUND),
  );
  const free = independentColumns(inside.map((j) => stacked[j])).map((i) => inside[i]);
  const inverse = invert(gram(free.map((j) => stacked[j])));
  const influences = slopes.map(() => new Float64Array(rows));
  for (let t = 0; t < rows; t++) {
    const scores = free.map((j) => stacked[j][t] * innovations[t] + stacked[j][rows + t] * innovations[rows + t]);
    multiplyVector(inverse, scores).forEach((value, i) => (influences[free[i]][t] = value));
  }
  return { slopes, influences, dispersion: variance(innovations.subarray(rows)) };
}
