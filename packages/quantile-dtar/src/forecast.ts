import { defineComponent, InputError, roleOption } from "@eigenprice/core";
import type { Estimate, Fit, Output, Run, SavedFit, Series } from "@eigenprice/core";
import type { ForecastLevelStatistics, Forecasts } from "@eigenprice/risk-evaluation";
import {
  checkPaths,
  fitAndForecast,
  forecastFromEarlier,
  forecastOptions,
  forecastsOutline,
} from "@eigenprice/risk-evaluation/internal";
import {
  inspectForecast,
  inspectNewData,
  modelsOutput,
  outlookOutline,
  unitOption,
} from "@eigenprice/risk-evaluation/internal";
import { USUAL_WINDOW, type Outlook, type Reusable } from "@eigenprice/risk-evaluation/internal";
import { z } from "zod";
import { forecasterOf } from "./predict.js";
import { quantileDtar, type QuantileFit, type QuantileModel } from "./quantile-dtar.js";
import { release } from "./release.js";
import { ruleSchema, type Rule } from "./rule.js";

/** Its report has a part for each level. */
export interface ForecastFit extends Fit<Record<never, number>, ForecastLevelStatistics>, Reusable {
  /** The estimates that the forecast used. */
  readonly rule: Rule;
  /** One forecast: of what follows the data. */
  readonly next: Forecasts;
  outputs(): Promise<Output[]>;
}

export const modelOption = roleOption<QuantileModel>("tail", ["settings", "forRefits"], "Give a quantile-dtar model")
  .optional()
  .describe("The quantile model. Default: the combined form, at the levels 0.01 and 0.05");

/** The default model of forecasts and backtests. */
export const RISK_OPTIONS = { form: "combined" as const, tau: [0.01, 0.05] };

/**
 * The value at risk and expected shortfall after the data, from a fresh fit of `model` or from the `rule` of an earlier one.
 *
 * @example
 * const { next } = await fit(quantileForecast(), returns);
 */
export const quantileForecast = defineComponent(
  {
    use: "quantile-forecast",
    version: 2,
    opensFrom: 1,
    kind: "estimator",
    data: "series",
    payload: z.looseObject({ rule: ruleSchema, next: forecastsOutline, outlook: outlookOutline.optional() }),
    release,
    description: "Value at risk and expected shortfall, by the quantile model",
    options: z
      .strictObject({
        model: modelOption,
        rule: ruleSchema
          .optional()
          .describe("An earlier fit's `rule`, to forecast without fitting. Default: the model is fitted")
          .meta({ hidden: true }),
        ...forecastOptions,
        unit: unitOption,
      })
      .refine(({ model, rule }) => !model || !rule, "Give `model` or `rule`, not both")
      .refine(({ rule, stress }) => !rule || !stress, "A `rule` is already fitted, and takes no `stress`"),
  },
  ({ model = quantileDtar(RISK_OPTIONS), rule: given, ...request }) => {
    const { horizon, paths, unit } = request;
    checkPaths(given?.levels.map(({ tau }) => tau) ?? model.tau, request);
    const outlookAt = (key: string): Outlook => ({ horizon, paths, key, rows: request.window ?? USUAL_WINDOW });
    return {
      inspect: (data: Series) =>
        given
          ? inspectNewData([forecasterOf(given)], data, { outlook: outlookAt("") })
          : inspectForecast([model], data, request),
      async estimate(data: Series, run: Run): Promise<Estimate> {
        if (given) {
          const outlook = outlookAt(run.key("paths"));
          const { report, forecasts } = forecastFromEarlier([forecasterOf(given)], data, { outlook, unit });
          return { report, payload: { rule: given, next: forecasts[0].next, outlook } };
        }
        const { report, outlook, models } = await fitAndForecast([model], data, request, run);
        return { report, payload: { rule: (models[0].fit as QuantileFit).rule, next: models[0].next, outlook } };
      },
      restore(saved: SavedFit): ForecastFit {
        const { rule, next, outlook } = saved.payload as Pick<ForecastFit, "rule" | "next" | "outlook">;
        const forecasts = { series: rule.structure.response, ...next };
        return {
          saved,
          report: saved.report as ForecastFit["report"],
          rule,
          next,
          outlook,
          forecasters: [forecasterOf(rule, model.name)],
          outputs: async () => [modelsOutput([{ name: model.name, forecasts }])],
        };
      },
    };
  },
);

/** The rule in a saved quantile fit or forecast. `source` names it in errors. */
export function ruleOf({ spec, payload }: SavedFit, source = "The fit"): Rule {
  const parsed = ruleSchema.safeParse((payload as { rule?: unknown } | null)?.rule);
  if (parsed.success) return parsed.data;
  throw new InputError(
    "not-a-quantile-fit",
    `${source} is a fit of "${spec.use}" and holds no quantile model to forecast from.`,
    "Give the saved fit of a quantile model, or of its forecast.",
  );
}
