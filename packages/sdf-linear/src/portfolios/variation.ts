import { InputError } from "@eigenprice/core";
import { standardDeviation } from "@eigenprice/numerics";
import { firstPeriods, marketRegressions, type ExcessReturns } from "./hedge.js";

// The market with the risk-free rate added keeps less of its volatility after hedging, and the largest stocks keep more.
const LEAST_LEFT = 0.08;
// A column that is filled with zeros before it starts would seem far calmer than it is, and be scaled up.
const MOST_REPEATS = { periods: 12, share: 0.1 };

function longestRepeat(returns: Float64Array): { from: number; length: number } {
  let longest = { from: 0, length: 0 };
  let from = 0;
  returns.forEach((value, t) => {
    if (value !== returns[from]) from = t;
    if (t + 1 - from > longest.length) longest = { from, length: t + 1 - from };
  });
  return longest;
}

/** Refuses a column that stands still, as written. `training` is the number of periods in the first fit. */
export function checkMovement(
  { dates, names, columns }: { dates: readonly string[]; names: readonly string[]; columns: readonly Float64Array[] },
  training: number,
): void {
  columns.forEach((column, k) => {
    const { from, length } = longestRepeat(column);
    if (length < Math.max(MOST_REPEATS.periods, MOST_REPEATS.share * training)) return;
    throw new InputError(
      "constant-column",
      `"${names[k]}" is ${column[from]} in all ${length} periods from ${dates[from]} to ${dates[from + length - 1]}.`,
      "Empty the cells that hold no return, leave the column out of `columns`, or choose the periods with `from` and `to`.",
    );
  });
}

/** Refuses a portfolio that is the market again, since scaling would blow up the little that hedging leaves. */
export function checkUnlikeMarket(returns: ExcessReturns, names: readonly string[], training: number): void {
  const early = firstPeriods(returns, training);
  const copy = marketRegressions(early).findIndex(
    ({ rest }, k) => standardDeviation(rest) < LEAST_LEFT * standardDeviation(early.portfolios[k]),
  );
  if (copy < 0) return;
  throw new InputError(
    "market-again",
    `"${names[copy]}" is so like the market that next to nothing is left of it after hedging.`,
    "List the other portfolios in `columns`.",
  );
}
