// Where the arrays lie. Each series and each cell of the variance has a long array, with one double for each period and
// path, and short ones that hold the current block.
import { slot } from "../table";
import * as at from "./slots";

let series: i32 = 0;
let longArrays: usize = 0;
let longBytes: usize = 0;
let shortArrays: usize = 0;
let shortBytes: usize = 0;

export function layOut(count: i32, long: usize, longSpacing: usize, short: usize, shortSpacing: usize): void {
  series = count;
  longArrays = long;
  longBytes = longSpacing;
  shortArrays = short;
  shortBytes = shortSpacing;
}

export function cellOf(i: i32, k: i32): i32 {
  return i <= k ? ((k * (k + 1)) >> 1) + i : ((i * (i + 1)) >> 1) + k;
}

/** Series past the last stand for it, since a pass that takes three gives them no weight. */
export function clamped(j: i32): i32 {
  return min(j, series - 1);
}

export function lagged(j: i32): usize {
  return longArrays + longBytes * clamped(j);
}

export function residual(j: i32): usize {
  return longArrays + longBytes * (series + clamped(j));
}

export function variance(i: i32, k: i32): usize {
  return longArrays + longBytes * (2 * series + cellOf(i, clamped(k)));
}

export function ratio(): usize {
  return shortArrays;
}

/** Where a pass that takes three series finds zeros for those past the last. */
function nothing(): usize {
  return shortArrays + shortBytes;
}

export function innovation(j: i32): usize {
  return shortArrays + shortBytes * (2 + j);
}

export function byResidual(j: i32): usize {
  return shortArrays + shortBytes * (2 + series + j);
}

/** The variance as its factoring proceeds. It ends with inverse roots on the diagonal and regression slopes above. */
export function factor(i: i32, k: i32): usize {
  return shortArrays + shortBytes * (2 + 2 * series + 2 * cellOf(i, k));
}

/** Minus twice the derivative in one element of the variance. */
export function byVariance(i: i32, k: i32): usize {
  return factor(i, k) + shortBytes;
}

/** The extra terms borrow arrays that are idle while they run. */
export function shock(j: i32): usize {
  return j < series ? innovation(j) : nothing();
}

export function byShock(j: i32): usize {
  return j < series ? factor(j, j) : nothing();
}

export function seriesRecord(j: i32): i32 {
  return at.FIRST_SERIES + j * at.SERIES_SLOTS;
}

export function cellRecord(i: i32, k: i32): i32 {
  return at.FIRST_CELL + cellOf(i, k) * at.CELL_SLOTS;
}

function addToSum(index: i32, value: v128): void {
  v128.store((at.SUMS + index) << 4, f64x2.add(slot(at.SUMS + index), value));
}

export { addToSum };
