// Backward passes over one block. They are short so that each fits V8's sixteen vector registers and so that the
// processor overlaps the slow roots and divisions of neighbouring rows.
import * as at from "./slots";
import { addToSum, mulAdd, slot } from "./table";

const INNOVATION = at.SCRATCH;
const RATIO = at.SCRATCH + at.BLOCK_BYTES;
const PRECISION = at.SCRATCH + 4 * at.BLOCK_BYTES;
const NEXT_SCALE = at.SCRATCH + 5 * at.BLOCK_BYTES;
const BY_RESIDUAL = at.SCRATCH + 2 * at.BLOCK_BYTES;
/** Minus twice the derivative in the variance. */
const BY_VARIANCE = at.SCRATCH + 3 * at.BLOCK_BYTES;

function storeInnovation(i: usize, residual: usize, scale: v128, one: v128): void {
  const precision = f64x2.div(one, scale);
  v128.store(i, precision, PRECISION);
  v128.store(i, f64x2.mul(precision, v128.load(residual + i)), INNOVATION);
}

export function innovations(residual: usize, variance: usize, bytes: usize): void {
  const one = slot(at.ONE);
  for (let i: usize = 0; i < bytes; i += 16) {
    inline.always(storeInnovation(i, residual, f64x2.sqrt(v128.load(variance + i)), one));
  }
}

/** Writes G / (G² + eps0). */
function ratioLoop(degree: i32, bytes: usize): void {
  const normalWeight = slot(at.NORMAL_WEIGHT);
  const c0 = slot(at.POLYNOMIAL);
  const c1 = slot(at.POLYNOMIAL + 1);
  const c2 = slot(at.POLYNOMIAL + 2);
  const c3 = slot(at.POLYNOMIAL + 3);
  const c4 = slot(at.POLYNOMIAL + 4);
  const c5 = slot(at.POLYNOMIAL + 5);
  const c6 = slot(at.POLYNOMIAL + 6);
  const c7 = slot(at.POLYNOMIAL + 7);
  const c8 = slot(at.POLYNOMIAL + 8);
  for (let i: usize = 0; i < bytes; i += 16) {
    const z = v128.load(i, INNOVATION);
    const square = f64x2.mul(z, z);
    const top = degree > 4 ? mulAdd(mulAdd(c8, square, mulAdd(c7, z, c6)), square, mulAdd(c5, z, c4)) : c4;
    const value = mulAdd(mulAdd(top, square, mulAdd(c3, z, c2)), square, mulAdd(c1, z, c0));
    v128.store(i, f64x2.div(value, mulAdd(value, value, normalWeight)), RATIO);
  }
}

/** Sums that ratio times each power of z, from which the Hermite scores follow. */
function powerSumLoop(degree: i32, nextVariance: usize, bytes: usize): void {
  let s0 = f64x2.splat(0);
  let s1 = s0,
    s2 = s0,
    s3 = s0,
    s4 = s0,
    s5 = s0,
    s6 = s0,
    s7 = s0,
    s8 = s0;
  for (let i: usize = 0; i < bytes; i += 16) {
    const z = v128.load(i, INNOVATION);
    v128.store(i, f64x2.sqrt(v128.load(nextVariance + i)), NEXT_SCALE);
    let term = v128.load(i, RATIO);
    s0 = f64x2.add(s0, term);
    s1 = f64x2.add(s1, (term = f64x2.mul(term, z)));
    s2 = f64x2.add(s2, (term = f64x2.mul(term, z)));
    s3 = f64x2.add(s3, (term = f64x2.mul(term, z)));
    s4 = f64x2.add(s4, (term = f64x2.mul(term, z)));
    if (degree <= 4) continue;
    s5 = f64x2.add(s5, (term = f64x2.mul(term, z)));
    s6 = f64x2.add(s6, (term = f64x2.mul(term, z)));
    s7 = f64x2.add(s7, (term = f64x2.mul(term, z)));
    s8 = f64x2.add(s8, f64x2.mul(term, z));
  }
  addToSum(at.POLYNOMIAL, s0);
  addToSum(at.POLYNOMIAL + 1, s1);
  addToSum(at.POLYNOMIAL + 2, s2);
  addToSum(at.POLYNOMIAL + 3, s3);
  addToSum(at.POLYNOMIAL + 4, s4);
  addToSum(at.POLYNOMIAL + 5, s5);
  addToSum(at.POLYNOMIAL + 6, s6);
  addToSum(at.POLYNOMIAL + 7, s7);
  addToSum(at.POLYNOMIAL + 8, s8);
}

