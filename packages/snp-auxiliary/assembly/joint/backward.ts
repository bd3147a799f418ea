// Carries derivatives back in time over one block, and sums them into scores.
import { EXTRA_FLOORS, EXTRA_LAGS } from "../slots";
import { integerSlot, mulAdd, slot } from "../table";
import { extraSource } from "./forward";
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

/**
 * Differentiates element (j, k) of an extra term in series j's shock. That goes into the sum for the root or, with
 * `toResidual`, into the residual that made the shock, which lies the term's lag before the variance.
 */
export function carryExtraTerm(
  toResidual: bool,
  term: i32,
  j: i32,
  k: i32,
  from: usize,
  bytes: usize,
  stride: usize,
): void {
  const rootSlot = seriesRecord(j) + at.EXTRA_ROOTS + term;
  const root = slot(rootSlot);
  const otherRoot = slot(seriesRecord(k) + at.EXTRA_ROOTS + term);
  const floor = slot(EXTRA_FLOORS + term);
  if (toResidual) from += stride * integerSlot(EXTRA_LAGS + term);
  const source = extraSource(term, j, stride) + from;
  const other = extraSource(term, k, stride) + from;
  const carried = variance(j, k) + from;
  const target = byResidual(j);
  let sum = f64x2.splat(0);
  let i: usize = 0;
  do {
    const value = v128.load(source + i);
    const otherShock = f64x2.pmax(f64x2.mul(otherRoot, v128.load(other + i)), floor);
    const effect = v128.and(f64x2.mul(otherShock, v128.load(carried + i)), f64x2.lt(floor, f64x2.mul(root, value)));
    if (toResidual) v128.store(target + i, f64x2.sub(v128.load(target + i), f64x2.mul(effect, root)));
    else sum = mulAdd(effect, value, sum);
  } while ((i += 16) < bytes);
  addToSum(rootSlot, sum);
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
  const end = from + bytes;
  let i = from;
  do {
    let effect = f64x2.mul(w0, f64x2.mul(v128.load(e0 + i), v128.load(later0 + i)));
    effect = mulAdd(w1, f64x2.mul(v128.load(e1 + i), v128.load(later1 + i)), effect);
    effect = mulAdd(w2, f64x2.mul(v128.load(e2 + i), v128.load(later2 + i)), effect);
    v128.store(target + i, f64x2.sub(v128.load(target + i), effect));
  } while ((i += 16) < end);
}

/** Sums for series j's slopes on one lag of the series `k` to `k + 2`; the first such pass sums for its intercept too. */
export function scoreLag(j: i32, k: i32, lag: i32, from: usize, bytes: usize, stride: usize): void {
  const x0 = lagged(k) + from - stride * lag;
  const x1 = lagged(k + 1) + from - stride * lag;
  const x2 = lagged(k + 2) + from - stride * lag;
  const source = byResidual(j);
  let interceptSum = f64x2.splat(0);
  let s0 = interceptSum,
    s1 = interceptSum,
    s2 = interceptSum;
  let i: usize = 0;
  do {
    const pull = v128.load(source + i);
    interceptSum = f64x2.add(interceptSum, pull);
    s0 = mulAdd(pull, v128.load(x0 + i), s0);
    s1 = mulAdd(pull, v128.load(x1 + i), s1);
    s2 = mulAdd(pull, v128.load(x2 + i), s2);
  } while ((i += 16) < bytes);
  const slopes = seriesRecord(j) + at.SLOPES + (lag - 1) * at.MOST_SERIES + k;
  if (k == 0 && lag == 1) addToSum(seriesRecord(j) + at.INTERCEPT, interceptSum);
  addToSum(slopes, s0);
  addToSum(slopes + 1, s1);
  addToSum(slopes + 2, s2);
}
