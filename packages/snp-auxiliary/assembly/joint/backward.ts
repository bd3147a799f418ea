// Carries derivatives back in time over one block, and sums them into scores.
import { mulAdd, slot } from "../table";
import { addToSum, byResidual, byVariance, cellRecord, lagged, residual, seriesRecord, variance } from "./memory";
import * as at from "./slots";

function carryLoop(second: bool, j: i32, k: i32, from: usize, bytes: usize, stride: usize): void {
  const record = cellRecord(j, k);
  const garch = slot(record + at.GARCH);
  const secondGarch = slot(record + at.SECOND_GARCH);
  const own = byVariance(j, k);
  const target = variance(j, k) + from;
  const earlier = target - stride;
  const later = target + stride;
  const left = residual(j) + from - stride;
  const right = residual(k) + from - stride;
  let constantSum = f64x2.splat(0);
  let archSum = constantSum,
    garchSum = constantSum,
    secondSum = constantSum;
  let i = bytes;
  do {
    i -= 16;
    let carried = v128.load(own + i);
    if (second) carried = mulAdd(secondGarch, v128.load(later + i + stride), carried);
    carried = mulAdd(garch, v128.load(later + i), carried);
    v128.store(target + i, carried);
    constantSum = f64x2.add(constantSum, carried);
    archSum = mulAdd(carried, f64x2.mul(v128.load(left + i), v128.load(right + i)), archSum);
    garchSum = mulAdd(carried, v128.load(earlier + i), garchSum);
    if (second) secondSum = mulAdd(carried, v128.load(earlier + i - stride), secondSum);
  } while (i > 0);
  addToSum(record + at.CONSTANT, constantSum);
  addToSum(record + at.ARCH, archSum);
  addToSum(record + at.GARCH, garchSum);
  addToSum(record + at.SECOND_GARCH, secondSum);
}

/** Replaces one element of each variance by minus twice the derivative in it of all log densities from its row on. */
export function carryVarianceBack(second: bool, j: i32, k: i32, from: usize, bytes: usize, stride: usize): void {
  if (second) inline.always(carryLoop(true, j, k, from, bytes, stride));
  else inline.always(carryLoop(false, j, k, from, bytes, stride));
}

/** Adds what series j's residual does to its next covariances with the series `k` to `k + 2`. */
export function carryArch(j: i32, k: i32, from: usize, bytes: usize, stride: usize): void {
  const weights = seriesRecord(j) + at.ARCH_ROW + k;
  const w0 = slot(weights);
  const w1 = slot(weights + 1);
  const w2 = slot(weights + 2);
  const e0 = residual(k);
  const e1 = residual(k + 1);
  const e2 = residual(k + 2);
  const later0 = variance(j, k) + stride;
  const later1 = variance(j, k + 1) + stride;
  const later2 = variance(j, k + 2) + stride;
  const target = byResidual(j) - from;
  let i = from + bytes;
  do {
    i -= 16;
    let effect = f64x2.mul(w0, f64x2.mul(v128.load(e0 + i), v128.load(later0 + i)));
    effect = mulAdd(w1, f64x2.mul(v128.load(e1 + i), v128.load(later1 + i)), effect);
    effect = mulAdd(w2, f64x2.mul(v128.load(e2 + i), v128.load(later2 + i)), effect);
    v128.store(target + i, f64x2.sub(v128.load(target + i), effect));
  } while (i > from);
}

/** Adds the sums of `source` times three arrays to those of three slots, and its own sum to that of `totalSlot`. */
export function sumProducts(
  totalSlot: i32,
  first: i32,
  source: usize,
  a: usize,
  b: usize,
  c: usize,
  bytes: usize,
): void {
  let total = f64x2.splat(0);
  let s0 = total,
    s1 = total,
    s2 = total;
  let i = bytes;
  do {
    i -= 16;
    const value = v128.load(source + i);
    total = f64x2.add(total, value);
    s0 = mulAdd(value, v128.load(a + i), s0);
    s1 = mulAdd(value, v128.load(b + i), s1);
    s2 = mulAdd(value, v128.load(c + i), s2);
  } while (i > 0);
  addToSum(totalSlot, total);
  addToSum(first, s0);
  addToSum(first + 1, s1);
  addToSum(first + 2, s2);
}

/** Sums for series j's slopes on one lag of the series `k` to `k + 2`; the first such pass sums for its intercept too. */
export function scoreLag(j: i32, k: i32, lag: i32, from: usize, bytes: usize, stride: usize): void {
  const intercept = k == 0 && lag == 1 ? seriesRecord(j) + at.INTERCEPT : at.UNUSED;
  const slopes = seriesRecord(j) + at.SLOPES + (lag - 1) * at.MOST_SERIES + k;
  from -= stride * lag;
  sumProducts(intercept, slopes, byResidual(j), lagged(k) + from, lagged(k + 1) + from, lagged(k + 2) + from, bytes);
}
