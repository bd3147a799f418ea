import { dataNote, type Diagnostic } from "@eigenprice/core";
import { correlation, type PanelReturns } from "@eigenprice/core/internal";

// A table with more columns holds stocks, and one with fewer has too few pairs to judge by.
const ASSETS = { fewest: 4, most: 250 };
// Stocks and long-only portfolios hardly ever move against each other. About a third of the pairs of anomalies do.
const OPPOSED_SHARE = 0.1;
// In standard errors, so that unrelated returns seldom count as opposed.
const OPPOSED = -3;
const PARTNERS = 20;

/** Points to `portfolios` where many of the assets move against each other, as long-short portfolios do. */
export function longShortNotes({ dates, offsets, ids, idOfRow, returns }: PanelReturns): Diagnostic[] {
  if (ids.length < ASSETS.fewest || ids.length > ASSETS.most) return [];
  const columns = ids.map(() => new Float64Array(dates.length).fill(NaN));
  for (const t of dates.keys())
    for (let row = offsets[t]; row < offsets[t + 1]; row++) columns[idOfRow[row]][t] = returns[row];
  function areOpposed(first: Float64Array, second: Float64Array): boolean {
    const isKnown = (_: number, t: number): boolean => !Number.isNaN(first[t] + second[t]);
    const shared = first.filter(isKnown);
    return correlation(shared, second.filter(isKnown)) * Math.sqrt(shared.length) < OPPOSED;
  }
  // Each asset is paired with a spread of the others, since all pairs would take seconds.
  const stride = Math.ceil(ids.length / PARTNERS);
  const pairs = columns.flatMap((first, i) =>
    columns.filter((_, j) => j > i && (j - i) % stride === 0).map((second) => areOpposed(first, second)),
  );
  if (pairs.filter(Boolean).length < OPPOSED_SHARE * pairs.length) return [];
  const message =
    "These look like long-short portfolios, and are fitted on characteristics made from their past returns. To take them as the factors themselves, give `portfolios`.";
  return [
    dataNote("long-short", message, "Add `portfolios`, and `market` to hedge them. In a program, fit portfolioSdf."),
  ];
}
