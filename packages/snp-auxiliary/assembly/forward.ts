// Forward passes over one block. Paths are interleaved, so a lag is a fixed distance in bytes and each pass is flat.
import * as at from "./slots";
import { mulAdd, slot } from "./table";

function pair(first: i32, x: v128): v128 {
  return mulAdd(slot(first + 1), x, slot(first));
}

/** Ten terms of a power series by Estrin's scheme, whose chains of dependent operations are short. */
function series(first: i32, x: v128): v128 {
  const square = f64x2.mul(x, x);
  const fourth = f64x2.mul(square, square);
  const low = mulAdd(inline.always(pair(first + 2, x)), square, inline.always(pair(first, x)));
  const middle = mulAdd(inline.always(pair(first + 6, x)), square, inline.always(pair(first + 4, x)));
  return mulAdd(mulAdd(inline.always(pair(first + 8, x)), fourth, middle), fourth, low);
}

/** For arguments of at least 1. */
function logarithm(x: v128): v128 {
  const exponent = i64x2.shr_u(i64x2.sub(x, slot(at.ROOT_HALF)), 52);
  const mantissa = i64x2.sub(x, i64x2.shl(exponent, 52));
  const ratio = f64x2.div(f64x2.sub(mantissa, slot(at.ONE)), f64x2.add(mantissa, slot(at.ONE)));
  const octaves = f64x2.sub(v128.or(exponent, slot(at.TWO_TO_52)), slot(at.TWO_TO_52));
  const rest = f64x2.mul(ratio, inline.always(series(at.LOG_SERIES, f64x2.mul(ratio, ratio))));
  return mulAdd(octaves, slot(at.LOG_TWO), rest);
}

/** exp(−x), for x of at least 0. The series gives the fourth root of the fractional power of two. */
export function decay(x: v128): v128 {
  const power = f64x2.mul(f64x2.pmin(x, slot(at.LARGEST_EXPONENT)), slot(at.MINUS_LOG2_E));
  const shifted = f64x2.add(power, slot(at.EXPONENT_SHIFT));
  const fraction = f64x2.sub(power, f64x2.sub(shifted, slot(at.EXPONENT_SHIFT)));
  const fourthRoot = inline.always(series(at.POWER_SERIES, fraction));
  const root = f64x2.mul(fourthRoot, fourthRoot);
  return f64x2.mul(f64x2.mul(root, root), i64x2.shl(shifted, 52));
}

export function splined(value: v128, threshold: v128): v128 {
  const size = f64x2.pmax(value, f64x2.sub(f64x2.splat(0), value));
  if (!v128.any_true(f64x2.lt(threshold, size))) return value;
  // A lane within the threshold has no excess, and so keeps its value.
  const inner = f64x2.pmin(size, threshold);
  const excess = f64x2.sub(size, inner);
  const kept = f64x2.add(excess, inline.always(logarithm(f64x2.add(excess, slot(at.ONE)))));
  return v128.or(mulAdd(kept, slot(at.HALF), inner), v128.xor(value, size));
}

/** With the spline, which an infinite threshold turns into no squashing. */
function splineResiduals(lagged: usize, residual: usize, bytes: usize, stride: usize): void {
  const centre = slot(at.CENTRE);
  const inverseScale = slot(at.INVERSE_SCALE);
  const threshold = slot(at.THRESHOLD);
  const intercept = slot(at.INTERCEPT);
  const slope = slot(at.SLOPES);
  for (const end = lagged + bytes; lagged < end; lagged += 16, residual += 16) {
    const value = f64x2.mul(f64x2.sub(v128.load(lagged), centre), inverseScale);
    v128.store(residual, f64x2.sub(value, mulAdd(slope, v128.load(lagged - stride), intercept)));
    v128.store(lagged, inline.always(splined(value, threshold)));
  }
}

