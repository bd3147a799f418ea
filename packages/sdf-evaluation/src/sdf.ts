import { defineComponent, digest, InputError, roleOption } from "@eigenprice/core";
import type { Diagnostic, Estimate, Report, Run, SavedFit, SdfModel } from "@eigenprice/core";
import { z } from "zod";
import { comparisonAnswers } from "./answer/comparison.js";
import { pricingErrors } from "./classical/pricing-errors.js";
import { classicalSection, pricingTests } from "./classical/sections.js";
import { testAssets } from "./classical/test-assets.js";
import { finalFit, finalNote, type FinalFit } from "./compare/final.js";
import { checkInfluence } from "./compare/influence.js";
import { namingsOf } from "./compare/labels.js";
import { marketSection } from "./compare/market.js";
import { memberReturns, membersSection } from "./compare/members.js";
import { walkForwardSchema, windowLength, type WalkForward } from "./compare/samples.js";
import { returnSeriesOf, scoreboard, scoreboardShape, type ScoredModel } from "./compare/scoreboard.js";
import { walkForward } from "./compare/walk-forward.js";
import { meanAndDeviation } from "./measures/portfolio.js";
import { firstMonths } from "./panel.js";
import { checkFactors, positionsOf } from "./positions.js";
import { prepareAs, prepareOptions, type Prepared } from "./prepare/prepare.js";
import { nameIn, type SdfData } from "./prepare/data.js";
import { givenAssets, givenAssetsShape } from "./prepare/given-assets.js";
import { interpret } from "./prepare/interpret.js";
import { SPLITS } from "./prepare/splits.js";
import { release } from "./release.js";
import { evaluate } from "./report/evaluate.js";
import { mergeSections } from "./report/section.js";
import { byMonth, restoreSdfFits, sdfOutline, type SdfFits, type SdfPayload } from "./sdf-fit.js";

export const sdfOptions = prepareOptions.extend({
  models: z
    .array(roleOption<SdfModel>("sdf", ["label"], "Give an SDF model, such as gan or ls"))
    .min(1)
    .refine((models) => new Set(models.map(({ spec }) => digest(spec))).size === models.length, "Give each model once")
    .describe("The SDFs to compare. Differences are taken from the first")
    .meta({ prominent: true }),
  categories: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe(
      "Groups of characteristics by name, for variable importance. Default: the paper's, where the names are its own",
    ),
  ...givenAssetsShape,
  ...scoreboardShape,
  walkForward: walkForwardSchema
    .optional()
    .describe("Refit every model through the test months, instead of once before them. Default: one fit"),
  final: z
    .boolean()
    .default(false)
    .describe(
      "After scoring, fit each model through the last month with the settings that validation chose, for predictions",
    ),
});

/** The options of `sdf`. */
export type SdfOptions = z.input<typeof sdfOptions>;
type Options = z.output<typeof sdfOptions>;

function summaryOf({ panel, splits, history: { recipe: preprocessing } }: Prepared): string {
  const ranges = SPLITS.map(
    (split) =>
      `${split} ${panel.dates[splits[split].from].slice(0, 7)} to ${panel.dates[splits[split].to - 1].slice(0, 7)}`,
  );
  const lags = [...new Set(preprocessing.macro.map(({ lag }) => lag))].sort((a, b) => a - b);
  return [
    `${panel.returns.length} rows of ${panel.ids.length} assets: ${ranges.join(", ")}.`,
    `${panel.names.length} characteristics${preprocessing.characteristics.length === 0 ? " made from past returns" : ""},`,
    `${preprocessing.ranks ? "ranked each month" : "not ranked"} and ${preprocessing.sameMonth ? "lagged one period" : "taken as already lagged"}.`,
    ...(lags.length > 0
      ? [
          `${preprocessing.macro.length} macro series, lagged by ${lags.join(" or ")}${preprocessing.medians ? ", and the characteristics' medians" : ""}.`,
        ]
      : []),
    preprocessing.riskFree === undefined
      ? "Returns are taken as excess returns."
      : `Returns are in excess of ${preprocessing.riskFree}, which averages ${(100 * panel.periodsPerYear * meanAndDeviation(panel.riskFree)[0]).toFixed(1)}% a year.`,
  ].join(" ");
}

function refitSummary(options: WalkForward, { splits }: Prepared): string {
  const months = `${options.expanding ? "at least" : "the last"} ${windowLength(options, splits)}`;
  return `Every ${options.refitEvery} test months, each model is refitted to ${months}.`;
}

function checkOptions({ models, largest }: Options, { panel, splits }: Prepared): void {
  if (models.some(({ holdsFactors }) => holdsFactors)) checkFactors(panel, splits.train.from);
  if (largest !== undefined && !panel.sizes)
    throw new InputError("sizes-needed", "Without sizes, no assets are the largest.", "Name their column in `size`.");
}

/** The categories with each name as the panel spells it. */
function spelt(categories: NonNullable<Options["categories"]>, { panel }: Prepared): Options["categories"] {
  const inPanel = (name: string): string => nameIn(panel.names, name, "a category");
  return Object.fromEntries(Object.entries(categories).map(([group, names]) => [group, names.map(inPanel)]));
}

