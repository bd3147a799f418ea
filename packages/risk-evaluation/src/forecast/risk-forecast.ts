import { defineComponent } from "@eigenprice/core";
import type { Estimate, Fit, Output, Run, SavedFit, Series, TailFit } from "@eigenprice/core";
import { sampleSchema, type SampleSummary } from "@eigenprice/core/internal";
import { z } from "zod";
import { forecastsOutline } from "../forecasts.js";
import { checkComparable, modelsOption } from "../models.js";
import { contributionsOutline } from "../portfolio/contributions.js";
import { forPortfolio } from "../portfolio/portfolio.js";
import { portfolioOption } from "../portfolio/valuation.js";
import { release } from "../release.js";
import { checkPaths, outlookOutline, type Outlook } from "../scenarios/outlook.js";
import { forecastOptions } from "./fitted-rows.js";
import type { Reusable } from "./forecast-from.js";
import { fitAndForecast, inspectForecast } from "./fresh-forecast.js";
import { forecastOutputs, type ForecastLevelStatistics } from "./level-reports.js";
import type { NextForecast } from "./next-forecast.js";

/** Its report has a part for each model and level, with one model's levels together. */
export interface RiskForecastFit extends Fit<Record<never, number>, ForecastLevelStatistics>, Reusable {
  /** In the order given: each model's own fit, its forecast, and in a portfolio each asset's contribution. */
  readonly models: readonly (NextForecast & { readonly name: string; readonly fit: TailFit })[];
  outputs(): Promise<Output[]>;
}

type SavedModel = NextForecast & {
  readonly saved: SavedFit;
  readonly columns: readonly string[];
  readonly sample: SampleSummary;
};
type Payload = { readonly models: readonly SavedModel[]; readonly outlook?: Outlook };

const modelOutline = z.looseObject({
  saved: z.looseObject({ spec: z.looseObject({}), report: z.looseObject({}) }),
  columns: z.array(z.string()).min(1),
  sample: sampleSchema,
  next: forecastsOutline,
  contributions: contributionsOutline.optional(),
});

export const unitOption = z
  .string()
  .optional()
  .describe(
    "What the response is measured in, for the report's labels. Default: that of returns made from prices, or none",
  );

/**
 * Fits tail forecasters, and gives their value at risk and expected shortfall for what follows the data.
 *
 * @example
 * const models = [quantileDtar({ form: "combined", tau: [0.01] })];
 * const { report } = await fit(riskForecast({ models, horizon: 10, unit: "percent" }), returns);
 */
export const riskForecast = defineComponent(
  {
    use: "risk-forecast",
    version: 1,
    kind: "estimator",
    data: "series",
    payload: z.looseObject({ models: z.array(modelOutline).min(1), outlook: outlookOutline.optional() }),
    release,
    description: "Value at risk and expected shortfall, by any models",
    options: z.strictObject({
      models: modelsOption.describe("The models to fit, with different names and the same levels and response"),
      weights: portfolioOption,
      ...forecastOptions,
      unit: unitOption,
    }),
  },
  ({ models, ...request }) => {
    checkComparable(models);
    checkPaths(models[0].tau, request);
    return {
      inspect: (data: Series) => inspectForecast(models, data, request),
      async estimate(data: Series, run: Run): Promise<Estimate> {
        const { report, outlook, models: fitted } = await fitAndForecast(models, data, request, run);
        const saved = fitted.map(({ fit, columns, sample, next, contributions }) => ({
          saved: fit.saved,
          columns,
          sample,
          next,
          ...(contributions && { contributions }),
        }));
        return { report, payload: { models: saved, outlook } };
      },
      restore(saved: SavedFit): RiskForecastFit {
        const payload = saved.payload as Payload;
        const forecasters = forPortfolio(models, request.weights).map((model, i) => {
          const { saved: own, ...rest } = payload.models[i];
          return { name: model.name, tau: model.tau, fit: (model.forRefits?.() ?? model).restore(own), ...rest };
        });
        return {
          saved,
          report: saved.report as RiskForecastFit["report"],
          models: forecasters.map(({ name, fit, next, contributions }) => ({ name, fit, next, contributions })),
          forecasters,
          outlook: payload.outlook,
          weights: request.weights,
          outputs: async () => forecastOutputs(forecasters),
        };
      },
    };
  },
);
