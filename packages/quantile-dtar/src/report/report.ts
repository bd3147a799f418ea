import { rowCount, rowLabel } from "@eigenprice/core";
import type { Diagnostic, Report, ReportDraft, Series, Table } from "@eigenprice/core";
import { columnLabel, looksLikePrices } from "@eigenprice/core/internal";
import { chainFigures, drawsTable } from "@eigenprice/mcmc";
import { mean } from "@eigenprice/numerics";
import type { Forecasts } from "@eigenprice/risk-evaluation";
import {
  checkLoss,
  columnOf,
  fanFigure,
  hitFigures,
  levelName,
  quoted,
  when,
} from "@eigenprice/risk-evaluation/internal";
import { firstStepTerms } from "../first-step.js";
import type { Inference } from "../level/inference.js";
import { ownNames, type FitContext } from "../level/context.js";
import { regimeNames, type Joint } from "../level/joint.js";
import type { Level } from "../level/level.js";
import { hasIntervals } from "../options.js";
import { outlierDiagnostics } from "../outliers.js";
import { rawTails, type LevelRule, type Rule } from "../rule.js";
import { levelsVerdict, quantileAnswer } from "./answer.js";
import { evidenceDiagnostics, hitsByScale, levelDiagnostics, shortWindowDiagnostics } from "./diagnostics.js";
import { coefficientFigure, switchFigure } from "./figures.js";
import { combinedTerms } from "./point-terms.js";
import { regimesFigure } from "./regimes-figure.js";
import { LABELS, type QuantileLevelStatistics, type QuantileStatistics } from "./statistics.js";

// The fit passes through a few rows, up to the single precision of its data. Those are not hits.
const ON_THE_LINE = 1e-6;
// The slowest parameters show any trouble first, and a trace of each would swell the saved fit.
const TRACED = 3;

/** One level's rule, with the estimates and the inference behind it where the model has them. */
export type LevelResult = { readonly rule: LevelRule; readonly level?: Level; readonly inference?: Inference };

export interface Results {
  readonly context: FitContext;
  readonly data: Series;
  readonly rule: Rule;
  readonly levels: readonly LevelResult[];
  readonly fitted: Forecasts;
}

function comparisonTable(rule: LevelRule, { benchmarks }: Inference, pinball: number): Table {
  const own = { model: "this model", delay: NaN, threshold: NaN, ...rule.split, pinball };
  return {
    id: "comparison",
    title: "Beside exact quantile regressions",
    note: "On the fitted rows, where the benchmarks minimise this very loss and the model a weighted one. A backtest compares them fairly.",
    columns: ["model", "delay", "threshold", "pinball loss"],
    rows: [...benchmarks, own].map((row) => [row.model, row.delay, row.threshold, row.pinball]),
  };
}

function traceFigure({ draws, summaries }: Joint): Report["figures"][number] {
  const slowest = summaries.toSorted((a, b) => a.essBulk - b.essBulk).slice(0, TRACED);
  const [traces] = chainFigures(draws.filter(({ name }) => slowest.some((summary) => summary.name === name)));
  return { ...traces, title: "Chains of the slowest parameters" };
}