function slopeLoop(degree: i32, nextResidual: usize, nextVariance: usize, bytes: usize): void {
  const one = slot(at.ONE);
  const d0 = slot(at.DERIVATIVE);
  const d1 = slot(at.DERIVATIVE + 1);
  const d2 = slot(at.DERIVATIVE + 2);
  const d3 = slot(at.DERIVATIVE + 3);
  const d4 = slot(at.DERIVATIVE + 4);
  const d5 = slot(at.DERIVATIVE + 5);
  const d6 = slot(at.DERIVATIVE + 6);
  const d7 = slot(at.DERIVATIVE + 7);
  for (let i: usize = 0; i < bytes; i += 16) {
    const z = v128.load(i, INNOVATION);
    const precision = v128.load(i, PRECISION);
    const nextScale = degree > 0 ? v128.load(i, NEXT_SCALE) : f64x2.sqrt(v128.load(nextVariance + i));
    inline.always(storeInnovation(i, nextResidual, nextScale, one));
    const square = f64x2.mul(z, z);
    let top = mulAdd(d3, z, d2);
    if (degree > 4) top = mulAdd(mulAdd(mulAdd(d7, z, d6), square, mulAdd(d5, z, d4)), square, top);
    const bend = degree > 0 ? f64x2.mul(mulAdd(top, square, mulAdd(d1, z, d0)), v128.load(i, RATIO)) : f64x2.splat(0);
    const slope = f64x2.sub(bend, z);
    v128.store(i, f64x2.mul(slope, precision), BY_RESIDUAL);
    v128.store(i, f64x2.mul(mulAdd(slope, z, one), f64x2.mul(precision, precision)), BY_VARIANCE);
  }
}

/**
 * Differentiates each row's own log density; lower degrees are padded with zeros to 4 or 8. It also finds the
 * innovations of the next block, which is never longer, so that the divider works while the multipliers do.
 */
export function scoreShape(degree: i32, nextResidual: usize, nextVariance: usize, bytes: usize): void {
  if (degree == 0) {
    inline.always(slopeLoop(0, nextResidual, nextVariance, bytes));
  } else if (degree <= 4) {
    inline.always(ratioLoop(4, bytes));
    inline.always(powerSumLoop(4, nextVariance, bytes));
    inline.always(slopeLoop(4, nextResidual, nextVariance, bytes));
  } else {
    inline.always(ratioLoop(8, bytes));
    inline.always(powerSumLoop(8, nextVariance, bytes));
    inline.always(slopeLoop(8, nextResidual, nextVariance, bytes));
  }
}

/** Rows in the burn-in have no density of their own, but they still move later variances. */
export function scoreNothing(bytes: usize): void {
  memory.fill(BY_RESIDUAL, 0, bytes);
  memory.fill(BY_VARIANCE, 0, bytes);
}