function logisticResiduals(lagged: usize, residual: usize, bytes: usize, stride: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    const value = f64x2.mul(f64x2.sub(v128.load(lagged + i), slot(at.CENTRE)), slot(at.INVERSE_SCALE));
    v128.store(residual + i, value);
    const size = f64x2.pmax(value, f64x2.sub(f64x2.splat(0), value));
    v128.store(lagged + i, inline.always(decay(f64x2.mul(size, slot(at.INVERSE_THRESHOLD)))));
  }
  const one = slot(at.ONE);
  const bound = f64x2.add(slot(at.THRESHOLD), slot(at.THRESHOLD));
  const signBit = slot(at.SIGN_BIT);
  const intercept = slot(at.INTERCEPT);
  const slope = slot(at.SLOPES);
  for (const end = lagged + bytes; lagged < end; lagged += 16, residual += 16) {
    const value = v128.load(residual);
    const tail = v128.load(lagged);
    const tanh = f64x2.div(f64x2.sub(one, tail), f64x2.add(one, tail));
    v128.store(residual, f64x2.sub(value, mulAdd(slope, v128.load(lagged - stride), intercept)));
    v128.store(lagged, v128.or(f64x2.mul(bound, tanh), v128.and(value, signBit)));
  }
}

/** Turns raw values into squashed standardised ones in place, and writes the residuals net of the first lag. */
export function residuals(logistic: bool, lagged: usize, residual: usize, bytes: usize, stride: usize): void {
  if (logistic) logisticResiduals(lagged, residual, bytes, stride);
  else splineResiduals(lagged, residual, bytes, stride);
}

export function subtractLag(slopeSlot: i32, earlier: usize, residual: usize, bytes: usize): void {
  const slope = slot(slopeSlot);
  for (let i: usize = 0; i < bytes; i += 16) {
    v128.store(residual + i, f64x2.sub(v128.load(residual + i), f64x2.mul(slope, v128.load(earlier + i))));
  }
}

/** Adds one extra term to the scratch block, which the first term starts from the constant. */
export function addExtraTerm(term: i32, source: usize, bytes: usize): void {
  const root = slot(at.EXTRA_ROOTS + term);
  const floor = slot(at.EXTRA_FLOORS + term);
  const constant = slot(at.CONSTANT);
  for (let i: usize = 0; i < bytes; i += 16) {
    const shock = f64x2.pmax(f64x2.mul(root, v128.load(source + i)), floor);
    v128.store(i, mulAdd(shock, shock, term == 0 ? constant : v128.load(i, at.SCRATCH)), at.SCRATCH);
  }
}

function varianceLoop(
  extras: bool,
  second: bool,
  lagged: usize,
  residual: usize,
  variance: usize,
  bytes: usize,
  stride: usize,
): void {
  const constant = slot(at.CONSTANT);
  const arch = slot(at.ARCH);
  const level = slot(at.LEVEL);
  const garch = slot(at.GARCH);
  const secondGarch = slot(at.SECOND_GARCH);
  const earlier = variance - stride;
  lagged -= stride;
  residual -= stride;
  for (let i: usize = 0; i < bytes; i += 16) {
    const e = v128.load(residual + i);
    const x = v128.load(lagged + i);
    let total = mulAdd(arch, f64x2.mul(e, e), extras ? v128.load(i, at.SCRATCH) : constant);
    total = mulAdd(level, f64x2.mul(x, x), total);
    if (second) total = mulAdd(secondGarch, v128.load(earlier + i - stride), total);
    v128.store(variance + i, mulAdd(garch, v128.load(earlier + i), total));
  }
}

export function variances(
  extras: bool,
  second: bool,
  lagged: usize,
  residual: usize,
  variance: usize,
  bytes: usize,
  stride: usize,
): void {
  if (second) inline.always(varianceLoop(extras, true, lagged, residual, variance, bytes, stride));
  else if (extras) inline.always(varianceLoop(true, false, lagged, residual, variance, bytes, stride));
  else inline.always(varianceLoop(false, false, lagged, residual, variance, bytes, stride));
}