async function estimate(options: Options, data: SdfData, run: Run): Promise<Estimate> {
  const {
    models: estimators,
    categories: groups,
    costs,
    largest,
    walkForward: refits,
    final,
    ...preparation
  } = options;
  const prepared = prepareAs(interpret(data, preparation), data, preparation);
  const { panel, splits, history } = prepared;
  checkOptions(options, prepared);
  const given = givenAssets(data, prepared, options);
  const categories = groups && spelt(groups, prepared);
  const sampleNote: Diagnostic = {
    code: "sample",
    severity: "note",
    message: [summaryOf(prepared), ...(refits ? [refitSummary(refits, prepared)] : [])].join(" "),
    remedy: "Check that this is what you meant.",
  };
  // The models never receive a month that they are tested on.
  const sample = { panel: firstMonths(panel, splits.validation.to), trainMonths: splits.train.to };
  const namings = namingsOf(estimators);
  const fitsOfEach = 1 + (refits ? Math.ceil((splits.test.to - splits.test.from) / refits.refitEvery) : 0);
  run.plan(Object.fromEntries(namings.map(({ label }) => [label, { parts: fitsOfEach }])));
  const fits = await Promise.all(estimators.map((model, m) => run.fit(namings[m].label, model, sample)));

  const [assets, overall] = await testAssets(panel, [splits.test.from, 0], given);
  const reports: Report[] = [];
  const scored: ScoredModel[] = [];
  const influences: Diagnostic[] = [];
  const models: SdfPayload["models"][number][] = [];
  for (const [m, fit] of fits.entries()) {
    const { label, suffix } = namings[m];
    const name = fit.report.name + suffix;
    const positions = await positionsOf(fit, panel);
    const walked = refits && (await walkForward(run, estimators[m], label, prepared, refits, positions));
    const { weights, factor, discounts, onFactors } = positions;
    influences.push(...checkInfluence(prepared, name, weights));
    const { details, ...evaluation } = await evaluate({ panel, splits, ...positions }, fit, categories);
    const members = walked?.members ?? (await memberReturns(fit, panel, splits.test.from));
    const sections = [
      membersSection(members, panel.periodsPerYear),
      marketSection(panel, splits.test, factor, estimators[m].isMarket),
      evaluation,
      given ? pricingErrors(factor, splits.test, given) : {},
      pricingTests(factor, splits, assets),
      fit.report,
      walked?.section ?? {},
    ];
    reports.push({ ...fit.report, name, ...mergeSections(sections) });
    const series = returnSeriesOf(panel, positions, { costs, largest });
    scored.push({ name, series });
    models.push({
      ...(walked?.latest ?? { saved: fit.saved, start: 0 }),
      details,
      weights: onFactors ?? byMonth(panel, weights),
      returns: factor,
      net: series[1].returns,
      discounts,
    });
  }
  const board = scoreboard(run.key("bootstrap"), scored, panel, splits.test);
  const classical = await classicalSection(panel, assets, overall, given);

  // Every figure is settled by now, so none can come from a fit that has seen the test months.
  const refit = ({ saved: earlier }: (typeof models)[number], m: number): Promise<FinalFit> =>
    finalFit(run, { model: estimators[m], label: namings[m].label, earlier }, prepared, refits);
  const finals = final ? await Promise.all(models.map(refit)) : undefined;
  const kept = models.map((model, m) => {
    const { saved, start, trainEnd } = finals?.[m] ?? model;
    const report = { ...saved.report, name: saved.report.name + namings[m].suffix };
    return { ...model, saved: { ...saved, report }, start, ...(finals && { trainEnd }) };
  });
  const compared = reports.map((own, m) => {
    const report = { ...own, ...mergeSections([board.parts[m], own, { diagnostics: finals?.[m].diagnostics }]) };
    return { ...scored[m], report, isMarket: estimators[m].isMarket };
  });
  const summary = `${scored.map(({ name }) => name).join(", ")}: fitted to the same months, and evaluated on later ones.`;
  const whole = mergeSections([
    { diagnostics: [...prepared.notes, ...(given?.notes ?? []), sampleNote, ...prepared.diagnostics, ...influences] },
    board.whole,
    classical,
    { diagnostics: final ? [finalNote(prepared, refits)] : [] },
  ]);
  const { diagnostics } = whole;
  const comparison = { panel, splits, costs, largest, diagnostics, refitEvery: refits?.refitEvery, final };
  const answers = comparisonAnswers(run.key("bootstrap"), compared, comparison);
  const parts = compared.map(({ report }, m) => ({ ...report, answer: answers.parts[m] }));
  const figures = [...answers.figures, ...whole.figures];
  const { dates, ids, idOfRow } = panel;
  return {
    report: { name: "SDF", summary, answer: answers.whole, ...whole, figures, parts },
    payload: { history, splits, dates, ids, held: byMonth(panel, idOfRow), models: kept } satisfies SdfPayload,
  };
}

/**
 * Prepares a panel, fits each model to its training and validation months, and evaluates them on the rest.
 * @example
 * const result = await fit(sdf({ models: [gan(), ls()], timing: "same-month" }), { panel, macro });
 */
export const sdf = defineComponent(
  {
    use: "sdf",
    version: 1,
    kind: "estimator",
    data: "panel",
    payload: sdfOutline,
    release,
    description: "Fits and evaluates stochastic discount factors on a panel",
    options: sdfOptions,
  },
  (options) => ({
    inspect: (data: SdfData): readonly Diagnostic[] => interpret(data, options).notes,
    estimate: (data: SdfData, run: Run): Promise<Estimate> => estimate(options, data, run),
    restore: (saved: SavedFit): SdfFits => restoreSdfFits(saved, options.models, options.walkForward),
  }),
);
