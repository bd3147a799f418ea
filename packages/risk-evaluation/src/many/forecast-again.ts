import { componentOption, defineComponent, InputError, parseSavedFit } from "@eigenprice/core";
import type { Estimate, Estimator, Fit, Output, Plain, SavedFit, Series } from "@eigenprice/core";
import { notesOf } from "@eigenprice/core/internal";
import { z } from "zod";
import { forecastFrom, type ReportedForecast } from "../forecast/forecast-from.js";
import { unitOption } from "../forecast/risk-forecast.js";
import { release } from "../release.js";
import { outlookOptions } from "../scenarios/outlook.js";
import { forecastEachFrom, isEachSeriesFit } from "./each-series.js";
import type { SeriesSet } from "./series-set.js";

/** `earlier` is the fit that it forecasts from. */
export interface ForecastAgainFit extends Fit {
  readonly earlier: Fit;
  outputs(): Promise<Output[]>;
}

/**
 * As `forecastFrom` or `forecastEachFrom`, but as an estimator, whose result can be saved and whose config repeats it.
 *
 * @example
 * const estimator = riskForecast({ models, weights });
 * const saved = saveFit(await fit(estimator, lastMonth));
 * const { report } = await fit(forecastAgain({ estimator, saved }), today);
 */
export const forecastAgain = defineComponent(
  {
    use: "forecast-again",
    version: 1,
    kind: "estimator",
    data: "series-set",
    payload: z.looseObject({ outputs: z.array(z.looseObject({ name: z.string() })).min(1) }),
    release,
    description: "Value at risk and expected shortfall from an earlier forecast's fit, without fitting",
    options: z.strictObject({
      estimator: componentOption<Estimator<Series, Fit>>("estimator").describe("The forecast that was fitted"),
      saved: z.string().describe("Its fit, as the text that `saveFit` gives"),
      horizon: outlookOptions.horizon.unwrap().optional().describe("The periods of the outcome. Default: the fit's"),
      paths: outlookOptions.paths.unwrap().optional().describe("The paths that are simulated. Default: the fit's"),
      unit: unitOption,
    }),
  },
  ({ estimator, saved: fitted, ...options }) => {
    const earlier = estimator.restore(parseSavedFit(fitted));
    function forecast(data: SeriesSet | Series): ReportedForecast {
      if (isEachSeriesFit(earlier)) return forecastEachFrom(earlier, data, options);
      if ("names" in data) return forecastFrom(earlier, data, options);
      throw new InputError(
        "wrong-data-kind",
        '"forecast-again" is given the fit of one series or portfolio, and these data are something else.',
        "Give it the kind of data that were fitted.",
      );
    }
    return {
      async estimate(data: SeriesSet | Series): Promise<Estimate> {
        const { report, outputs } = forecast(data);
        // `fit` puts the notes on the data first.
        const said = new Set(notesOf(data).map(({ message }) => message));
        const diagnostics = report.diagnostics?.filter(({ message }) => !said.has(message));
        return { report: { ...report, diagnostics }, payload: { outputs: outputs as Plain } };
      },
      restore(saved: SavedFit): ForecastAgainFit {
        const { outputs } = saved.payload as { readonly outputs: Output[] };
        return { saved, report: saved.report, earlier, outputs: async () => outputs };
      },
    };
  },
);
