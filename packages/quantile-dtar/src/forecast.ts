import { componentOption, defineComponent, InputError } from "@eigenprice/core";
import type { Estimate, Fit, Output, Report, Run, SavedFit, Series } from "@eigenprice/core";
import { z } from "zod";
import { forecastsOutput, sliceForecasts, type Forecasts } from "./periods.js";
import { predict } from "./predict.js";
import { quantileDtar, type QuantileModel } from "./quantile-dtar.js";
import { release } from "./release.js";
import { when } from "./report/diagnostics.js";
import { fanFigure, levelName } from "./report/figures.js";
import { checkNewData, ruleSchema, type Rule } from "./rule.js";

export interface ForecastFit extends Fit {
  readonly rule: Rule;
  /** One period: the one after the data. */
  readonly next: Forecasts;
  outputs(): Promise<Output[]>;
}

export const modelOption = componentOption<QuantileModel>("estimator").refine(
  ({ spec }) => spec.use === "quantile-dtar",
  "Give a quantile-dtar model",
);

/** The default model of forecasts and backtests. */
export const RISK_OPTIONS = { form: "scaled" as const, tau: [0.01, 0.05] };

/** A quantile of returns, said as value at risk: a loss to a long position, or above the median to a short one. */
function lossOf(tau: number, quantile: number): { value: number; label: string } {
  if (tau > 0.5) return { value: quantile, label: "as a loss to a short position (value at risk)" };
  return { value: -quantile, label: "as a loss (value at risk)" };
}

function reportOf(rule: Rule, all: Forecasts, fitted: Report | undefined): Report {
  const { tau, quantiles, origins, dates } = sliceForecasts(all, -1);
  const { response } = rule.structure;
  const [origin, target] = [origins[0], dates[0]].map((label) => (label.includes("-") ? label : `row ${label}`));
  const parts = tau.map((level, i): Report => {
    const loss = lossOf(level, quantiles[i][0]);
    const part = fitted?.parts?.[i];
    return {
      name: `${levelName(level)} for ${target}`,
      summary: part?.summary ?? "From an earlier fit.",
      terms: [],
      statistics: { tau: level, quantile: quantiles[i][0], valueAtRisk: loss.value },
      labels: {
        tau: "level τ",
        quantile: `quantile of ${response}, from the data to ${origin}`,
        valueAtRisk: loss.label,
      },
      diagnostics: part?.diagnostics ?? [],
      tables: [],
      figures: [],
    };
  });
  const isFlat = !fitted && !rule.firstStep;
  return {
    name: `Forecast of ${response}`,
    summary: `One period ahead, from ${origin} to ${target}. ${fitted?.summary ?? "The parameters are those of an earlier fit."}`,
    terms: [],
    statistics: {},
    labels: {},
    diagnostics: [
      ...(fitted?.diagnostics ?? []),
      ...when(
        isFlat,
        "note",
        "published-form",
        "The fit has the published form, whose quantiles do not follow volatility.",
        "Use the scaled form for value at risk.",
      ),
    ],
    tables: [],
    figures: [fanFigure(all, response)],
    parts,
  };
}

/** The next period's quantiles, from a fresh fit of `model` or from the `rule` of an earlier one. */
export const quantileForecast = defineComponent(
  {
    use: "quantile-forecast",
    version: 1,
    kind: "estimator",
    release,
    description: "The next period's quantiles and value at risk",
    options: z
      .strictObject({ model: modelOption.optional(), rule: ruleSchema.optional() })
      .refine(({ model, rule }) => !model || !rule, "Give a model or a rule, not both"),
  },
  ({ model = quantileDtar(RISK_OPTIONS), rule: given }) => ({
    async estimate(data: Series, run: Run): Promise<Estimate> {
      if (given) checkNewData(given, data);
      const { rule, report } = given
        ? { rule: given, report: undefined }
        : await run.fit("fit", model.with({ detail: "forecast" }), data);
      const all = predict(rule, data);
      return { report: reportOf(rule, all, report), payload: { rule, next: sliceForecasts(all, -1) } };
    },
    restore(saved: SavedFit): ForecastFit {
      const { rule, next } = saved.payload as Pick<ForecastFit, "rule" | "next">;
      return { saved, report: saved.report, rule, next, outputs: async () => [forecastsOutput(next)] };
    },
  }),
);

/** The rule in a saved quantile fit or forecast. `source` names it in errors. */
export function ruleOf({ spec, payload }: SavedFit, source = "The fit"): Rule {
  const parsed = ruleSchema.safeParse((payload as { rule?: unknown } | null)?.rule);
  if (parsed.success) return parsed.data;
  throw new InputError(
    "not-a-quantile-fit",
    `${source} is a fit of "${spec.use}" and holds no quantile model to forecast from.`,
    "Give a .fit.json file that quantile or forecast wrote.",
  );
}
