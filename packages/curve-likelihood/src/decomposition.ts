import type { Decomposition, StateSpaceCurve } from "@eigenprice/core";
import { normalQuantile } from "@eigenprice/numerics";
import { along, beliefAt, type Accuracy } from "@eigenprice/numerics/internal";
import { expectedShortRates } from "./expected-short-rate.js";
import { filterCurve, type Filtering, type Member, type Yields } from "./member.js";
import { pooled } from "./weights.js";

const BAND_SCORE = normalQuantile(0.975);

/** One array a row, with one value a maturity. */
function premiaOf(model: StateSpaceCurve, { history, fitted }: Filtering, accuracy: Accuracy): Float64Array[] {
  const expected = expectedShortRates(model, accuracy);
  return fitted.map((values, row) =>
    Number.isNaN(values[0]) ? values : along(values, expected(beliefAt(history, row).mean), -1),
  );
}

/** The mean squared distance of the draws' premia from the estimate's. Each draw is filtered afresh. */
function premiumVariances({ model, draws }: Member, filtering: Filtering, yields: Yields): Float64Array[] {
  const central = premiaOf(model, filtering, "rough");
  const squares = central.map(({ length }) => new Float64Array(length));
  const counts = central.map(() => 0);
  for (const draw of draws()) {
    premiaOf(draw, filterCurve(draw, yields), "rough").forEach((premia, row) => {
      if (premia.includes(NaN)) return;
      counts[row]++;
      for (let j = 0; j < premia.length; j++) squares[row][j] += (premia[j] - central[row][j]) ** 2;
    });
  }
  return squares.map((each, row) => each.map((total) => total / counts[row]));
}

/** One array for each column: the members' fitted yields, weighted. */
function pooledFit(filterings: readonly Filtering[], weights: readonly number[][]): Float64Array[] {
  return filterings[0].view.errors.map((_, j) =>
    Float64Array.from(weights, (shares, row) => pooled(shares, (m) => filterings[m].fitted[row][j])),
  );
}

/** The band allows for the uncertainty about each member's parameters, and for the members' disagreement. */
export function decompose(
  members: readonly Member[],
  filterings: readonly Filtering[],
  weights: readonly number[][],
  yields: Yields,
): Decomposition {
  const premia = members.map(({ model }, m) => premiaOf(model, filterings[m], "fine"));
  const variances = members.map((member, m) => premiumVariances(member, filterings[m], yields));
  const byColumn = (cell: (shares: number[], row: number, j: number) => number): Float64Array[] =>
    yields.columns.map((_, j) => Float64Array.from(weights, (shares, row) => cell(shares, row, j)));
  const fitted = pooledFit(filterings, weights);
  const premium = byColumn((shares, row, j) => pooled(shares, (m) => premia[m][row][j]));
  const sd = byColumn((shares, row, j) =>
    Math.sqrt(pooled(shares, (m) => variances[m][row][j] + (premia[m][row][j] - premium[j][row]) ** 2)),
  );
  return {
    fitted,
    expectedShortRate: fitted.map((values, j) => along(values, premium[j], -1)),
    premiumLower: premium.map((values, j) => along(values, sd[j], -BAND_SCORE)),
    premiumUpper: premium.map((values, j) => along(values, sd[j], BAND_SCORE)),
  };
}
