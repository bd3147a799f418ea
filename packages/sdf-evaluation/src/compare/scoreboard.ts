import type { AssetPanel, Diagnostic, Figure, Key, Table } from "@eigenprice/core";
import { z } from "zod";
import { meanAndDeviation } from "../measures/portfolio.js";
import { largestOnly, netReturns } from "../measures/trading.js";
import type { Months } from "../panel.js";
import { CUMULATIVE, cumulative, type Holdings, type Section } from "../report/section.js";
import type { SdfModelStatistics } from "../statistics.js";
import { blockLength, sharpeInterval, sideOf, type Interval } from "./bootstrap.js";

export const scoreboardShape = {
  costs: z
    .number()
    .min(0)
    .max(0.1)
    .default(0.001)
    .describe("The cost of a trade as a share of its value: 0.001 is 10 basis points"),
  largest: z
    .int()
    .min(1)
    .optional()
    .describe("How many of each month's largest assets by `size` are also scored alone. Default: a fifth"),
};
export type ScoringOptions = z.output<z.ZodObject<typeof scoreboardShape>>;

/** One way of counting a model's returns, with a value for each month of the panel. */
export type ReturnSeries = {
  readonly statistic: keyof SdfModelStatistics;
  readonly label: string;
  readonly returns: Float64Array;
};

/** `series` has the gross returns first, and then the net. */
export type ScoredModel = { readonly name: string; readonly series: readonly ReturnSeries[] };

export function returnSeriesOf(
  panel: AssetPanel,
  { weights, factor }: Holdings,
  { costs, largest }: ScoringOptions,
): ReturnSeries[] {
  const net = `net of ${Number((1e4 * costs).toPrecision(6))} bp`;
  const series: ReturnSeries[] = [
    { statistic: "testSharpe", label: "gross", returns: factor },
    { statistic: "testNetSharpe", label: net, returns: netReturns(panel, weights, costs) },
  ];
  if (!panel.sizes) return series;
  const large = largestOnly(panel, panel.sizes, weights, largest);
  const label = `largest ${largest ?? "fifth"}`;
  return [
    ...series,
    { statistic: "testLargestSharpe", label, returns: netReturns(panel, large, 0) },
    { statistic: "testLargestNetSharpe", label: `${label}, ${net}`, returns: netReturns(panel, large, costs) },
  ];
}

type Pair = Interval & { readonly first: string; readonly second: string; readonly returnsLabel: string };

const isTie = (interval: Interval): boolean => sideOf(interval) === 0;

function pairsTable(pairs: readonly Pair[], months: number): Table {
  return {
    id: "differences",
    title: "Differences in test Sharpe ratios",
    note: `Each 95% interval stands alone, so among many pairs of equal models one in twenty will seem to differ. The bootstrap draws blocks of ${blockLength(months)} months.`,
    columns: ["Model", "Less", "Returns", "Difference", "Lower", "Upper", "Better"],
    rows: pairs.map((pair) => {
      const { first, second, returnsLabel, estimate, lower, upper } = pair;
      return [
        first,
        second,
        returnsLabel,
        estimate,
        lower,
        upper,
        isTie(pair) ? "cannot tell" : estimate > 0 ? first : second,
      ];
    }),
  };
}

// More pairs than this are counted, and the table of differences has them all.
const MOST_PAIRS = 2;

/** Undefined where every pair is told apart. */
function tiesIn(pairs: readonly Pair[]): string | undefined {
  const ties = pairs.filter(isTie);
  if (ties.length === 0) return undefined;
  if (ties.length === pairs.length && ties.length > 1) return "any two of these models apart";
  if (ties.length > MOST_PAIRS) return `${ties.length} of the ${pairs.length} pairs of models apart`;
  return ties.map(({ first, second }) => `${second} from ${first}`).join(", or ");
}

