import type { State, StateSpace } from "@eigenprice/core";
import { blankBelief, predictionOver, stationaryBelief, type Belief } from "./prediction.js";
import { Update } from "./update.js";

// A covariance whose diagonal changes by less than this share has reached its steady state, to rounding.
const STEADY = 1e-14;

/** The law of the state in each row, given the rows up to that one. Arrays are flat, by row. */
export type StateHistory = {
  readonly factors: number;
  readonly means: Float64Array;
  readonly covariances: Float64Array;
  /** Of each row's observed cells, given the earlier rows. NaN from the first row that the model cannot follow. */
  readonly logDensities: Float64Array;
};

/** One row's law, as views of the history's arrays. */
export function beliefAt({ factors, means, covariances }: StateHistory, row: number): Belief {
  return {
    mean: means.subarray(row * factors, (row + 1) * factors),
    covariance: covariances.subarray(row * factors ** 2, (row + 1) * factors ** 2),
  };
}

export function blankHistory(factors: number, rows: number): StateHistory {
  const blank = (width: number): Float64Array => new Float64Array(rows * width).fill(NaN);
  return { factors, means: blank(factors), covariances: blank(factors * factors), logDensities: blank(1) };
}

export function record(history: StateHistory, row: number, { mean, covariance }: Belief, logDensity: number): void {
  const { means, covariances } = history;
  for (let i = 0; i < mean.length; i++) means[row * mean.length + i] = mean[i];
  for (let n = 0; n < covariance.length; n++) covariances[row * covariance.length + n] = covariance[n];
  history.logDensities[row] = logDensity;
}

function hasSettled({ factors, covariances }: StateHistory, row: number): boolean {
  const size = factors * factors;
  for (let n = row * size; n < (row + 1) * size; n += factors + 1)
    if (!(Math.abs(covariances[n] - covariances[n - size]) <= STEADY * covariances[n])) return false;
  return true;
}

/**
 * The iterated extended Kalman filter, started from the stationary law. It is exact for a linear Gaussian model.
 * `columns` holds the series, with NaN for an empty cell, and `years` is the time between rows. `start` moves that law's mean.
 */
export function filterStates(
  model: StateSpace,
  columns: readonly Float64Array[],
  years: number,
  start?: State,
): StateHistory {
  const { dynamics } = model;
  const rows = columns[0].length;
  const history = blankHistory(dynamics.support.length, rows);
  const update = new Update(model, columns);
  const predict = predictionOver(dynamics, years);
  const canSettle = model.isLinear && dynamics.gaussian !== undefined;
  const next = blankBelief(history.factors);
  let prior = stationaryBelief(dynamics);
  if (start) prior = { ...prior, mean: Float64Array.from(start) };
  let isSteady = false;
  for (let row = 0; row < rows; row++) {
    const repeated: number = isSteady ? update.repeat(prior, row) : NaN;
    const isRepeat: boolean = !Number.isNaN(repeated);
    const logDensity = isRepeat ? repeated : update.apply(prior, row);
    if (Number.isNaN(logDensity)) break;
    record(history, row, update.posterior, logDensity);
    predict(update.posterior, next, !isRepeat);
    isSteady = isRepeat || (canSettle && row > 0 && hasSettled(history, row));
    prior = next;
  }
  return history;
}
