import { InputError } from "@eigenprice/core";
import { dot, invertPositiveDefinite, multiplyVector, type Random } from "@eigenprice/numerics";
import { garchWeight, type Layout } from "../density/layout.js";
import type { Recursion } from "../density/recursion.js";

// As a share of the data's variance.
const LEAST_RESIDUAL_VARIANCE = 1e-12;
const SHAPE_SPREADS = [0.02, 0.05, 0.1, 0.15, 0.2, 0.3];
const RELATIVE_SPREADS = [0.1, 0.3, 0.6, 1];

/** The least-squares mean and a constant variance, with every other parameter zero. */
export function leastSquaresStart({ layout, settings, values, lagged, rows }: Recursion): Float64Array {
  const response = values.subarray(settings.drop);
  const lags = layout.mean.map(({ lag }) => lagged.subarray(settings.drop - lag, rows - lag));
  const regressors = [response.map(() => 1), ...lags];
  const inverse = invertPositiveDefinite(regressors.map((a) => regressors.map((b) => dot(a, b))));
  const moments = multiplyVector(regressors, response);
  const slopes = inverse && multiplyVector(inverse, moments);
  const variance = slopes ? (dot(response, response) - dot(slopes, moments)) / response.length : 0;
  if (!slopes || !(variance > LEAST_RESIDUAL_VARIANCE)) {
    throw new InputError(
      "deterministic-series",
      `After its first ${settings.drop} rows the series is constant or follows exactly from its own lags, so it has no density.`,
      "Check that the column holds observations, not a counter, a date or a formula.",
    );
  }
  const theta = new Float64Array(layout.size);
  theta.set(slopes);
  theta[layout.varianceConstant] = Math.sqrt(variance);
  return theta;
}

/** Moves variance coefficients off zero, where their gradient vanishes. `size` is a share of a typical value. */
export function revive(layout: Layout, theta: Float64Array, residualScale: number, size: () => number): Float64Array {
  const revived = theta.slice();
  const inUnits = [
    layout.varianceConstant,
    ...layout.shocks.filter(({ kind }) => kind === "level").map((term) => term.index),
  ];
  const room = Math.sqrt(Math.max(1 - garchWeight(layout, theta), 0.01));
  for (const index of layout.varianceRoots) {
    if (theta[index] === 0) revived[index] = size() * room * (inUnits.includes(index) ? residualScale : 1);
  }
  return revived;
}

/** Replaces the variance's parameters by a random stable recursion of about the residuals' size. */
function redrawVariance(layout: Layout, theta: Float64Array, residualScale: number, random: Random): void {
  const memory = layout.garch.length > 0 ? 0.98 - 0.7 * random.uniform() ** 2 : 0;
  const share = (indices: readonly number[], total: number): void => {
    const weights = indices.map(() => random.gamma(1));
    const sum = weights.reduce((a, b) => a + b, 0);
    indices.forEach((index, i) => (theta[index] = Math.sqrt((total * weights[i]) / sum)));
  };
  share(
    layout.garch.map(({ index }) => index),
    memory,
  );
  share([layout.varianceConstant, ...layout.shocks.map(({ index }) => index)], 1 - memory);
  theta[layout.varianceConstant] *= residualScale;
  for (const { index, kind } of layout.shocks) {
    if (kind === "level") theta[index] *= residualScale;
    if (kind === "leverage" && random.uniform() < 0.5) theta[index] *= -1;
  }
}

/** A random start around the fit of a neighbouring density, whose missing parameters are zero in `parent`. */
export function randomStart(layout: Layout, parent: Float64Array, residualScale: number, random: Random): Float64Array {
  const signed = (): number => 2 * random.uniform() - 1;
  const shapeSpread = SHAPE_SPREADS[random.integer(SHAPE_SPREADS.length)];
  const relativeSpread = RELATIVE_SPREADS[random.integer(RELATIVE_SPREADS.length)];
  const theta = revive(layout, parent, residualScale, signed);
  const lacksMemory = layout.garch.length > 0 && garchWeight(layout, parent) === 0;
  if (lacksMemory || random.uniform() < 0.5) redrawVariance(layout, theta, residualScale, random);
  else for (const { index } of layout.shocks) theta[index] *= 1 + (signed() * relativeSpread) / 2;

  const forgetShape = random.uniform() < 0.5;
  for (let i = layout.firstHermite; i < layout.size; i++) {
    theta[i] = theta[i] === 0 || forgetShape ? signed() * shapeSpread : theta[i] * (1 + signed() * relativeSpread);
  }
  return theta;
}
