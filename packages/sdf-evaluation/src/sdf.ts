import { componentOption, defineComponent, InputError } from "@eigenprice/core";
import type { Estimate, Report, Run, SavedFit, SdfModel } from "@eigenprice/core";
import { z } from "zod";
import { portfolioReturns } from "./measures/portfolio.js";
import { firstMonths } from "./panel.js";
import { prepare, prepareOptions, type Prepared } from "./prepare/prepare.js";
import type { SdfData } from "./prepare/recipe.js";
import { SPLITS } from "./prepare/splits.js";
import { release } from "./release.js";
import { evaluate, holdingsOf } from "./report/evaluate.js";
import { mergeSections } from "./report/section.js";
import { byMonth, restoreSdfFits, type SdfFits, type SdfPayload } from "./sdf-fit.js";

const sdfOptions = prepareOptions.extend({
  models: z
    .array(
      componentOption<SdfModel>("estimator").refine(
        (model) => "label" in model,
        "Give an SDF model, such as gan or ls",
      ),
    )
    .min(1)
    .refine((models) => new Set(models.map(({ label }) => label)).size === models.length, "Give each model once"),
  /** Characteristics by category, for variable importance. Default: the paper's, where the names are its own. */
  categories: z.record(z.string(), z.array(z.string())).optional(),
});

export type SdfOptions = z.input<typeof sdfOptions>;

function summaryOf({ panel, splits, history: { recipe } }: Prepared): string {
  const ranges = SPLITS.map(
    (split) =>
      `${split} ${panel.dates[splits[split].from].slice(0, 7)} to ${panel.dates[splits[split].to - 1].slice(0, 7)}`,
  );
  const lags = [...new Set(recipe.macro.map(({ lag }) => lag))].sort((a, b) => a - b);
  return [
    `${panel.returns.length} rows of ${panel.ids.length} assets: ${ranges.join(", ")}.`,
    `${panel.names.length} characteristics${recipe.characteristics.length === 0 ? " made from past returns" : ""},`,
    `${recipe.ranks ? "ranked each month" : "not ranked"} and ${recipe.sameMonth ? "lagged one period" : "taken as already lagged"}.`,
    ...(lags.length > 0
      ? [
          `${recipe.macro.length} macro series, lagged by ${lags.join(" or ")}${recipe.medians ? ", and the characteristics' medians" : ""}.`,
        ]
      : []),
    recipe.riskFree === undefined
      ? "Returns are taken as excess returns."
      : `Returns are in excess of ${recipe.riskFree}.`,
  ].join(" ");
}

async function estimate(options: z.output<typeof sdfOptions>, data: SdfData, run: Run): Promise<Estimate> {
  if (!data.panel)
    throw new InputError("not-a-panel", "An SDF is fitted to a panel.", 'In a config, give the data the kind "panel".');
  const { models: estimators, categories, ...preparation } = options;
  const prepared = prepare(data, preparation);
  const { panel, splits, history } = prepared;
  // The models never receive a test month.
  const sample = { panel: firstMonths(panel, splits.validation.to), trainMonths: splits.train.to };
  const fits = await Promise.all(estimators.map((model) => run.fit(model.label, model, sample)));

  const parts: Report[] = [];
  const models: SdfPayload["models"][number][] = [];
  for (const fit of fits) {
    const raw = await fit.weights(panel);
    const holdings = holdingsOf(panel, raw, await fit.loadings(panel));
    const evaluation = await evaluate({ panel, splits, ...holdings }, fit, categories);
    parts.push({ ...fit.report, ...mergeSections([evaluation, fit.report]) });
    const discounts = portfolioReturns(panel, raw).map((value) => (fit.scaled ? 1 - value : NaN));
    models.push({ saved: fit.saved, weights: byMonth(panel, holdings.weights), returns: holdings.factor, discounts });
  }
  const summary = `${parts.map(({ name }) => name).join(", ")}: fitted to the same months, and evaluated on later ones.`;
  const sampleNote = {
    code: "sample",
    severity: "note",
    message: summaryOf(prepared),
    remedy: "Check that this is what you meant.",
  } as const;
  return {
    report: { name: "SDF", summary, ...mergeSections([{ diagnostics: [sampleNote, ...prepared.diagnostics] }]), parts },
    payload: {
      history,
      splits,
      dates: panel.dates,
      ids: panel.ids,
      held: byMonth(panel, panel.idOfRow),
      models,
    } satisfies SdfPayload,
  };
}

/** Prepares a panel, fits each model to its training and validation months, and evaluates them on the rest. */
export const sdf = defineComponent(
  {
    use: "sdf",
    version: 1,
    kind: "estimator",
    release,
    description: "Fits and evaluates stochastic discount factors on a panel",
    options: sdfOptions,
  },
  (options) => ({
    estimate: (data: SdfData, run: Run): Promise<Estimate> => estimate(options, data, run),
    restore: (saved: SavedFit): SdfFits => restoreSdfFits(saved, options.models),
  }),
);
