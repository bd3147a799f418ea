import { defineMethod, InputError, parseSavedFit, saveFit } from "@eigenprice/core";
import type { Job, MethodContext, Source, TailForecaster } from "@eigenprice/core";
import { quantileBacktest, quantileForecast, ruleOf, type QuantileModel } from "@eigenprice/quantile-dtar";
import { RISK_OPTIONS } from "@eigenprice/quantile-dtar/internal";
import { forecastAgain, riskBacktest, riskForecast } from "@eigenprice/risk-evaluation";
import { refuseStressed } from "@eigenprice/risk-evaluation/internal";
import { z } from "zod";
import { inapplicable, whereSet } from "../../options/conditions.js";
import type { Menu } from "../../options/menu.js";
import { isClose, unitOf } from "./columns.js";
import { estimatorOf, originalOf, sourceForFit, typicalOf } from "./earlier-fit.js";
import {
  ALL_MODELS,
  fitShape,
  NO_MODEL,
  outlookShape,
  QUANTILE,
  QUANTILE_FORMS,
  quantileMenu,
  quantileShape,
  returnsShape,
  riskMenu,
  riskShape,
  windowShape,
} from "./options.js";
import type { RiskShape, SeriesOptions } from "./options.js";
import { outsideShape } from "./outside/options.js";
import { planOutside } from "./outside/plan.js";
import { predictTail } from "./predict.js";
import { dailyRecord } from "./record.js";
import { jobOn, oneSeries, subjectOf, type Subject } from "./subject.js";

type RiskOptions = z.output<z.ZodObject<RiskShape>>;
type Models = { readonly subject: Subject; readonly models: TailForecaster[] };

/** The named models on the columns that the options choose, and how to read those. */
async function modelsOn<Options extends Omit<SeriesOptions, "response">>(
  given: Source,
  names: readonly string[],
  options: Options,
  menu: Menu,
  context: MethodContext,
  choose: (given: Source, options: Options, hasRegimes: boolean, context: MethodContext) => Promise<Subject>,
): Promise<Models> {
  const { tau, thresholdVariable, allowLevels } = options;
  // Beside a two-regime form, a threshold variable is for that one, and ours keeps its one regime for the comparison.
  const hasRival = names.some((name) => name !== QUANTILE && name in QUANTILE_FORMS);
  const keepsOneRegime = (name: string): boolean => hasRival && name === QUANTILE && !("regimes" in whereSet(options));
  const hasRegimes =
    hasRival ||
    (names.includes(QUANTILE) &&
      menu.build<QuantileModel>(QUANTILE, options, { thresholdVariable }).settings.regimes > 1);
  const subject = await choose(given, options, hasRegimes, context);
  return {
    subject,
    models: names.map((name) =>
      menu.build(name, options, {
        tau: tau?.toSorted((a, b) => a - b),
        allowLevels,
        ...subject.columns,
        ...(keepsOneRegime(name) && { thresholdVariable: undefined }),
      }),
    ),
  };
}

/** `alone` is the quantile model where it has no rival. Its own estimators then keep the rule that `fit` reads. */
async function riskModels(
  given: Source,
  options: RiskOptions,
  context: MethodContext,
): Promise<Models & { alone?: QuantileModel }> {
  const { model = [QUANTILE], tau = RISK_OPTIONS.tau } = options;
  const menu = riskMenu(context.registry);
  const listed = model.flatMap((name) => (name === ALL_MODELS ? [QUANTILE, ...menu.names] : name));
  const names = [...new Set(listed)].filter((name) => name !== NO_MODEL);
  const found = await modelsOn(given, names, { ...options, tau }, menu, context, subjectOf);
  const isAlone = names.every((name) => name === QUANTILE) && !found.subject.weights;
  return isAlone ? { ...found, alone: found.models[0] as QuantileModel } : found;
}

