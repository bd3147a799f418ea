// The answer of `sdf`: a verdict and a row for each model.
import type { Answer, AssetPanel, Diagnostic, Figure, Key, Report, Table } from "@eigenprice/core";
import { returnSeriesOf, type ReturnSeries, type ScoredModel, type ScoringOptions } from "../compare/scoreboard.js";
import { standingOf, type Contender, type Standing } from "../compare/standing.js";
import { sharpeRatio } from "../measures/portfolio.js";
import type { Months } from "../panel.js";
import type { Splits } from "../prepare/splits.js";
import { holdingsOf } from "../report/evaluate.js";
import { leadsFigure } from "./figure.js";
import { judge, judgeBenchmark } from "./verdict.js";

export type ComparedModel = ScoredModel & { readonly report: Report; readonly isMarket?: boolean };

type Comparison = ScoringOptions & {
  readonly panel: AssetPanel;
  readonly splits: Splits;
  /** Those that apply to every model. */
  readonly diagnostics: readonly Diagnostic[];
  readonly refitEvery?: number;
  readonly final: boolean;
};

type Market = ScoredModel & { readonly heading: string };
type Row = { readonly heading: string; readonly standing: Standing; readonly series: readonly ReturnSeries[] };

/** The panel's own markets, which are scored whether or not they are among the models. */
function marketsOf(panel: AssetPanel, options: ScoringOptions): Market[] {
  const market = (kind: string, heading: string, weights: Float32Array): Market => ({
    name: `the ${kind}-weighted market`,
    heading,
    series: returnSeriesOf(panel, holdingsOf(panel, weights, weights), options),
  });
  const evenly = new Float32Array(panel.returns.length).fill(1);
  const bySize = panel.sizes?.map((size) => (size > 0 ? size : 0));
  return [market("equal", "Equal weights", evenly), ...(bySize ? [market("value", "Value weights", bySize)] : [])];
}

function contenderOf({ name, series }: ScoredModel, { from, to }: Months): Contender {
  const [gross, net] = series.map(({ returns }) => returns.subarray(from, to));
  return { name, gross, net: net.some(Number.isFinite) ? net : undefined };
}

function noteOf({ panel, splits, refitEvery, final }: Comparison, [, net, largest]: readonly ReturnSeries[]): string {
  const trainedTo = panel.dates[splits.train.to - 1].slice(0, 7);
  return [
    refitEvery ? `Models were refitted every ${refitEvery} test months.` : `Training ended in ${trainedTo}.`,
    final && "Predictions use a final fit, which is not scored here.",
    `"After costs" is ${net.label} a trade.`,
    largest && `"Largest" holds only the ${largest.label} by size.`,
    '"Hedged" has the market taken out. "Explained" is the share of squared returns that the loadings fit.',
    `A finding compares a model with ${largest ? "equal and value" : "equal"} weights, at 5%.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What a search chose, for a model that was asked for one. */
function choicesOf({ name, diagnostics }: Report): string[] {
  return diagnostics.filter(({ code }) => code === "search").map(({ message }) => `${name}: ${message}`);
}

function tableOf(rows: readonly (Row & { report?: Report; finding: string })[], comparison: Comparison): Table {
  const { panel, splits } = comparison;
  const { from, to } = splits.test;
  const perYear = Math.sqrt(panel.periodsPerYear);
  const [first, last] = [from, to - 1].map((t) => panel.dates[t].slice(0, 7));
  const figures = ["Sharpe", "± 95%", "After costs", ...(panel.sizes ? ["Largest"] : []), "Hedged", "Explained"];
  return {
    id: "out-of-sample",
    title: `Annual Sharpe ratios out of sample, ${first} to ${last}`,
    note: [noteOf(comparison, rows[0].series), ...rows.flatMap(({ report }) => (report ? choicesOf(report) : []))].join(
      " ",
    ),
    columns: ["Model", ...figures, "Finding"],
    decimals: [null, ...figures.map(() => 2), null],
    rows: rows.map(({ heading, standing: { sharpe, netSharpe }, series, report, finding }) => {
      const { testHedgedSharpe = NaN, testExplainedVariation = NaN } = report?.statistics ?? {};
      const largest = panel.sizes ? [perYear * sharpeRatio(series[2].returns.subarray(from, to))] : [];
      const own = [sharpe.estimate, sharpe.upper - sharpe.estimate, netSharpe, ...largest];
      return [heading, ...own, perYear * testHedgedSharpe, testExplainedVariation, finding];
    }),
  };
}

/** The whole's verdict is that of the first model that learns anything. */
export function comparisonAnswers(
  key: Key,
  models: readonly ComparedModel[],
  comparison: Comparison,
): { whole: Answer; parts: Answer[]; figures: Figure[] } {
  const { panel, splits } = comparison;
  const markets = marketsOf(panel, comparison);
  const learners = models.filter(({ isMarket }) => !isMarket);
  const inTest = (model: ScoredModel): Contender => contenderOf(model, splits.test);
  const standingAmong = (own: ScoredModel, benchmarks: ScoredModel[], rivals: ScoredModel[]): Standing =>
    standingOf(key, inTest(own), {
      benchmarks: benchmarks.map(inTest),
      rivals: rivals.filter((rival) => rival !== own).map(inTest),
      periodsPerYear: panel.periodsPerYear,
    });
  const judged = models.map((model) => {
    const standing = model.isMarket ? standingAmong(model, [], []) : standingAmong(model, markets, learners);
    const diagnostics = [...model.report.diagnostics, ...comparison.diagnostics];
    return {
      ...model,
      heading: model.name,
      standing,
      ...(model.isMarket ? judgeBenchmark : judge)(standing, diagnostics),
    };
  });
  const unlisted = markets
    .filter(({ heading }) => !models.some(({ name }) => name === heading))
    .map((market) => ({ ...market, standing: standingAmong(market, [], []), finding: "benchmark" }));
  const tested = judged.filter(({ isMarket }) => !isMarket);
  const figures = tested.length > 0 ? [leadsFigure(tested.map(({ standing }) => standing))] : [];
  const { status, text } = tested[0] ?? judged[0];
  const tables = [tableOf([...judged, ...unlisted], comparison)];
  return {
    whole: { status, text, tables, figure: figures[0]?.id ?? "scoreboard" },
    parts: judged.map((each) => ({ status: each.status, text: each.text, figure: "portfolio" })),
    figures,
  };
}
