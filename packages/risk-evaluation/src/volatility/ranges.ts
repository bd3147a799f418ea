import { dataNote, rangeColumns, rowLabel, type Diagnostic, type Series } from "@eigenprice/core";
import { correlation } from "@eigenprice/core/internal";
import { mean, quantiles } from "@eigenprice/numerics";
import { z } from "zod";
import { columnOf } from "../columns.js";
import type { Swings } from "./recursion.js";

/** What a window with sound ranges shows of them, by which later rows are judged and filled in. */
export type RangeNorms = {
  /** The median range. */
  readonly usual: number;
  /** The mean range over the mean absolute return. */
  readonly ratio: number;
};

export const rangeNormsSchema = z.strictObject({ usual: z.number(), ratio: z.number() });

// A settlement price may lie a little outside the traded prices: by this share of their span.
const OUTSIDE = 0.1;
// A swing that the close does not follow is taken for a slip beyond this many recent ranges, or this many times the
// day's own move. The flash crash of 2010 went two moves beyond its close.
const SLIP = 3;
// The weight of a new row in the recent range, which so covers about a month.
const RECENT_WEIGHT = 0.05;
// With fewer sound rows, the fit would describe the filled-in ones.
const FEWEST_SOUND = 0.8;
// Where the day's middle foretells the next return by more than this rank correlation, the range belongs to a later day.
// It is checked on the latest rows too, since a file's convention can change. Each limit is at least four standard errors.
const FORESIGHT = { whole: 0.2, latestRows: 60, errors: 4 };

export function hasRanges(names: readonly string[], response: string): boolean {
  return rangeColumns(response).every((name) => names.includes(name));
}

/**
 * Each row's range, from the previous close too, and its fall below that close. A row whose high and low are missing,
 * flat, beside another close or mistyped gets the range that its return suggests. Only earlier rows judge a row.
 */
export function swingsOf(series: Series, response: string, norms: RangeNorms): Swings & { isSound: Uint8Array } {
  const returns = columnOf(series, response);
  const [toHigh, toLow] = rangeColumns(response).map((name) => columnOf(series, name));
  const range = new Float64Array(returns.length);
  const fall = new Float64Array(returns.length);
  const isSound = new Uint8Array(returns.length);
  let recent = norms.usual;
  for (let t = 0; t < returns.length; t++) {
    const move = Math.abs(returns[t]);
    const span = toHigh[t] - toLow[t];
    const below = Math.max(0, -returns[t] - Math.min(0, toLow[t]));
    const whole = below + Math.max(0, returns[t] + Math.max(0, toHigh[t]));
    const holdsClose = span > 0 && toHigh[t] >= -OUTSIDE * span && toLow[t] <= OUTSIDE * span;
    isSound[t] = Number(holdsClose && whole - move <= SLIP * Math.max(recent, move));
    range[t] = isSound[t] ? whole : norms.ratio * move;
    fall[t] = isSound[t] ? below : Math.max(0, -returns[t]) + (range[t] - move) / 2;
    if (range[t] > 0) recent = (1 - RECENT_WEIGHT) * recent + RECENT_WEIGHT * range[t];
  }
  return { range, fall, isSound };
}

function ranksOf(values: Float64Array): Float64Array {
  const order = Uint32Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
  const ranks = new Float64Array(values.length);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && values[order[to]] === values[order[from]]) to++;
    for (let i = from; i < to; i++) ranks[order[i]] = (from + to - 1 - (order.length - 1)) / 2;
  }
  return ranks;
}

const rankCorrelation = (a: Float64Array, b: Float64Array): number => correlation(ranksOf(a), ranksOf(b));

/** The correlation that shows the ranges to look ahead, if there is one. */
function foresightIn(series: Series, response: string): number | undefined {
  const [toHigh, toLow] = rangeColumns(response).map((name) => columnOf(series, name));
  const middle = toHigh.slice(0, -1).map((high, t) => high + toLow[t]);
  const next = columnOf(series, response).subarray(1);
  return [next.length, Math.min(next.length, FORESIGHT.latestRows)]
    .map((rows) => ({ rows, correlation: rankCorrelation(middle.subarray(-rows), next.subarray(-rows)) }))
    .find(({ rows, correlation }) => correlation > Math.max(FORESIGHT.whole, FORESIGHT.errors / Math.sqrt(rows)))
    ?.correlation;
}

export function rangesLeftOut(response: string, reason: string): Diagnostic {
  const message = `The highs and lows of "${response}" are left out, and its closes used alone: ${reason}.`;
  return dataNote(
    "unsound-ranges",
    message,
    "Use a file whose highs and lows belong to its closes, or give `range: false`.",
  );
}

/** Names the rows whose ranges are filled in, if there are any. */
export function filledRangeNotes(series: Series, response: string, isSound: Uint8Array): Diagnostic[] {
  const day = [response, ...rangeColumns(response)].map((name) => columnOf(series, name));
  // In a portfolio, an asset's holiday is a row in which nothing moved, and no range is missing there.
  const filled = [...isSound.keys()].filter((t) => !isSound[t] && day.some((values) => values[t] !== 0));
  const count = filled.length;
  if (count === 0) return [];
  const last = filled[count - 1];
  const message =
    `The high and low of "${response}" are missing or unsound in ${count} of ${isSound.length} rows, last at ` +
    `${rowLabel(series, last)}. They are left out, and the return stands in for the range there.`;
  return [dataNote("unsound-range-rows", message, "Correct them if you can.")];
}

/** Judges a window's ranges. `norms` is there if they can be used, and the notes say what is left out. */
export function judgeRanges(series: Series, response: string): { norms?: RangeNorms; notes: Diagnostic[] } {
  const returns = columnOf(series, response);
  const unjudged = swingsOf(series, response, { usual: Infinity, ratio: 0 });
  const [usual] = quantiles(unjudged.range, [0.5]);
  const { range, isSound } = swingsOf(series, response, { usual, ratio: 1 });
  const isKept = (_: number, t: number): boolean => isSound[t] === 1;
  const sound = range.filter(isKept);
  const leftOut = (reason: string): { notes: Diagnostic[] } => ({ notes: [rangesLeftOut(response, reason)] });
  if (sound.length < FEWEST_SOUND * returns.length) {
    const count = returns.length - sound.length;
    return leftOut(`in ${count} of ${returns.length} rows they are missing, equal, mistyped or do not hold the close`);
  }
  const foresight = foresightIn(series, response);
  if (foresight !== undefined) {
    return leftOut(
      `they foretell the next return, with a rank correlation of ${foresight.toFixed(2)}, as when each close is ` +
        "dated a day late",
    );
  }
  const ratio = mean(sound) / mean(returns.filter(isKept).map(Math.abs));
  return { norms: { usual, ratio }, notes: filledRangeNotes(series, response, isSound) };
}
