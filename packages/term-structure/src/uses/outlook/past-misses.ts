// A model that suits a month's changes can understate a year's, since real rates move in runs. So its forecasts from the
// file's earlier rows are set beside what followed.
import type { Series, State, StateSpace } from "@eigenprice/core";
import { normalQuantile, quantiles } from "@eigenprice/numerics";
import { thin } from "@eigenprice/numerics/internal";
import { largestMisses } from "./limits.js";
import type { Member } from "./members.js";

const SCORE = normalQuantile(0.975);
const MOST_ORIGINS = 500;
// A horizon is judged from this many forecasts, on data that span it this many times.
const FEWEST = { forecasts: 60, spans: 5 };
// The horizons that are judged, in months. Others are interpolated.
const MONTHS = [1, 3, 6, 12, 24, 60];
// At a turning point both shocks move a yield the same way, and its other side would seem to have no width.
const NARROWEST_SIDE = 0.25;

/** What a band's width must be multiplied by. It is never under 1. */
export type Widening = { readonly of50: number; readonly of95: number };

export const NO_WIDENING: Widening = { of50: 1, of95: 1 };

/** Each yield's outcome as a normal score, in size, under the model's forecast from a state. */
function missScores({ dynamics, observe, errors }: StateSpace, years: number): (from: State, to: number[]) => number[] {
  const transition = dynamics.transition(years);
  const origin = dynamics.support.map(() => 0);
  const shocks = origin.flatMap((_, i) => [origin.with(i, SCORE), origin.with(i, -SCORE)]);
  return (from, outcomes) => {
    const law = transition(from);
    const [centre, ...ends] = [origin, ...shocks].map((scores) => {
      const yields = new Float64Array(errors.length);
      observe(Float64Array.from(law(scores)), yields);
      return yields;
    });
    return outcomes.map((outcome, j) => {
      const miss = outcome - centre[j];
      const reach = (sign: number): number =>
        Math.hypot(SCORE * errors[j], ...ends.map((end) => Math.max(0, sign * (end[j] - centre[j]))));
      const side = miss < 0 ? -1 : 1;
      return (SCORE * Math.abs(miss)) / Math.max(reach(side), NARROWEST_SIDE * reach(-side));
    });
  };
}

function wideningsAt({ model, filtered }: Member, data: Series, rows: number, years: number): Widening[] {
  const { states, errors } = filtered;
  const columns = model.observed.names.map((name) => data.columns[data.names.indexOf(name)]);
  const scoresOf = missScores(model.stateSpace(), years);
  const limits = largestMisses(model);
  // No forecast is given from a row that is out of the model's reach.
  const reached = [...states.keys()]
    .slice(0, -rows)
    .filter((row) => !limits.some((most, j) => Math.abs(errors[j][row]) > most));
  const scores = thin(reached, MOST_ORIGINS).map((row) =>
    scoresOf(
      states[row],
      columns.map((yields) => yields[row + rows]),
    ),
  );
  return columns.map((_, j) => {
    const seen = scores.map((each) => each[j]).filter(Number.isFinite);
    if (seen.length < FEWEST.forecasts) return NO_WIDENING;
    const [half, most] = quantiles(seen, [0.5, 0.95]);
    return { of50: Math.max(1, half / normalQuantile(0.75)), of95: Math.max(1, most / SCORE) };
  });
}

/**
 * For a yield and a number of months ahead, the widening with which the model's bands would have held their share of the
 * data. There is none where they are too short to tell.
 */
export function pastWidenings(member: Member, data: Series): ((column: number, month: number) => Widening) | undefined {
  const { length } = member.filtered.states;
  const periodsPerYear = data.periodsPerYear ?? member.model.observed.periodsPerYear;
  const judged = MONTHS.map((month) => ({ month, rows: Math.max(1, Math.round((month * periodsPerYear) / 12)) }))
    .filter(({ rows }) => length >= Math.max(FEWEST.spans * rows, FEWEST.forecasts + rows))
    .map(({ month, rows }) => ({ month, widenings: wideningsAt(member, data, rows, rows / periodsPerYear) }));
  if (judged.length === 0) return undefined;
  return (column, month) => {
    const before = judged.findLast((each) => each.month <= month) ?? judged[0];
    const after = judged.find((each) => each.month > month) ?? before;
    const share = after === before ? 0 : (month - before.month) / (after.month - before.month);
    const between = (band: keyof Widening): number =>
      (1 - share) * before.widenings[column][band] + share * after.widenings[column][band];
    return { of50: between("of50"), of95: between("of95") };
  };
}
