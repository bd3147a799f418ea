import { rowCount, type Series } from "@eigenprice/core";
import { sampleSchema, type SampleSummary } from "@eigenprice/core/internal";
import { burnIn, filterSeries, rangeNormsSchema, recursionSchema } from "@eigenprice/risk-evaluation/internal";
import type { LocationScale, RangeNorms, Recursion } from "@eigenprice/risk-evaluation/internal";
import { z } from "zod";
import { lagged, regressorsOf, withRangeColumn, type Structure } from "./structure.js";

/** One regime's quantile: `coefficients` times the regressors, plus `volatility` times σ where there is a first step. */
export type RegimeRule = {
  readonly coefficients: readonly number[];
  readonly volatility: number;
  /** The shortfall less the quantile: a multiple of σ, or as it stands in the published form. An older fit has none. */
  readonly excess?: number;
};

/** With two regimes the first holds where the threshold variable, `delay` rows back, is at or below `threshold`. */
export type LevelRule = {
  readonly tau: number;
  readonly split: { readonly delay: number; readonly threshold: number } | null;
  readonly regimes: readonly RegimeRule[];
};

/** A mean and a volatility σ. In the combined form σ is the mean of the variance's root and of `absolute`. */
export type FirstStepRule = {
  readonly mean: readonly number[];
  readonly variance: Recursion;
  readonly absolute?: Recursion;
};

/** All that forecasts need, in the data's units. */
export type Rule = SampleSummary & {
  readonly structure: Structure;
  /** Null in the published form. */
  readonly firstStep: FirstStepRule | null;
  /** There where the model reads the day's range. */
  readonly ranges?: RangeNorms;
  /** By ascending τ. */
  readonly levels: readonly LevelRule[];
};

const numbers = z.array(z.number());
const regimeSchema = z.strictObject({ coefficients: numbers, volatility: z.number(), excess: z.number().optional() });
export const ruleSchema: z.ZodType<Rule, Rule> = z.strictObject({
  structure: z.strictObject({
    response: z.string(),
    intercept: z.boolean(),
    lags: z.array(z.strictObject({ column: z.string(), lag: z.int().min(1) })),
    thresholdVariable: z.string().nullable(),
    firstRow: z.int().min(0),
    readsRanges: z.boolean().optional(),
    switchesOnRange: z.boolean().optional(),
  }),
  firstStep: z
    .strictObject({ mean: numbers, variance: recursionSchema, absolute: recursionSchema.optional() })
    .nullable(),
  ranges: rangeNormsSchema.optional(),
  levels: z.array(
    z.strictObject({
      tau: z.number(),
      split: z.strictObject({ delay: z.int().min(1), threshold: z.number() }).nullable(),
      regimes: z.array(regimeSchema),
    }),
  ),
  ...sampleSchema.shape,
});

export const recursionsOf = ({ variance, absolute }: FirstStepRule): Recursion[] => [
  variance,
  ...(absolute ? [absolute] : []),
];

export function locationScaleOf({ structure, ranges }: Rule, firstStep: FirstStepRule): LocationScale {
  const { response, intercept, lags, firstRow } = structure;
  return {
    response,
    firstRow,
    intercept: intercept ? firstStep.mean[0] : 0,
    lags: lags.map((lag, j) => ({ ...lag, coefficient: firstStep.mean[j + Number(intercept)] })),
    recursions: recursionsOf(firstStep),
    ranges: firstStep.variance.range && ranges,
  };
}

/** By level, for the modelled rows and the period after them. The quantiles are as fitted, and may cross. */
export function rawTails(rule: Rule, data: Series): { quantiles: Float64Array[]; excesses: Float64Array[] } {
  const { structure, firstStep, levels, ranges } = rule;
  const series = withRangeColumn(structure, data, ranges);
  const end = rowCount(series) + 1;
  const x = regressorsOf(structure, series, end);
  const sigma = firstStep ? filterSeries(locationScaleOf(rule, firstStep), series).volatility : undefined;
  const tails = levels.map(({ split, regimes }) => {
    const z = split && lagged(structure, series, structure.thresholdVariable as string, split.delay, end);
    const quantile = new Float64Array(end - structure.firstRow);
    const excess = new Float64Array(quantile.length);
    for (let t = 0; t < quantile.length; t++) {
      const regime = regimes[z && z[t] > split.threshold ? 1 : 0];
      const scale = sigma ? sigma[t] : 1;
      quantile[t] = regime.volatility * scale;
      for (let j = 0; j < x.length; j++) quantile[t] += regime.coefficients[j] * x[j][t];
      excess[t] = (regime.excess ?? NaN) * scale;
    }
    return { quantile, excess };
  });
  return { quantiles: tails.map(({ quantile }) => quantile), excesses: tails.map(({ excess }) => excess) };
}

/** Sorts each period's quantiles, which can only bring them nearer the truth (Chernozhukov and others, 2010). */
export function uncross(quantiles: readonly Float64Array[]): Float64Array[] {
  const sorted = quantiles.map((level) => level.slice());
  const period = new Float64Array(quantiles.length);
  for (let t = 0; t < quantiles[0].length; t++) {
    if (quantiles.every((level, i) => i === 0 || quantiles[i - 1][t] <= level[t])) continue;
    quantiles.forEach((level, i) => (period[i] = level[t]));
    period.sort().forEach((value, i) => (sorted[i][t] = value));
  }
  return sorted;
}

/** The rows that set the lags and the volatility. */
export function fewestRows({ structure, firstStep }: Rule): number {
  return Math.max(1, structure.firstRow + (firstStep ? Math.max(...recursionsOf(firstStep).map(burnIn)) : 0));
}
