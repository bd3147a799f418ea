import type { AssetPanel, Diagnostic, SdfSample } from "@eigenprice/core";
import { mean, normalQuantile } from "@eigenprice/numerics";
import { sharpeRatio } from "@eigenprice/sdf-evaluation";
import { meanAndDeviation, type MacroScaling } from "@eigenprice/sdf-evaluation/internal";
import { NO_MACRO } from "./ensemble.js";
import { namesOf, screened, TEST_SIZE, withLevels } from "./macro-screen.js";

/** Trains a few members with some macro series, and gives their portfolio's return in each month. */
export type MacroTrial = (macro: MacroScaling) => Promise<Float64Array>;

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
  const isKept = leadOf(timed, plain) > -normalQuantile(TEST_SIZE);
  const names = namesOf(panel, offered);
  const message =
    `${isKept ? `The network reads ${new Set(offered.series.map(({ column }) => column)).size} of ${all.series.length}` : "The network reads none of the"} macro series. ` +
    `In a trial, its validation Sharpe ratio was ${sharpeRatio(timed).toFixed(2)} with ${passed.length > 0 ? names : "all of them"} ` +
    `and ${sharpeRatio(plain).toFixed(2)} without${isKept ? "" : ", which shows no clear gain"}.`;
  const remedy = "To give it all of them regardless, give `screenMacro: false`.";
  return { macro: isKept ? offered : NO_MACRO, note: { code: "macro-choice", severity: "note", message, remedy } };
}
