// The extra terms of the variance. Each adds s s', where s = max(floor, A · source) for any matrix A.
import { EXTRA_FLOORS, EXTRA_IS_LEVEL, EXTRA_LAGS } from "../slots";
import { integerSlot, mulAdd, slot } from "../table";
import { sumProducts } from "./backward";
import { byResidual, byShock, byVariance, cellRecord, lagged, residual, seriesRecord, shock, variance } from "./memory";
import * as at from "./slots";

function combineLoop(
  started: bool,
  target: usize,
  weights: i32,
  a: usize,
  b: usize,
  c: usize,
  floor: v128,
  bytes: usize,
): void {
  const w0 = slot(weights);
  const w1 = slot(weights + 1);
  const w2 = slot(weights + 2);
  let i: usize = 0;
  do {
    let total = mulAdd(w2, v128.load(c + i), mulAdd(w1, v128.load(b + i), f64x2.mul(w0, v128.load(a + i))));
    if (started) total = f64x2.add(total, v128.load(target + i));
    v128.store(target + i, f64x2.pmax(total, floor));
  } while ((i += 16) < bytes);
}

/** Writes a weighted sum of three arrays, or with `started` adds it, and cuts the result off at `floor`. */
function combine(
  started: bool,
  target: usize,
  weights: i32,
  a: usize,
  b: usize,
  c: usize,
  floor: f64,
  bytes: usize,
): void {
  if (started) inline.always(combineLoop(true, target, weights, a, b, c, f64x2.splat(floor), bytes));
  else inline.always(combineLoop(false, target, weights, a, b, c, f64x2.splat(floor), bytes));
}

function source(term: i32, j: i32): usize {
  return integerSlot(EXTRA_IS_LEVEL + term) ? lagged(j) : residual(j);
}

function floorOf(term: i32): f64 {
  return f64x2.extract_lane(slot(EXTRA_FLOORS + term), 0);
}

/** The shocks that the sources from `from` on give. */
function findShocks(term: i32, series: i32, from: usize, bytes: usize): void {
  for (let j = 0; j < series; j++) {
    const row = seriesRecord(j) + at.EXTRA_ROWS + term * at.MOST_SERIES;
    for (let k = 0; k < series; k += 3) {
      const floor = k + 3 < series ? -Infinity : floorOf(term);
      combine(
        k > 0,
        shock(j),
        row + k,
        source(term, k) + from,
        source(term, k + 1) + from,
        source(term, k + 2) + from,
        floor,
        bytes,
      );
    }
  }
}

function outerLoop(started: bool, j: i32, k: i32, bytes: usize): void {
  const constant = slot(cellRecord(j, k) + at.CONSTANT);
  const left = shock(j);
  const right = shock(k);
  const total = byVariance(j, k);
  let i: usize = 0;
  do {
    v128.store(total + i, mulAdd(v128.load(left + i), v128.load(right + i), started ? v128.load(total + i) : constant));
  } while ((i += 16) < bytes);
}

/** Adds a term to the short arrays that later hold derivatives in the variance. The first starts from the constant. */
export function addExtraTerm(term: i32, series: i32, from: usize, bytes: usize, stride: usize): void {
  findShocks(term, series, from - stride * integerSlot(EXTRA_LAGS + term), bytes);
  for (let k = 0; k < series; k++) {
    for (let j = 0; j <= k; j++) {
      if (term > 0) inline.always(outerLoop(true, j, k, bytes));
      else inline.always(outerLoop(false, j, k, bytes));
    }
  }
}

/** Minus the derivative in series j's shock, through its covariances with the series `k` to `k + 2`. */
function pullLoop(started: bool, term: i32, j: i32, k: i32, from: usize, bytes: usize): void {
  const floor = slot(EXTRA_FLOORS + term);
  const own = shock(j);
  const target = byShock(j);
  const s0 = shock(k);
  const s1 = shock(k + 1);
  const s2 = shock(k + 2);
  const v0 = variance(j, k) + from;
  const v1 = variance(j, k + 1) + from;
  const v2 = variance(j, k + 2) + from;
  let i: usize = 0;
  do {
    let total = mulAdd(v128.load(s1 + i), v128.load(v1 + i), f64x2.mul(v128.load(s0 + i), v128.load(v0 + i)));
    total = mulAdd(v128.load(s2 + i), v128.load(v2 + i), total);
    if (started) total = f64x2.add(total, v128.load(target + i));
    v128.store(target + i, v128.and(total, f64x2.lt(floor, v128.load(own + i))));
  } while ((i += 16) < bytes);
}

/** Sums for a term's matrix, and adds what the block's residuals do through it to later variances. */
export function scoreExtraTerm(term: i32, series: i32, from: usize, bytes: usize, stride: usize): void {
  const isLevel = integerSlot(EXTRA_IS_LEVEL + term) > 0;
  const distance = stride * integerSlot(EXTRA_LAGS + term);
  // Levels before the first residual move variances too, so they go by the block's variances instead of its sources.
  if (isLevel) from -= distance;
  findShocks(term, series, from, bytes);
  for (let j = 0; j < series; j++) {
    inline.always(pullLoop(false, term, j, 0, from + distance, bytes));
    for (let k = 3; k < series; k += 3) inline.always(pullLoop(true, term, j, k, from + distance, bytes));
    const row = seriesRecord(j) + at.EXTRA_ROWS + term * at.MOST_SERIES;
    for (let k = 0; k < series; k += 3) {
      sumProducts(
        at.UNUSED,
        row + k,
        byShock(j),
        source(term, k) + from,
        source(term, k + 1) + from,
        source(term, k + 2) + from,
        bytes,
      );
    }
  }
  if (isLevel) return;
  for (let j = 0; j < series; j++) {
    const column = seriesRecord(j) + at.EXTRA_COLUMNS + term * at.MOST_SERIES;
    for (let k = 0; k < series; k += 3) {
      combine(true, byResidual(j), column + k, byShock(k), byShock(k + 1), byShock(k + 2), -Infinity, bytes);
    }
  }
}
