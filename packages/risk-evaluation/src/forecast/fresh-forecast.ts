import { sliceSeries } from "@eigenprice/core";
import type { Diagnostic, ReportDraft, Run, Series, TailFit, TailForecaster } from "@eigenprice/core";
import { checkComplete, periodLabels, summariseSample } from "@eigenprice/core/internal";
import { inspectFor } from "../inspect.js";
import { dataForEach, runFor } from "../models.js";
import { forPortfolio } from "../portfolio/portfolio.js";
import { withPortfolio, type Weights } from "../portfolio/valuation.js";
import type { Outlook } from "../scenarios/outlook.js";
import type { FittedForecaster } from "./fitted-forecaster.js";
import { fittedRows, rowsFrom, type ForecastOptions } from "./fitted-rows.js";
import type { NextForecast } from "./next-forecast.js";
import { forecastNextPeriod } from "./next-period.js";

/** What a forecast is asked to do. */
export type ForecastRequest = ForecastOptions & { readonly weights?: Weights; readonly unit?: string };

export type FreshForecast = {
  readonly report: ReportDraft;
  readonly outlook: Outlook;
  readonly models: readonly (FittedForecaster & NextForecast & { readonly fit: TailFit })[];
};

/** Checks the rows that a forecast reads, and says what it assumes of them. */
export function inspectForecast(
  models: readonly TailForecaster[],
  data: Series,
  request: ForecastRequest,
): Diagnostic[] {
  const { start, end } = fittedRows(data, request);
  // A stressed period is long past, and need not be up to date.
  const purpose = request.stress ? "backtest" : "forecast";
  return inspectFor(models, rowsFrom(sliceSeries(data, 0, end), start, NaN), { ...request, purpose });
}

/** Fits the models as a backtest's window would, and forecasts what follows the data. */
export async function fitAndForecast(
  models: readonly TailForecaster[],
  given: Series,
  request: ForecastRequest,
  run: Run,
): Promise<FreshForecast> {
  const { horizon, paths, stress, weights, unit } = request;
  const data = withPortfolio(given, weights);
  const span = fittedRows(data, request);
  const forecasters = forPortfolio(models, weights);
  const each = dataForEach(forecasters, sliceSeries(data, 0, span.end));
  const fitted = await Promise.all(
    forecasters.map(async (model, i) => {
      checkComplete(rowsFrom(each[i], span.start, 0), 1);
      const sample = summariseSample(sliceSeries(each[i], span.start));
      // Each model gets a copy, which it may sort in place.
      const fit = await runFor(run, model, i).fit(
        "fit",
        model.forRefits?.() ?? model,
        sliceSeries(each[i], span.start),
      );
      return { name: model.name, tau: model.tau, fit, columns: each[i].names, sample };
    }),
  );
  const rows = span.end - span.start;
  const outlook = { horizon, paths, key: run.key("paths"), rows, ...(stress && { isStressed: true }) };
  const labels = periodLabels(data).map((label) => (data.dates ? label : `row ${label}`));
  const subject = models.length > 1 ? `${models.length} models` : (models[0].title ?? `The model "${models[0].name}"`);
  const { report, forecasts } = forecastNextPeriod(fitted, data, {
    outlook,
    unit,
    weights,
    fresh: {
      span,
      reports: fitted.map(({ fit }) => fit.report),
      summary: `${subject}, fitted to the ${rows} periods from ${labels[span.start]} to ${labels[span.end - 1]}.`,
    },
  });
  return { report, outlook, models: fitted.map((model, i) => ({ ...model, ...forecasts[i] })) };
}
