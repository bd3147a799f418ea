import type { AssetPanel, Diagnostic, SdfSample } from "@eigenprice/core";
import { mean, normalQuantile } from "@eigenprice/numerics";
import { sharpeRatio } from "@eigenprice/sdf-evaluation";
import {
  fitMacroScaling,
  meanAndDeviation,
  scaleMacro,
  someOf,
  type MacroScaling,
} from "@eigenprice/sdf-evaluation/internal";
import { NO_MACRO } from "./ensemble.js";

/** Trains a few members with some macro series, and gives their portfolio's return in each month. */
export type MacroTrial = (macro: MacroScaling) => Promise<Float64Array>;

// Both tests are at 5%.
const SIZE = 0.05;

/** A persistent predictor, such as a spread, can pass for a unit root. So each series that is differenced is screened as it stands too. */
export function withLevels({ panel, trainMonths }: SdfSample, macro: MacroScaling): MacroScaling {
  const differenced = new Set(macro.series.filter(({ form }) => form === "differenced").map(({ column }) => column));
  const levels = fitMacroScaling({ ...panel, macro: { ...panel.macro, stationary: true } }, trainMonths);
  return { ...macro, series: [...macro.series, ...levels.series.filter(({ column }) => differenced.has(column))] };
}

export function namesOf(panel: AssetPanel, { series }: MacroScaling): string {
  return someOf([...new Set(series.map(({ column }) => panel.macro.names[column]))]);
}

/** For each characteristic, the monthly returns of weights in proportion to it. */
function managedReturns({ offsets, returns, characteristics, names }: AssetPanel, months: number): Float64Array[] {
  const managed = names.map(() => new Float64Array(months).fill(NaN));
  const sums = new Float64Array(names.length);
  for (let t = 0; t < months; t++) {
    sums.fill(0);
    for (let row = offsets[t]; row < offsets[t + 1]; row++) {
      const earned = returns[row] || 0;
      for (let k = 0; k < sums.length; k++) sums[k] += earned * characteristics[row * sums.length + k];
    }
    sums.forEach((total, k) => (managed[k][t] = total / (offsets[t + 1] - offsets[t])));
  }
  return managed;
}

/** The series that foretell any of some portfolios' returns in the training months, allowing for the number of tests. */
export function screened(
  { panel, trainMonths }: SdfSample,
  macro: MacroScaling,
  portfolios: readonly Float64Array[],
): MacroScaling["series"] {
  const scaled = scaleMacro(panel, macro);
  const count = macro.series.length;
  const critical = -normalQuantile(SIZE / (2 * count * portfolios.length));
  const surprises = portfolios.map((returns) => {
    const [centre] = meanAndDeviation(returns.subarray(0, trainMonths));
    return returns.subarray(0, trainMonths).map((value) => value - centre);
  });
  return macro.series.filter((_, k) =>
    surprises.some((surprise) => {
      const timed = surprise.map((value, t) => value * scaled[t * count + k]).filter(Number.isFinite);
      return Math.abs(sharpeRatio(timed)) * Math.sqrt(timed.length) > critical;
    }),
  );
}

/** The t-statistic of the first portfolio's lead in Sharpe ratio over the second. */
function leadOf(first: Float64Array, second: Float64Array): number {
  const [a, b] = [first, second].map((returns) => meanAndDeviation(returns)[1]);
  const lead = first.map((value, t) => value / a - second[t] / b).filter(Number.isFinite);
  return (mean(lead) / meanAndDeviation(lead)[1]) * Math.sqrt(lead.length);
}

/**
 * The macro series that the data support. A network that reads many idle ones fits their noise, so it is offered those
 * that pass a screen, or all if none does, and keeps them only if they clearly raise its validation Sharpe ratio.
 */
export async function chooseMacro(
  sample: SdfSample,
  all: MacroScaling,
  trial: MacroTrial,
): Promise<{ macro: MacroScaling; note: Diagnostic }> {
  const { panel, trainMonths } = sample;
  const without = await trial(NO_MACRO);
  const passed = screened(sample, withLevels(sample, all), [without, ...managedReturns(panel, trainMonths)]);
  const offered = passed.length > 0 ? { ...all, series: passed } : all;
  const [timed, plain] = [await trial(offered), without].map((returns) => returns.subarray(trainMonths));
  const isKept = leadOf(timed, plain) > -normalQuantile(SIZE);
  const names = namesOf(panel, offered);
  const message =
    `${isKept ? `The network reads ${new Set(offered.series.map(({ column }) => column)).size} of ${all.series.length}` : "The network reads none of the"} macro series. ` +
    `In a trial, its validation Sharpe ratio was ${sharpeRatio(timed).toFixed(2)} with ${passed.length > 0 ? names : "all of them"} ` +
    `and ${sharpeRatio(plain).toFixed(2)} without${isKept ? "" : ", which shows no clear gain"}.`;
  const remedy = "To give it all of them regardless, give `screenMacro: false`.";
  return { macro: isKept ? offered : NO_MACRO, note: { code: "macro-choice", severity: "note", message, remedy } };
}