function levelReport(results: Results, index: number): Report {
  const { context, levels, fitted } = results;
  const { rule, level, inference } = levels[index];
  const { tau } = rule;
  const joint = level?.joint;
  const { structure, units } = context.design;
  const residuals = fitted.actual.map((value, t) => value - fitted.quantiles[index][t]);
  const hits = residuals.map((value) => Number(value < -ON_THE_LINE * units.y.spread));
  const { calm, turbulent, isUneven } = hitsByScale(
    tau,
    (level?.scales ?? context.firstStep?.volatility) as Float64Array,
    hits,
  );
  const statistics = {
    tau,
    delay: rule.split?.delay ?? NaN,
    threshold: rule.split?.threshold ?? NaN,
    delayProbability: rule.split && joint ? Math.max(...joint.delays) : NaN,
    lowShare: rule.split && level ? level.regimes[0].rows.length / hits.length : NaN,
    hitRate: mean(hits),
    calmHitRate: calm,
    turbulentHitRate: turbulent,
    pinball: mean(residuals.map((value) => checkLoss(value, tau))),
    thresholdEvidence: inference?.evidence.threshold ?? NaN,
    scaleThresholdEvidence: inference?.evidence.scaleThreshold ?? NaN,
    garchEvidence: inference?.evidence.garch ?? NaN,
    observations: hits.length,
    ...joint?.convergence,
  } satisfies QuantileLevelStatistics;
  const diagnostics = [
    ...(level ? levelDiagnostics(context, level) : shortWindowDiagnostics(tau, hits.length)),
    ...when(
      isUneven && !context.firstStep,
      "warning",
      "uneven-hits",
      `The hit rate is ${calm.toFixed(3)} in calm periods and ${turbulent.toFixed(3)} in turbulent ones: this form's quantile does not follow volatility.`,
      'Use `form: "scaled"` for coefficients that allow for it, and the combined form for value at risk.',
    ),
    ...(inference ? evidenceDiagnostics(inference.evidence) : []),
  ];
  const split =
    rule.split &&
    `The low regime holds where "${structure.thresholdVariable}" at lag ${rule.split.delay} is at most ${rule.split.threshold.toPrecision(4)}.`;
  const brief = {
    name: levelName(tau),
    summary: split ?? "One regime.",
    terms:
      context.settings.form === "combined" && context.settings.detail === "full"
        ? combinedTerms(results.rule, rule)
        : [],
    statistics,
    labels: Object.fromEntries(
      Object.entries(LABELS).filter(([key]) => !Number.isNaN(statistics[key as keyof typeof LABELS] ?? NaN)),
    ),
    diagnostics,
    tables: [],
    figures: [],
  };
  if (!inference || !joint) return brief;
  const note =
    "The joint posterior over all delays, before the refit and the sandwich. Its intervals are not calibrated.";
  return {
    ...brief,
    terms: [...inference.terms, ...firstStepTerms(context)],
    tables: [comparisonTable(rule, inference, statistics.pinball), { ...drawsTable(joint.summaries), note }],
    figures: [
      ...(rule.split ? [switchFigure(joint, columnLabel(results.data, structure.thresholdVariable as string))] : []),
      traceFigure(joint),
    ],
  };
}

function sharedDiagnostics({ context, data, rule, fitted }: Results): Diagnostic[] {
  const { exogenous, thresholdVariable, allowLevels } = context.settings;
  const outside = [...new Set([...exogenous, ...(thresholdVariable === undefined ? [] : [thresholdVariable])])];
  const priceLike = allowLevels
    ? []
    : outside.filter((name) => data.names.includes(name) && looksLikePrices(columnOf(data, name)));
  const raw = rawTails(rule, data).quantiles;
  const crossed = fitted.dates.filter((_, t) => raw.some((level, i) => level[t] !== fitted.quantiles[i][t])).length;
  return [
    ...context.design.notes,
    ...(context.firstStep?.diagnostics ?? []),
    ...(context.settings.form === "scaled" ? outlierDiagnostics(context.design, data) : []),
    ...when(
      priceLike.length > 0,
      "warning",
      "price-like-regressor",
      `${quoted(priceLike)} looks like prices: always positive and very persistent.`,
      "Take returns first, with `prices: true` or, in a program, logReturns. If you mean to use levels, give `allowLevels: true`.",
    ),
    ...when(
      crossed > 0,
      "note",
      "crossing",
      `The levels' own equations cross in ${crossed} of ${fitted.dates.length} periods.`,
      "Fitted values and forecasts are sorted, so they do not.",
    ),
  ];
}

export function reportOf(results: Results): ReportDraft {
  const { context, data, rule, levels, fitted } = results;
  const { settings, design } = context;
  const { response, thresholdVariable } = design.structure;
  const label = columnLabel(data, response);
  const switchesOn = settings.regimes > 1 ? columnLabel(data, thresholdVariable as string) : undefined;
  const model = { response: label, switchesOn, regimes: regimeNames(settings.regimes) };
  const parts = levels
    .map((_, index) => levelReport(results, index))
    .map((part) => ({ ...part, answer: levelsVerdict([part], model) }));
  const names = ownNames(context);
  const draw = (): Report["figures"] => [
    ...(switchesOn ? [regimesFigure(rule, data, fitted)] : []),
    fanFigure(fitted, label),
    ...(names.length > 0 && hasIntervals(settings)
      ? [coefficientFigure(parts, regimeNames(settings.regimes), names)]
      : []),
    ...hitFigures(fitted, label),
  ];
  const figures = settings.detail === "full" ? draw() : [];
  return {
    name: `Quantiles of ${response}`,
    summary:
      `The ${settings.form} form with ${settings.regimes > 1 ? "two regimes" : "one regime"}, fitted to ${label} ` +
      `from ${rowLabel(data, design.structure.firstRow)} to ${rowLabel(data, rowCount(data) - 1)}.`,
    answer: quantileAnswer(parts, model, figures[0]?.id),
    statistics: { observations: design.y.length } satisfies QuantileStatistics,
    labels: {},
    diagnostics: sharedDiagnostics(results),
    figures,
    parts,
  };
}
