import { rowCount, type Resampling, type Series, type TailFit } from "@eigenprice/core";
import { z } from "zod";
import { columnOf } from "../columns.js";
import { cappedShocks, type Tail } from "./fitted-tail.js";
import { swingsOf, type RangeNorms } from "./ranges.js";
import {
  burnIn,
  meanVolatility,
  nonExplosive,
  recursionSchema,
  Track,
  trackOf,
  type Recursion,
  type Swings,
} from "./recursion.js";

/** response = a linear mean + σ × a shock, where σ is the mean of some recursions' volatilities. */
export type LocationScale = {
  readonly response: string;
  readonly intercept: number;
  readonly lags: readonly { readonly column: string; readonly lag: number; readonly coefficient: number }[];
  /** The rows before this one only supply lags. */
  readonly firstRow: number;
  readonly recursions: readonly Recursion[];
  /** There where the recursions read the day's range. */
  readonly ranges?: RangeNorms;
};

export const locationScaleOutline = z.looseObject({
  response: z.string(),
  recursions: z.array(recursionSchema).min(1),
});

/** A model's way through some data. Each array starts at the model's first row. */
export type Filtered = {
  /** It goes on to the period after the data, as does the volatility. */
  readonly mean: Float64Array;
  readonly volatility: Float64Array;
  /** The residuals over their volatility, with the most extreme capped. */
  readonly shocks: Float64Array;
  /** On the shocks' scale. */
  readonly swings?: Swings;
  readonly tracks: readonly Track[];
};

export function filterSeries(model: LocationScale, series: Series): Filtered {
  const { response, firstRow, recursions, ranges } = model;
  const rows = rowCount(series) - firstRow;
  const mean = new Float64Array(rows + 1).fill(model.intercept);
  for (const { column, lag, coefficient } of model.lags) {
    const values = columnOf(series, column);
    for (let t = 0; t <= rows; t++) mean[t] += coefficient * values[firstRow + t - lag];
  }
  const residuals = columnOf(series, response)
    .subarray(firstRow)
    .map((value, t) => value - mean[t]);
  const all = ranges && swingsOf(series, response, ranges);
  const swings = all && { range: all.range.subarray(firstRow), fall: all.fall.subarray(firstRow) };
  const tracks = recursions.map((recursion) => trackOf(recursion, residuals, swings));
  const volatility = meanVolatility(tracks, rows);
  const uncapped = residuals.map((residual, t) => residual / volatility[t]);
  const shocks = cappedShocks(uncapped);
  const alike = (sizes: Float64Array): Float64Array =>
    sizes.map((size, t) => (size / volatility[t]) * (shocks[t] / uncapped[t] || 1));
  return {
    mean,
    volatility,
    shocks,
    swings: swings && { range: alike(swings.range), fall: alike(swings.fall) },
    tracks,
  };
}

/**
 * Runs the model forward on whole days drawn from the data, and sums the response along each path. A drawn day brings
 * its shock and its range, each at the path's own volatility, and the other columns' values as they were.
 */
export function simulateSums(
  model: LocationScale,
  series: Series,
  { origins, days }: Resampling,
  { shocks, swings, tracks }: Filtered = filterSeries(model, series),
): Float64Array {
  const { firstRow, intercept } = model;
  const range = swings?.range ?? shocks.map(Math.abs);
  const fall = swings?.fall ?? new Float64Array(shocks.length);
  const lags = model.lags.map(({ column, lag, coefficient }) => ({
    lag,
    coefficient,
    values: columnOf(series, column),
    isOwn: column === model.response,
  }));
  const ahead = model.recursions.map(
    (recursion) =>
      new Track(days.length > 1 ? nonExplosive(recursion, shocks, { range, fall }) : recursion, days.length),
  );
  const outcomes = new Float64Array(days.length);
  const sums = new Float64Array(origins.length);
  for (let path = 0; path < origins.length; path++) {
    const origin = origins[path];
    for (let i = 0; i < ahead.length; i++) ahead[i].resume(tracks[i], origin - firstRow);
    for (let step = 0; step < days.length; step++) {
      const day = days[step][path] - firstRow;
      let sigma = 0;
      for (let i = 0; i < ahead.length; i++) sigma += ahead[i].volatility(step);
      sigma /= ahead.length;
      const residual = sigma * shocks[day];
      let outcome = intercept + residual;
      for (let j = 0; j < lags.length; j++) {
        const { lag, coefficient, values, isOwn } = lags[j];
        const back = step - lag;
        outcome += coefficient * (back < 0 ? values[origin + back] : isOwn ? outcomes[back] : values[days[back][path]]);
      }
      for (let i = 0; i < ahead.length; i++) ahead[i].observe(step, residual, sigma * range[day], sigma * fall[day]);
      outcomes[step] = outcome;
      sums[path] += outcome;
    }
  }
  return sums;
}

/** Values that start at a model's first row, as the contract wants them: from the row `first`, with NaN where there are none. */
export function fromRow(values: Float64Array, firstRow: number, first: number): Float64Array {
  if (first >= firstRow) return values.slice(first - firstRow);
  const padded = new Float64Array(firstRow - first + values.length).fill(NaN);
  padded.set(values, firstRow - first);
  return padded;
}

/** The contract's members, given the tails of the shocks at each level. */
export function locationScaleFit(model: LocationScale, tails: readonly Tail[]): Omit<TailFit, "saved" | "report"> {
  const paths = (measure: keyof Tail) => (data: Series, first: number) => {
    const { mean, volatility } = filterSeries(model, data);
    const pathOf = (tail: Tail): Float64Array => mean.map((value, t) => value + volatility[t] * tail[measure]);
    return tails.map((tail) => fromRow(pathOf(tail), model.firstRow, first));
  };
  return {
    quantiles: paths("quantile"),
    shortfalls: paths("shortfall"),
    scenarios: (data, resampling) => simulateSums(model, data, resampling),
    firstRow: Math.max(1, model.firstRow),
    fewestRows: Math.max(1, model.firstRow + Math.max(...model.recursions.map(burnIn))),
  };
}