// A warning, so that it stays with the table wherever that is pasted.
function tieWarning(pairs: readonly Pair[], series: readonly ReturnSeries[]): Diagnostic[] {
  const [gross, net] = series.map(({ label }) => tiesIn(pairs.filter(({ returnsLabel }) => returnsLabel === label)));
  if (!gross && !net) return [];
  const message = `By the Sharpe ratio${gross ? "" : " after costs"}, the test months cannot tell ${gross ?? net}.`;
  return [{ code: "indistinguishable", severity: "warning", message, remedy: "Do not rank them on these data." }];
}

// Any common volatility makes the lines comparable. The caption quotes this one.
const SHOWN_VOLATILITY = 0.1;

function cumulativeFigure(
  models: readonly ScoredModel[],
  { dates, periodsPerYear }: AssetPanel,
  { from, to }: Months,
): Figure {
  const x = dates.slice(from, to);
  return {
    id: "scoreboard",
    title: "The models together",
    caption:
      "Excess returns in the test months, summed. Each is scaled afterwards to a volatility of 10% a year, so a steeper line is a higher Sharpe ratio.",
    plots: models[0].series.map(({ label }, b) => ({
      title: label[0].toUpperCase() + label.slice(1),
      x: { label: "", scale: "time" },
      y: CUMULATIVE,
      layers: models.map(({ name, series }) => {
        const returns = series[b].returns.subarray(from, to);
        const scale = SHOWN_VOLATILITY / (meanAndDeviation(returns)[1] * Math.sqrt(periodsPerYear));
        return { mark: "line", name, x, y: cumulative(returns.map((value) => scale * value)) };
      }),
    })),
  };
}

/** Each model's Sharpe ratios and their differences from the first model's, and for the whole, every pair's. */
export function scoreboard(
  key: Key,
  models: readonly ScoredModel[],
  panel: AssetPanel,
  test: Months,
): { whole: Section; parts: Section[] } {
  const inTest = ({ returns }: ReturnSeries): Float64Array => returns.subarray(test.from, test.to);
  const isKnown = ({ estimate }: Interval): boolean => Number.isFinite(estimate);
  const pairs = models[0].series
    .flatMap(({ label: returnsLabel }, b) =>
      models.flatMap((earlier, m) =>
        models.slice(m + 1).map(({ name, series }): Pair => {
          const interval = sharpeInterval(key, inTest(series[b]), inTest(earlier.series[b]));
          return { first: name, second: earlier.name, returnsLabel, ...interval };
        }),
      ),
    )
    .filter(isKnown);
  const parts = models.map(({ name, series }): Section => {
    const group = "Test Sharpe ratio a period";
    const own = series.map((each) => ({ name: each.label, group, ...sharpeInterval(key, inTest(each)) }));
    const gaps = pairs
      .filter(({ first, second }) => first === name && second === models[0].name)
      .map(({ second, returnsLabel, estimate, standardError, lower, upper }) => ({
        name: `${returnsLabel}, minus ${second}`,
        group,
        estimate,
        standardError,
        lower,
        upper,
      }));
    const statistics = Object.fromEntries(series.map(({ statistic }, b) => [statistic, own[b].estimate]));
    const testAnnualNetSharpe = own[1].estimate * Math.sqrt(panel.periodsPerYear);
    return {
      terms: [...own.filter(isKnown), ...gaps],
      statistics: { ...statistics, testAnnualNetSharpe },
      // The gross figure is among the model's own statistics. Its label here puts the two under the monthly ones.
      labels: {
        testAnnualSharpe: "Sharpe ratio a year: test",
        testAnnualNetSharpe: `Sharpe ratio a year, ${own[1].name}: test`,
      },
    };
  });
  const months = inTest(models[0].series[0]).filter(Number.isFinite).length;
  const whole = {
    diagnostics: tieWarning(pairs, models[0].series),
    tables: pairs.length > 0 ? [pairsTable(pairs, months)] : [],
    figures: [cumulativeFigure(models, panel, test)],
  };
  return { whole, parts };
}
