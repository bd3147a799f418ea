import type { AssetPanel, MonthlyColumns } from "@eigenprice/core";
import { sortedPortfolios } from "../measures/sorts.js";
import { independentColumns } from "../moments.js";
import { yieldToEventLoop, knownCounts } from "../panel.js";
import { crossMeans } from "./factor-tests.js";

/** A fixed set of assets, with a return in each of the panel's months or NaN. */
export type TestAssets = { readonly description: string; readonly returns: readonly Float64Array[] };

// Inverting the assets' covariance takes several months for each of them.
const MONTHS_AN_ASSET = 3;

/** The series over the months, from `from` on, in which all of them are known. */
export function commonMonths(series: readonly Float64Array[], from = 0): Float64Array[] {
  const known = series[0].map((_, t) => Number(t >= from && series.every((each) => Number.isFinite(each[t]))));
  return series.map((each) => each.filter((_, t) => known[t]));
}

function ownAssets({ ids, dates, offsets, idOfRow, returns }: AssetPanel): Float64Array[] {
  const series = ids.map(() => new Float64Array(dates.length).fill(NaN));
  for (const t of dates.keys())
    for (let row = offsets[t]; row < offsets[t + 1]; row++) series[idOfRow[row]][t] = returns[row];
  return series;
}

async function extremes(panel: AssetPanel): Promise<Float64Array[][]> {
  const { names, characteristics, dates, returns } = panel;
  const pairs: Float64Array[][] = [];
  for (const k of names.keys()) {
    await yieldToEventLoop();
    const keyOf = (row: number): number => characteristics[row * names.length + k];
    // Only the portfolios' returns are read, so any column will do for the loadings.
    const [sorted] = sortedPortfolios({ ...panel, sizes: null }, keyOf, returns, { from: 0, to: dates.length });
    pairs.push([sorted.returns[0], sorted.returns[sorted.returns.length - 1]]);
  }
  return pairs;
}

/**
 * Test assets for the months from each of `starts` on: those `given`, or the panel's own where they are few and always
 * there, or else sorted portfolios. Undefined where they are too many.
 */
export async function testAssets(
  panel: AssetPanel,
  starts: readonly number[],
  given?: MonthlyColumns,
): Promise<(TestAssets | undefined)[]> {
  const counts = knownCounts(panel);
  const isBalanced = counts.every((count) => count === 0 || count === panel.ids.length);
  let pairs: Float64Array[][] | undefined;
  async function from(start: number): Promise<TestAssets | undefined> {
    const most = counts.subarray(start).filter(Boolean).length / MONTHS_AN_ASSET;
    const chosen = (what: string, all: readonly Float64Array[]): TestAssets | undefined => {
      const returns = independentColumns(crossMeans(commonMonths(all, start))).map((i) => all[i]);
      return returns.length > 0 ? { description: `${returns.length} ${what}`, returns } : undefined;
    };
    if (given) {
      const months = commonMonths(given.columns, start)[0].length;
      return given.columns.length <= months / MONTHS_AN_ASSET
        ? chosen("of the given assets", given.columns)
        : undefined;
    }
    if (isBalanced && panel.ids.length <= most) return chosen("of the panel's own assets", ownAssets(panel));
    if (panel.names.length > most) return undefined;
    pairs ??= await extremes(panel);
    if (2 * pairs.length <= most) return chosen("lowest and highest deciles of the characteristics", pairs.flat());
    const spreads = pairs.map(([low, high]) => high.map((value, t) => value - low[t]));
    return chosen("spreads between the characteristics' extreme deciles", spreads);
  }
  const sets: (TestAssets | undefined)[] = [];
  for (const start of starts) sets.push(await from(start));
  return sets;
}
