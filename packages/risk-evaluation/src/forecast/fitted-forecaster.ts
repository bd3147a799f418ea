import { vouchFor, type Diagnostic, type Series } from "@eigenprice/core";
import { checkComplete, checkLikeSample, inspectReturns, periodLabels } from "@eigenprice/core/internal";
import type { ReturnsUse, SampleSummary } from "@eigenprice/core/internal";
import type { NamedFit } from "../checked-quantiles.js";
import { selectColumns } from "../columns.js";
import type { Forecasts } from "../forecasts.js";

/** A fitted model, with all that a forecast from new data needs to know of it. */
export type FittedForecaster = NamedFit & {
  /** The columns that it was fitted to, the response first. */
  readonly columns: readonly string[];
  /** Null where the fit has kept no record of its data. */
  readonly sample: SampleSummary | null;
};

/** Refuses new data that would give a plausible but wrong forecast, or are unlike the fitted ones. Gives the notes on them. */
export function checkNewData(
  { columns, fit, sample }: FittedForecaster,
  data: Series,
  purpose: ReturnsUse["purpose"],
): Diagnostic[] {
  const series = vouchFor(selectColumns(data, columns), { realMoves: sample?.realMoves });
  checkComplete(series, fit.fewestRows ?? 1);
  // A fit that does not say what it was fitted to may be one of levels.
  const notes = inspectReturns(series, { purpose, allowLevels: sample ? (sample.isLevel ?? true) : false });
  if (sample) checkLikeSample(series, sample);
  return [...notes, ...(fit.inspect?.(series) ?? [])];
}

/** Labels the quantiles of the rows from `first` on and of the period after them. The response is the first column. */
export function labelForecasts(
  tau: readonly number[],
  quantiles: readonly Float64Array[],
  series: Series,
  first: number,
): Forecasts {
  const labels = periodLabels(series);
  return {
    tau,
    origins: ["", ...labels].slice(first, -1),
    dates: labels.slice(first),
    quantiles,
    actual: Float64Array.from([...series.columns[0].subarray(first), NaN]),
  };
}