async function forecastFromSaved(
  given: Source,
  fit: string,
  { horizon, paths, ...options }: RiskOptions & z.output<z.ZodObject<typeof outlookShape>>,
  context: MethodContext,
): Promise<Job> {
  const needless = Object.keys(whereSet(options)).find((key) => !(key in returnsShape));
  if (needless)
    throw new InputError(
      "conflicting-options",
      `${fit} already fixes the model.`,
      `Leave out \`${needless}\` or \`fit\`.`,
    );
  const saved = parseSavedFit(await context.readText(fit), fit);
  const earlier = originalOf(context.registry.restore(saved));
  const { outlook, weights, forecasters } = typicalOf(earlier);
  refuseStressed(outlook);
  const asked = { horizon: horizon ?? outlook?.horizon, paths: paths ?? outlook?.paths, unit: unitOf(options) };
  const estimator =
    forecasters && !("rule" in earlier)
      ? forecastAgain({ estimator: estimatorOf(earlier, context), saved: saveFit(earlier), ...asked })
      : quantileForecast({ rule: ruleOf(earlier.saved, fit), window: outlook?.rows, ...asked });
  const savedModels = "rule" in earlier ? [QUANTILE] : forecasters?.map(({ name }) => name);
  const source = await sourceForFit(earlier, given, options, context);
  return { title: "Forecast", source, estimator, ledger: dailyRecord({ ...asked, weights, savedModels }) };
}

const shared = { data: "series", needs: "Returns, prices or any other series" } as const;

export const forecastMethod = defineMethod({
  ...shared,
  name: "forecast",
  title: "Value at risk",
  summary: "give the value at risk and expected shortfall of the next period, or of several",
  options: (registry) => z.strictObject({ ...riskShape(registry), ...outlookShape, ...fitShape }),
  async plan(given, { fit, ...options }, context) {
    if (fit !== undefined) return [await forecastFromSaved(given, fit, options, context)];
    const { subject, models, alone } = await riskModels(given, options, context);
    const { horizon, paths, window, stress } = options;
    const asked = { horizon, paths, window, stress, unit: unitOf(options) };
    const estimator = alone
      ? quantileForecast({ model: alone, ...asked })
      : riskForecast({ models, weights: subject.weights, ...asked });
    const ledger = dailyRecord({ ...asked, models, weights: subject.weights, range: options.range });
    return [{ ...jobOn(subject, "Forecast", estimator), ledger }];
  },
  predict: predictTail,
  recognise(columns) {
    if (columns.some(isClose)) return { prices: true };
    return columns.some((name) => /(^|[ _.])ret(urns?)?$/i.test(name)) ? {} : undefined;
  },
});

export const backtestMethod = defineMethod({
  ...shared,
  name: "backtest",
  title: "Backtest of value at risk",
  summary: "refit on a moving window, and test the forecasts",
  options: (registry) =>
    z.strictObject({ ...riskShape(registry, [ALL_MODELS, NO_MODEL]), ...windowShape, ...outsideShape }),
  async plan(given, options, context) {
    const { horizon, paths, window, refitEvery, last, expanding, forecasts } = options;
    const windows = { horizon, paths, window, refitEvery, last, expanding };
    const modelsAt = (tau: number[]): Promise<Models> => riskModels(given, { ...options, tau }, context);
    if (forecasts) return [await planOutside(given, { ...options, forecasts, windows, modelsAt }, context)];
    const { subject, models, alone } = await riskModels(given, options, context);
    if (models.length === 0)
      throw inapplicable(`\`model: "${NO_MODEL}"\` leaves nothing to test.`, "Give `forecasts`, or choose a model.");
    const estimator = alone
      ? quantileBacktest({ model: alone, ...windows })
      : riskBacktest({ models, weights: subject.weights, ...windows });
    return [jobOn(subject, "Backtest", estimator)];
  },
});

export const quantileMethod = defineMethod({
  ...shared,
  name: "quantile",
  title: "Threshold quantiles",
  summary: "fit quantiles with a threshold in their equation and in their scale",
  options: (registry) => z.strictObject(quantileShape(registry)),
  async plan(given, options, context) {
    const menu = quantileMenu(context.registry);
    const { subject, models } = await modelsOn(given, [QUANTILE], options, menu, context, oneSeries);
    return [jobOn(subject, "Quantiles", models[0])];
  },
  predict: predictTail,
  suits: ["melbourne-max-temp", "us-macro"],
  // Two levels and one delay keep the demo short.
  demo: [
    {
      heading: "Quantiles of Melbourne's temperature",
      source: { file: "melbourne-max-temp" },
      options: { tau: [0.1, 0.9], maxDelay: 1 },
    },
  ],
});
