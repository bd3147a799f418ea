// How prices would differ at other plausible parameters, each of which is given today's curve afresh.
import { rowCount, type Series } from "@eigenprice/core";
import { normalQuantile, sum } from "@eigenprice/numerics";
import { beliefAt, filterStates } from "@eigenprice/numerics/internal";
import { marketAt, type Market } from "../../pricing/market.js";
import type { Fitted } from "../fitted-curve.js";
import type { Latest } from "./latest.js";
import type { Member } from "./members.js";

const INTERVAL_SCORE = normalQuantile(0.975);
// A draw's filter starts from the estimate's state this many rows back. The yields soon make it forget that start.
const RECENT_ROWS = 12;
// Each member's draws take time, and one this unlikely cannot widen an interval.
const NEGLIGIBLE_WEIGHT = 1e-3;

/** Half the width of each value's 95% interval. NaN where the fit does not know its parameters' uncertainty. */
export type Margins = (valuesIn: (market: Market) => number[]) => number[];

/** A member's market at some parameters, unless its filter cannot follow the last rows there. */
function marketOf(
  model: Fitted,
  { filtered }: Member,
  { shiftFor, observed }: Latest,
  data: Series,
): Market | undefined {
  const first = Math.max(0, rowCount(data) - RECENT_ROWS);
  const columns = observed.names.map((name) => data.columns[data.names.indexOf(name)].subarray(first));
  const years = 1 / (data.periodsPerYear ?? observed.periodsPerYear);
  const history = filterStates(model.stateSpace(), columns, years, filtered.states[first]);
  const state = [...beliefAt(history, columns[0].length - 1).mean];
  if (state.some(Number.isNaN)) return undefined;
  const { discounting } = model;
  const shift = shiftFor({
    logPrice: (maturity) => discounting.logBondPrice(maturity)(state),
    forwardRate: (maturity) => discounting.forwardRate(maturity)(state),
  });
  return marketAt(discounting, state, shift, "rough");
}

/** The variance is the mean squared distance of the draws from the pooled estimate, so it has the members' disagreement too. */
export function marginsOf(latest: Latest, data: Series): Margins {
  const members = latest.members
    .filter(({ weight }) => weight > NEGLIGIBLE_WEIGHT)
    .map((member) => ({
      weight: member.weight,
      estimate: marketOf(member.model, member, latest, data) ?? latest.market("rough"),
      draws: member.draws().flatMap((draw) => marketOf(draw, member, latest, data) ?? []),
    }));
  const weighted = (values: readonly number[]): number =>
    sum(values.map((value, m) => members[m].weight * value)) / sum(members.map(({ weight }) => weight));
  return (valuesIn) => {
    const estimates = members.map(({ estimate }) => valuesIn(estimate));
    const drawn = members.map(({ draws }) => draws.map(valuesIn));
    return estimates[0].map((_, n) => {
      const centre = weighted(estimates.map((values) => values[n]));
      const variances = drawn.map((draws) => {
        const squares = draws.map((values) => (values[n] - centre) ** 2).filter(Number.isFinite);
        return sum(squares) / squares.length;
      });
      return INTERVAL_SCORE * Math.sqrt(weighted(variances));
    });
  };
}