function carryLoop(second: bool, lagged: usize, residual: usize, variance: usize, bytes: usize, stride: usize): void {
  const garch = slot(at.GARCH);
  const secondGarch = slot(at.SECOND_GARCH);
  const earlier = variance - stride;
  const later = variance + stride;
  lagged -= stride;
  residual -= stride;
  let constantSum = f64x2.splat(0);
  let archSum = constantSum,
    levelSum = constantSum,
    garchSum = constantSum,
    secondSum = constantSum;
  for (let i = bytes; i > 0;) {
    i -= 16;
    let own = v128.load(i, BY_VARIANCE);
    if (second) own = mulAdd(secondGarch, v128.load(later + i + stride), own);
    const carried = mulAdd(garch, v128.load(later + i), own);
    v128.store(variance + i, carried);
    const e = v128.load(residual + i);
    const x = v128.load(lagged + i);
    constantSum = f64x2.add(constantSum, carried);
    archSum = mulAdd(carried, f64x2.mul(e, e), archSum);
    levelSum = mulAdd(carried, f64x2.mul(x, x), levelSum);
    garchSum = mulAdd(carried, v128.load(earlier + i), garchSum);
    if (second) secondSum = mulAdd(carried, v128.load(earlier + i - stride), secondSum);
  }
  addToSum(at.CONSTANT, constantSum);
  addToSum(at.ARCH, archSum);
  addToSum(at.LEVEL, levelSum);
  addToSum(at.GARCH, garchSum);
  addToSum(at.SECOND_GARCH, secondSum);
}

/** Replaces each variance by minus twice the derivative in it of all log densities from its row on. */
export function carryVarianceBack(
  second: bool,
  lagged: usize,
  residual: usize,
  variance: usize,
  bytes: usize,
  stride: usize,
): void {
  if (second) inline.always(carryLoop(true, lagged, residual, variance, bytes, stride));
  else inline.always(carryLoop(false, lagged, residual, variance, bytes, stride));
}

export function scoreExtraTerm(term: i32, source: usize, carried: usize, bytes: usize): void {
  const root = slot(at.EXTRA_ROOTS + term);
  const floor = slot(at.EXTRA_FLOORS + term);
  let sum = f64x2.splat(0);
  for (let i: usize = 0; i < bytes; i += 16) {
    const value = v128.load(source + i);
    sum = mulAdd(f64x2.pmax(f64x2.mul(root, value), floor), f64x2.mul(value, v128.load(carried + i)), sum);
  }
  addToSum(at.EXTRA_ROOTS + term, sum);
}

/** Adds what each residual does, through an extra term, to a later variance. */
export function carryExtraTerm(term: i32, residual: usize, later: usize, bytes: usize): void {
  const root = slot(at.EXTRA_ROOTS + term);
  const floor = slot(at.EXTRA_FLOORS + term);
  for (let i: usize = 0; i < bytes; i += 16) {
    const shock = f64x2.pmax(f64x2.mul(root, v128.load(residual + i)), floor);
    const effect = f64x2.mul(shock, f64x2.mul(root, v128.load(later + i)));
    v128.store(i, f64x2.sub(v128.load(i, BY_RESIDUAL), effect), BY_RESIDUAL);
  }
}

/** Adds what each residual does to the next variance, and sums for the intercept and the first lag. */
export function scoreMean(earlier: usize, residual: usize, later: usize, bytes: usize): void {
  const arch = slot(at.ARCH);
  let interceptSum = f64x2.splat(0);
  let slopeSum = interceptSum;
  for (let i: usize = 0; i < bytes; i += 16) {
    const effect = f64x2.mul(f64x2.mul(arch, v128.load(residual + i)), v128.load(later + i));
    const byResidual = f64x2.sub(v128.load(i, BY_RESIDUAL), effect);
    v128.store(i, byResidual, BY_RESIDUAL);
    interceptSum = f64x2.add(interceptSum, byResidual);
    slopeSum = mulAdd(byResidual, v128.load(earlier + i), slopeSum);
  }
  addToSum(at.INTERCEPT, interceptSum);
  addToSum(at.SLOPES, slopeSum);
}

export function scoreLag(slopeSlot: i32, earlier: usize, bytes: usize): void {
  let sum = f64x2.splat(0);
  for (let i: usize = 0; i < bytes; i += 16) sum = mulAdd(v128.load(i, BY_RESIDUAL), v128.load(earlier + i), sum);
  addToSum(slopeSlot, sum);
}
