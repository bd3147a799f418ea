import { InputError, sliceSeries, vouchFor, type Diagnostic, type ReportDraft, type Series } from "@eigenprice/core";
import {
  checkComplete,
  checkLikeSample,
  checkSameSeries,
  distinctNotes,
  refuseHindsight,
} from "@eigenprice/core/internal";
import { selectColumns } from "../columns.js";
import { checkSummable } from "../inspect.js";
import { inspectAssets } from "../portfolio/inspect.js";
import { withPortfolio, type Weights } from "../portfolio/valuation.js";
import type { Outlook } from "../scenarios/outlook.js";
import { isSimulated } from "../scenarios/tails-ahead.js";
import { checkNewData, type FittedForecaster } from "./fitted-forecaster.js";
import { latestRows } from "./fitted-rows.js";
import type { NextForecast } from "./next-forecast.js";
import { forecastNextPeriod, type NextPeriodOptions } from "./next-period.js";

type EarlierOptions = Omit<NextPeriodOptions, "fresh">;

// Paths draw their days from the new data, and under a year of days holds too few bad ones.
const FEWEST_DAYS = 250;

function checkNewAssets({ columns, fit, sample }: FittedForecaster, data: Series, weights: Weights): Diagnostic[] {
  const series = vouchFor(selectColumns(data, columns), { realMoves: sample?.realMoves });
  checkComplete(series, fit.fewestRows ?? 1);
  const notes = inspectAssets(series, weights, "forecast");
  if (sample) checkLikeSample(series, sample);
  return [...notes, ...(fit.inspect?.(series) ?? [])];
}

export function refuseStressed(outlook: Outlook | undefined): void {
  if (!outlook?.isStressed) return;
  throw new InputError(
    "stressed-fit",
    "The fit is calibrated to a stressed period, which new data do not change.",
    "Forecast from a fit that was made without `stress`.",
  );
}

/** Checks the data that earlier fits are to forecast from, and says what is assumed of them. */
export function inspectNewData(
  forecasters: readonly FittedForecaster[],
  given: Series,
  { outlook, weights }: EarlierOptions,
): Diagnostic[] {
  refuseStressed(outlook);
  const whole = withPortfolio(given, weights);
  return distinctNotes(
    forecasters.flatMap((forecaster) => {
      // Without dates, a message must count rows as the file does.
      const data = whole.dates ? sliceSeries(whole, latestRows(whole, forecaster.fit, outlook).start) : whole;
      const notes = weights ? checkNewAssets(forecaster, data, weights) : checkNewData(forecaster, data, "forecast");
      const response = selectColumns(data, forecaster.columns.slice(0, 1));
      checkSummable(response, outlook.horizon);
      if (isSimulated(forecaster, outlook)) checkComplete(response, Math.min(FEWEST_DAYS, outlook.rows));
      if (forecaster.sample) refuseHindsight(data, forecaster.sample);
      checkSameSeries(selectColumns(whole, response.names), forecaster.sample?.lastValues);
      return notes;
    }),
  );
}

/** What earlier fits forecast from data that `inspectNewData` has passed. */
export function forecastFromEarlier(
  forecasters: readonly FittedForecaster[],
  data: Series,
  options: EarlierOptions,
): { report: ReportDraft; forecasts: NextForecast[] } {
  return forecastNextPeriod(forecasters, withPortfolio(data, options.weights), options);
}
