import { verdictOf, type Answer, type Figure, type Report, type Table, type Verdict } from "@eigenprice/core";
import { someOf } from "@eigenprice/core/internal";
import { inTail, SIZE } from "../backtest/judgement.js";
import type { BacktestLevelStatistics } from "../scoring/level-statistics.js";
import { counted, decimalsFor, levelLabel } from "../wording.js";
import type { Outcome, Span } from "./series-set.js";
import { byModel, modelOf } from "./series-table.js";

/** One series' result: each model's entries, a level each, and the first model's status. */
type Result = { name: string; until: string; models: Report[][]; status: Verdict["status"] };

/** How one kind of result is shown. */
type View = {
  readonly title: string;
  readonly note: string;
  /** The headings of one level's cells. */
  headings(level: string): string[];
  cells(statistics: Report["statistics"]): number[];
  decimals(typical: Report["statistics"]): number[];
  /** What the figure draws and the series are ordered by. */
  readonly measure: string;
  readonly unit?: string;
  /** The size that right forecasts have. */
  readonly target?: number;
  size(statistics: Report["statistics"]): number;
};

// With the verdict and some warnings, so many rows fill a screen.
const MOST_ROWS = 20;
const WORST_FIRST: readonly Verdict["status"][] = ["fail", "caution", "pass"];

const breachesIn = (statistics: Report["statistics"]): number[] => inTail(statistics as BacktestLevelStatistics);

function backtestsView(period: string): View {
  return {
    title: `Each series' backtest of forecasts ${period}`,
    note: "A breach is an outcome beyond its forecast. Each verdict is at 5%, allowing for that series' tests.",
    headings: (level) => [`Breaches at ${level}`, "Expected"],
    cells: breachesIn,
    decimals: () => [0, 1],
    measure: "breaches over those expected",
    size: (statistics) => breachesIn(statistics).reduce((count, expected) => count / expected),
    target: 1,
  };
}

function forecastsView(period: string, isReturn: boolean, unit: string): View {
  const [own, beyond] = isReturn ? ["valueAtRisk", "expectedShortfall"] : ["quantile", "shortfall"];
  return {
    title: `Each series' ${isReturn ? "losses" : "quantiles"} ${period}, in ${unit}`,
    note: isReturn ? "VaR is the value at risk, and ES the expected shortfall." : "",
    headings: (level) => (isReturn ? [`VaR ${level}`, `ES ${level}`] : [level, "Mean beyond"]),
    cells: (statistics) => [statistics[own], statistics[beyond] ?? NaN],
    decimals: (statistics) => new Array<number>(2).fill(decimalsFor([statistics[own]])),
    measure: isReturn ? "value at risk" : "quantile",
    unit,
    size: (statistics) => statistics[own],
  };
}

const worstOf = (entries: readonly Report[]): Verdict["status"] =>
  WORST_FIRST.find((status) => entries.some((entry) => verdictOf(entry).status === status)) ?? "caution";

const namesWith = (results: readonly Result[], status: Verdict["status"]): string[] =>
  results.filter((result) => result.status === status).map(({ name }) => name);

function backtestsVerdict(results: readonly Result[]): Verdict {
  const [failed, doubted, passed] = WORST_FIRST.map((status) => namesWith(results, status));
  const count = `The backtest passes for ${passed.length} of ${results.length} series`;
  const care = doubted.length > 0 ? ` It is too short or has warnings for ${someOf(doubted)}.` : "";
  if (failed.length === 0) return { status: care ? "caution" : "pass", text: `${count}.${care}` };
  const text = `${count}, and fails for ${someOf(failed)}.`;
  const isChance = failed.length <= SIZE * results.length;
  if (!isChance) return { status: "fail", text: text + care };
  return { status: "caution", text: `${text} By chance alone up to one in twenty would fail.${care}` };
}

function forecastsVerdict(results: readonly Result[], view: View, level: string, period: string): Verdict {
  const [failed, doubted] = WORST_FIRST.map((status) => namesWith(results, status));
  const sizes = results.map(({ models }) => view.size(models[0][0].statistics));
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)].map(
    (size) => `${size.toFixed(decimalsFor(sizes))} for "${results[sizes.indexOf(size)].name}"`,
  );
  const range = results.length > 1 ? `runs from ${least} to ${most}` : `is ${most}`;
  const text = `At ${level}, the ${view.measure} ${period} ${range}, in ${view.unit}.`;
  if (failed.length > 0) return { status: "fail", text: `${text} Do not rely on the fit of ${someOf(failed)}.` };
  if (doubted.length === 0) return { status: "pass", text };
  const [first] = results.filter(({ status }) => status === "caution");
  const why = `Forecast "${first.name}" alone to read why.`;
  return { status: "caution", text: `${text} Use those of ${someOf(doubted)} with care. ${why}` };
}

