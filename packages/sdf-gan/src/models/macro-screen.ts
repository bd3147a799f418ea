import type { AssetPanel, SdfSample } from "@eigenprice/core";
import { someOf } from "@eigenprice/core/internal";
import { normalQuantile } from "@eigenprice/numerics";
import { centred } from "@eigenprice/numerics/internal";
import { sharpeRatio } from "@eigenprice/sdf-evaluation";
import { fitMacroScaling, meanAndDeviation, scaleMacro, type MacroScaling } from "@eigenprice/sdf-evaluation/internal";

/** Of the tests that macro series must pass. */
export const TEST_SIZE = 0.05;

/** A persistent predictor, such as a spread, can pass for a unit root. So each series that is differenced is screened as it stands too. */
export function withLevels({ panel, trainMonths }: SdfSample, macro: MacroScaling): MacroScaling {
  const differenced = new Set(macro.series.filter(({ form }) => form === "differenced").map(({ column }) => column));
  const levels = fitMacroScaling({ ...panel, macro: { ...panel.macro, stationary: true } }, trainMonths);
  return { ...macro, series: [...macro.series, ...levels.series.filter(({ column }) => differenced.has(column))] };
}

export function namesOf(panel: AssetPanel, { series }: MacroScaling): string {
  return someOf([...new Set(series.map(({ column }) => panel.macro.names[column]))]);
}

export function scaledColumns(panel: AssetPanel, macro: MacroScaling): Float64Array[] {
  const scaled = scaleMacro(panel, macro);
  return macro.series.map((_, k) => Float64Array.from(panel.dates, (_, t) => scaled[t * macro.series.length + k]));
}

/** The least-squares slope of centred returns on a series, over the months that have one, and what it leaves of them. */
export function regressOn(series: Float64Array, surprises: Float64Array): { slope: number; rest: Float64Array } {
  const known = centred(surprises.map((surprise, t) => (Number.isNaN(surprise) ? NaN : series[t])));
  const slope = meanAndDeviation(known.map((value, t) => value * surprises[t]))[0] / meanAndDeviation(known)[1] ** 2;
  return { slope, rest: surprises.map((surprise, t) => surprise - slope * known[t]) };
}

/**
 * The series that foretell any of some portfolios' returns in the training months, allowing for the number of tests. Each
 * must explain what the stronger ones leave, since a slow cycle in returns is correlated by chance with many slow series.
 */
export function screened(
  { panel, trainMonths }: SdfSample,
  macro: MacroScaling,
  portfolios: readonly Float64Array[],
): MacroScaling["series"] {
  const columns = scaledColumns(panel, macro);
  const critical = -normalQuantile(TEST_SIZE / (2 * Math.max(1, columns.length) * portfolios.length));
  function strength(series: Float64Array, surprises: Float64Array): number {
    const timed = surprises.map((surprise, t) => surprise * series[t]).filter(Number.isFinite);
    return Math.abs(sharpeRatio(timed)) * Math.sqrt(timed.length) || 0;
  }
  const chosen: number[] = [];
  let left = portfolios.map((returns) => centred(returns.slice(0, trainMonths)));
  for (;;) {
    const strengths = columns.map((series, k) =>
      chosen.includes(k) ? 0 : Math.max(...left.map((each) => strength(series, each))),
    );
    const best = strengths.indexOf(Math.max(...strengths));
    if (!(strengths[best] > critical)) return chosen.map((k) => macro.series[k]);
    chosen.push(best);
    left = left.map((each) => regressOn(columns[best], each).rest);
  }
}
