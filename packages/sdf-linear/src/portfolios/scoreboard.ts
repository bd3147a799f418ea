import type { Key } from "@eigenprice/core";
import { correlation, timePlot } from "@eigenprice/core/internal";
import { standardDeviation } from "@eigenprice/numerics";
import { sharpeInterval, type Section } from "@eigenprice/sdf-evaluation";
import { CUMULATIVE, cumulative } from "@eigenprice/sdf-evaluation/internal";
import type { PortfolioReturns } from "./returns.js";

/** A model or a rival, with its return in each test period. */
export type Entrant = { readonly label: string; readonly name: string; readonly returns: Float64Array };

// The figure's lines are all scaled to this annual volatility, so that their slopes compare as Sharpe ratios do.
const PLOTTED_VOLATILITY = 0.1;

/** The out-of-sample comparison, and a section for each of the first `models` entrants. The others are rivals. */
export function scoreboard(
  key: Key,
  entrants: readonly Entrant[],
  models: number,
  { dates: all, periodsPerYear, returns, schedule }: PortfolioReturns,
): { whole: Section; parts: Section[] } {
  const dates = all.slice(schedule.starts[0]);
  const market = returns.market?.subarray(schedule.starts[0]);
  const perYear = Math.sqrt(periodsPerYear);
  function annualSharpe(own: Entrant, rival?: Entrant): [estimate: number, lower: number, upper: number] {
    const { estimate, lower, upper } = sharpeInterval(key, own.returns, rival?.returns);
    return [perYear * estimate, perYear * lower, perYear * upper];
  }
  const sharpes = entrants.map((each) => annualSharpe(each));
  const correlations = entrants.map((each) => (market ? correlation(each.returns, market) : NaN));
  const refits = `Each was refitted every ${schedule.refitEvery} periods to all earlier ones, with its hedge and settings.`;
  const table = {
    id: "scoreboard",
    title: `Out of sample, from ${dates[0]} to ${dates.at(-1)}`,
    note: `${refits} Sharpe ratios are annual and before costs, with 95% intervals from a block bootstrap. Differences are from ${entrants[0].name}.`,
    columns: [
      "Model",
      ...["Sharpe ratio", "Lower", "Upper"],
      ...["Difference", "Difference, lower", "Difference, upper"],
      "Correlation with the market",
    ],
    rows: entrants.map((each, m) => {
      const difference = m > 0 ? annualSharpe(each, entrants[0]) : [NaN, NaN, NaN];
      return [each.name, ...sharpes[m], ...difference, correlations[m]];
    }),
  };
  const lines = entrants.map(({ name, returns: own }) => {
    const scale = PLOTTED_VOLATILITY / (perYear * standardDeviation(own));
    return { name, values: cumulative(own.map((value) => scale * value)) };
  });
  const figure = {
    id: "test-returns",
    title: "Returns out of sample",
    caption: `Each line is scaled afterwards to a volatility of ${100 * PLOTTED_VOLATILITY}% a year.`,
    plots: [timePlot({ dates }, "", CUMULATIVE, lines)],
  };
  const parts = entrants.slice(0, models).map((_, m) => {
    const [estimate, lower, upper] = sharpes[m];
    return {
      statistics: {
        testSharpe: estimate / perYear,
        testAnnualSharpe: estimate,
        testAnnualSharpeLower: lower,
        testAnnualSharpeUpper: upper,
      },
      labels: {
        testAnnualSharpe: "Annual Sharpe ratio, out of sample",
        testAnnualSharpeLower: "Its 95% interval, from",
        testAnnualSharpeUpper: "Its 95% interval, to",
      },
    };
  });
  return { whole: { tables: [table], figures: [figure] }, parts };
}
