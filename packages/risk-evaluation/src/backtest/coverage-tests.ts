import { InputError, type Numbers } from "@eigenprice/core";
import { chiSquaredTail, dot, mean, multiplyVector, sum } from "@eigenprice/numerics";
import { independentColumns, leastSquares } from "@eigenprice/numerics/internal";
import { checkLevel, checkLoss } from "../check-loss.js";

/** The p-value is the upper tail of the χ² distribution. */
export type ChiSquaredTest = { readonly statistic: number; readonly degreesOfFreedom: number; readonly pValue: number };

/** How well forecasts of one quantile did. A small p-value rejects them. */
export type Backtest = {
  /** The periods that have both a forecast and an outcome. */
  readonly forecasts: number;
  /** Outcomes below their quantile. */
  readonly hits: number;
  /** The mean check loss. */
  readonly pinball: number;
  /** Is the share of hits τ? */
  readonly kupiec: ChiSquaredTest;
  /** Does a hit make the next one no more likely? */
  readonly independence: ChiSquaredTest;
  /** Both at once: conditional coverage. */
  readonly christoffersen: ChiSquaredTest;
  /** Can hits be predicted from a constant, the last four hits and the forecast? (Engle and Manganelli, 2004) */
  readonly dynamicQuantile: ChiSquaredTest;
};

// Engle and Manganelli's own choice, so that p-values compare with published ones.
export const HIT_LAGS = 4;

function chiSquared(statistic: number, degreesOfFreedom: number): ChiSquaredTest {
  return { statistic, degreesOfFreedom, pValue: chiSquaredTail(statistic, degreesOfFreedom) };
}

/** The likelihood ratio of observed counts against expected ones. Summing logarithms keeps long samples finite. */
export function likelihoodRatio(cells: readonly (readonly [observed: number, expected: number])[]): number {
  return Math.max(
    0,
    2 * sum(cells.map(([observed, expected]) => (observed > 0 ? observed * Math.log(observed / expected) : 0))),
  );
}

function independenceRatio(hits: Float64Array): number {
  const counts = [0, 0, 0, 0];
  for (let t = 1; t < hits.length; t++) if (!Number.isNaN(hits[t - 1] + hits[t])) counts[2 * hits[t - 1] + hits[t]]++;
  return transitionRatio(counts);
}

/** Christoffersen's ratio, from the counts of the transitions 0 to 0, 0 to 1, 1 to 0 and 1 to 1. */
export function transitionRatio(counts: readonly number[]): number {
  // Flipping one bit of an index gives the other cell of its row or column.
  const expected = (cell: number): number =>
    ((counts[cell] + counts[cell ^ 1]) * (counts[cell] + counts[cell ^ 2])) / sum(counts);
  return likelihoodRatio(counts.map((count, cell) => [count, expected(cell)]));
}

function dynamicQuantileTest(hits: Float64Array, quantiles: Numbers, tau: number): ChiSquaredTest {
  const rows = [...hits.keys()].filter((t) => t >= HIT_LAGS && !Number.isNaN(sum(hits.subarray(t - HIT_LAGS, t + 1))));
  const column = (at: (t: number) => number): Float64Array => Float64Array.from(rows, at);
  const y = column((t) => hits[t] - tau);
  const centre = mean(column((t) => quantiles[t]));
  const all = [
    column(() => 1),
    ...Array.from({ length: HIT_LAGS }, (_, index) => column((t) => hits[t - index - 1])),
    column((t) => quantiles[t] - centre),
  ];
  // With no hits, or a constant forecast, some regressors vanish and take their degrees of freedom with them.
  const x = independentColumns(all).map((j) => all[j]);
  if (rows.length <= all.length) return chiSquared(NaN, x.length);
  return chiSquared(dot(leastSquares({ y, x }), multiplyVector(x, y)) / (tau * (1 - tau)), x.length);
}

/** 1 for a hit, 0 for none, and NaN where the forecast or the outcome is missing. */
export function hitsOf(actual: Numbers, quantiles: Numbers): Float64Array {
  return Float64Array.from(actual, (value, t) =>
    Number.isFinite(value) && Number.isFinite(quantiles[t]) ? Number(value < quantiles[t]) : NaN,
  );
}

/**
 * Tests forecasts of the τ-quantile, signed as the outcomes are. Periods with a NaN are left out, and those either side
 * of them do not count as neighbours.
 *
 * @example
 * const { hits, kupiec } = backtestQuantiles(returns, forecasts, 0.01);
 */
export function backtestQuantiles(actual: Numbers, quantiles: Numbers, tau: number): Backtest {
  checkLevel(tau);
  const hits = hitsOf(actual, quantiles);
  const known = [...hits.keys()].filter((t) => !Number.isNaN(hits[t]));
  if (actual.length !== quantiles.length || known.length === 0) {
    throw new InputError(
      "unmatched-forecasts",
      `There are ${actual.length} outcomes and ${quantiles.length} forecasts, with ${known.length} usable pairs.`,
      "Give one forecast for each outcome.",
    );
  }
  const forecasts = known.length;
  const count = sum(known.map((t) => hits[t]));
  const coverage = likelihoodRatio([
    [count, forecasts * tau],
    [forecasts - count, forecasts * (1 - tau)],
  ]);
  const independence = independenceRatio(hits);
  return {
    forecasts,
    hits: count,
    pinball: mean(known.map((t) => checkLoss(actual[t] - quantiles[t], tau))),
    kupiec: chiSquared(coverage, 1),
    independence: chiSquared(independence, 1),
    christoffersen: chiSquared(coverage + independence, 2),
    dynamicQuantile: dynamicQuantileTest(hits, quantiles, tau),
  };
}