function answerTable(listed: readonly Result[], count: number, view: View, levels: readonly string[]): Table {
  const named = <T>(cell: T): T[] => (listed[0].models.length > 1 ? [cell] : []);
  const cellsOf = (entries: readonly Report[]): number[] => entries.flatMap(({ statistics }) => view.cells(statistics));
  const decimals = view.decimals(listed[0].models[0][0].statistics);
  const cut = `These are the ${listed.length} of ${count} series that most need a look, and series.csv has them all.`;
  return {
    id: "each-series",
    title: view.title,
    note: [view.note, listed.length < count && cut].filter(Boolean).join(" "),
    columns: ["Series", ...named("Model"), "Data to", ...levels.flatMap((level) => view.headings(level)), "Verdict"],
    decimals: [null, ...named(null), null, ...levels.flatMap(() => decimals), null],
    rows: listed.flatMap(({ name, until, models }) =>
      models.map((entries) => [name, ...named(modelOf(entries)), until, ...cellsOf(entries), worstOf(entries)]),
    ),
  };
}

function seriesFigure(listed: readonly Result[], view: View, level: string): Figure {
  const x = listed.map(({ name }) => name);
  const y = listed.map(({ models }) => view.size(models[0][0].statistics));
  const right = view.target ? [{ mark: "rule", axis: "y", value: view.target } as const] : [];
  const plot = {
    x: { label: "series", scale: "category" },
    y: { label: view.unit ? `${view.measure} in ${view.unit}` : view.measure },
  } as const;
  return {
    id: "each-series",
    title: `${view.title}, at ${level}`,
    caption: `The first model's result for each series of the table.${right.length > 0 ? " Right forecasts are near 1." : ""}`,
    plots: [{ ...plot, layers: [{ mark: "bar", x, y }, ...right] }],
  };
}

/** All in the data's order if they fit, and otherwise the worst verdicts and then the largest results. */
function toList(results: readonly Result[], view: View): readonly Result[] {
  const most = Math.ceil(MOST_ROWS / results[0].models.length);
  if (results.length <= most) return results;
  const rank = ({ status }: Result): number => WORST_FIRST.indexOf(status);
  const size = ({ models }: Result): number => view.size(models[0][0].statistics);
  return results.toSorted((a, b) => rank(a) - rank(b) || size(b) - size(a)).slice(0, most);
}

/** Each series is judged by its first model. There is no answer for results that are not by level. */
export function manyAnswer(
  outcomes: readonly Outcome[],
  { horizon = 1, stress }: Span,
): { answer?: Answer; figures?: Figure[] } {
  const results = outcomes.flatMap(({ name, until = "", report }): Result[] => {
    const models = report && byModel(report);
    return models ? [{ name, until, models, status: worstOf(models[0]) }] : [];
  });
  const [typical] = results[0].models;
  const { statistics } = typical[0];
  const isBacktest = "hits" in statistics;
  if (!isBacktest && !("quantile" in statistics)) return {};
  const fitted = outcomes.filter(({ report }) => report);
  const isReturn = fitted.some((outcome) => outcome.isReturn);
  const unit = (fitted.every((outcome) => outcome.unit === fitted[0].unit) && fitted[0].unit) || "the data's units";
  const period = `over ${counted(horizon, "period")}${stress ? " of the stressed market" : ""}`;
  const view = isBacktest ? backtestsView(period) : forecastsView(period, isReturn, unit);
  const levels = typical.map((entry) => levelLabel(entry.statistics.tau, isReturn));
  const { status, text } = isBacktest ? backtestsVerdict(results) : forecastsVerdict(results, view, levels[0], period);
  const missing = outcomes.filter(({ report }) => !report).map(({ name }) => name);
  const listed = toList(results, view);
  const figure = seriesFigure(listed, view, levels[0]);
  const answer = {
    status: missing.length > 0 && status === "pass" ? "caution" : status,
    text: missing.length > 0 ? `${text} There is no result for ${someOf(missing)}.` : text,
    tables: [answerTable(listed, results.length, view, levels)],
    figure: figure.id,
  };
  return { answer, figures: [figure] };
}
