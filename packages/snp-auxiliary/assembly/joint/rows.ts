// Differentiates each row's own log density in its residuals and variance, as src/density/row-densities.ts does.
import { NORMAL_WEIGHT, ONE } from "../slots";
import { mulAdd, slot } from "../table";
import {
  addToSum,
  byResidual,
  byVariance,
  factor,
  innovation,
  ratio,
  residual,
  seriesRecord,
  variance,
} from "./memory";
import * as at from "./slots";

function mulSub(c: v128, a: v128, b: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f64x2.relaxed_nmadd(a, b, c) : f64x2.sub(c, f64x2.mul(a, b));
}

/** target = source − a · b. */
function subtractProduct(target: usize, source: usize, a: usize, b: usize, bytes: usize): void {
  let i = bytes;
  do {
    i -= 16;
    v128.store(target + i, mulSub(v128.load(source + i), v128.load(a + i), v128.load(b + i)));
  } while (i > 0);
}

/** Turns series j's residual and variance, net of the later series, into its innovation and inverse root. */
function standardise(j: i32, ownResidual: usize, ownVariance: usize, bytes: usize): void {
  const one = slot(ONE);
  const z = innovation(j);
  const precision = factor(j, j);
  let i = bytes;
  do {
    i -= 16;
    const inverse = f64x2.div(one, f64x2.sqrt(v128.load(ownVariance + i)));
    v128.store(precision + i, inverse);
    v128.store(z + i, f64x2.mul(inverse, v128.load(ownResidual + i)));
  } while (i > 0);
}

/** Takes series j out of the residual and variance of series k. */
function takeOut(k: i32, j: i32, covariance: usize, ownResidual: usize, ownVariance: usize, bytes: usize): void {
  const z = innovation(j);
  const precision = factor(j, j);
  const slope = factor(k, j);
  const netResidual = innovation(k);
  const netVariance = factor(k, k);
  let i = bytes;
  do {
    i -= 16;
    const inverse = v128.load(precision + i);
    const loading = f64x2.mul(inverse, v128.load(covariance + i));
    v128.store(slope + i, f64x2.mul(loading, inverse));
    v128.store(netResidual + i, mulSub(v128.load(ownResidual + i), loading, v128.load(z + i)));
    v128.store(netVariance + i, mulSub(v128.load(ownVariance + i), loading, loading));
  } while (i > 0);
}

/** The last series is taken out of the long arrays, and the others out of what it leaves in the short ones. */
function cell(isLast: bool, i: i32, k: i32, from: usize): usize {
  return isLast ? variance(i, k) + from : factor(i, k);
}

function findInnovations(series: i32, from: usize, bytes: usize): void {
  for (let j = series - 1; j >= 0; j--) {
    const isLast = j == series - 1;
    standardise(j, isLast ? residual(j) + from : innovation(j), cell(isLast, j, j, from), bytes);
    // Downwards, so that the covariances of earlier series with series j have not yet become slopes.
    for (let k = j - 1; k >= 0; k--) {
      const ownResidual = isLast ? residual(k) + from : innovation(k);
      takeOut(k, j, cell(isLast, k, j, from), ownResidual, cell(isLast, k, k, from), bytes);
      for (let i = 0; i < k; i++) {
        subtractProduct(factor(i, k), cell(isLast, i, k, from), factor(k, j), cell(isLast, i, j, from), bytes);
      }
    }
  }
}

/** Adds series j's polynomial to G. After the last series it leaves G / (G² + eps0). */
function polynomialLoop(degree: i32, j: i32, isFirst: bool, isLast: bool, bytes: usize): void {
  const first = seriesRecord(j) + at.POLYNOMIAL;
  const normalWeight = slot(NORMAL_WEIGHT);
  const c0 = slot(first);
  const c1 = slot(first + 1);
  const c2 = slot(first + 2);
  const c3 = slot(first + 3);
  const c4 = slot(first + 4);
  const source = innovation(j);
  const total = ratio();
  let i = bytes;
  do {
    i -= 16;
    const z = v128.load(source + i);
    const square = f64x2.mul(z, z);
    let top = c4;
    if (degree > 4) {
      const highest = mulAdd(slot(first + 8), square, mulAdd(slot(first + 7), z, slot(first + 6)));
      top = mulAdd(highest, square, mulAdd(slot(first + 5), z, c4));
    }
    let value = mulAdd(mulAdd(top, square, mulAdd(c3, z, c2)), square, mulAdd(c1, z, c0));
    if (!isFirst) value = f64x2.add(value, v128.load(total + i));
    v128.store(total + i, isLast ? f64x2.div(value, mulAdd(value, value, normalWeight)) : value);
  } while (i > 0);
}

function addPolynomial(degree: i32, j: i32, isLast: bool, bytes: usize): void {
  if (j == 0) inline.always(polynomialLoop(degree, j, true, false, bytes));
  else if (isLast) inline.always(polynomialLoop(degree, j, false, true, bytes));
  else inline.always(polynomialLoop(degree, j, false, false, bytes));
}

/** Sums that ratio times the fifth to eighth powers of series j's innovation. */
function sumHighPowers(j: i32, bytes: usize): void {
  const source = innovation(j);
  const weight = ratio();
  let s5 = f64x2.splat(0);
  let s6 = s5,
    s7 = s5,
    s8 = s5;
  let i = bytes;
  do {
    i -= 16;
    const z = v128.load(source + i);
    const square = f64x2.mul(z, z);
    let term = f64x2.mul(v128.load(weight + i), f64x2.mul(square, square));
    s5 = f64x2.add(s5, (term = f64x2.mul(term, z)));
    s6 = f64x2.add(s6, (term = f64x2.mul(term, z)));
    s7 = f64x2.add(s7, (term = f64x2.mul(term, z)));
    s8 = mulAdd(term, z, s8);
  } while (i > 0);
  const sums = seriesRecord(j) + at.POLYNOMIAL;
  addToSum(sums + 5, s5);
  addToSum(sums + 6, s6);
  addToSum(sums + 7, s7);
  addToSum(sums + 8, s8);
}

/**
 * Differentiates in series j's residual and variance net of the later series. It also sums that ratio times the first
 * powers of the innovation, from which the Hermite scores follow.
 */
function slopeLoop(degree: i32, j: i32, bytes: usize): void {
  const first = seriesRecord(j) + at.DERIVATIVE;
  const one = slot(ONE);
  const d0 = slot(first);
  const d1 = slot(first + 1);
  const d2 = slot(first + 2);
  const d3 = slot(first + 3);
  const source = innovation(j);
  const weight = ratio();
  const precision = factor(j, j);
  const ownResidual = byResidual(j);
  const ownVariance = byVariance(j, j);
  let s0 = f64x2.splat(0);
  let s1 = s0,
    s2 = s0,
    s3 = s0,
    s4 = s0;
  let i = bytes;
  do {
    i -= 16;
    const z = v128.load(source + i);
    let term = v128.load(weight + i);
    s0 = f64x2.add(s0, term);
    let slope = f64x2.sub(f64x2.mul(d0, term), z);
    s1 = f64x2.add(s1, (term = f64x2.mul(term, z)));
    slope = mulAdd(d1, term, slope);
    s2 = f64x2.add(s2, (term = f64x2.mul(term, z)));
    slope = mulAdd(d2, term, slope);
    s3 = f64x2.add(s3, (term = f64x2.mul(term, z)));
    slope = mulAdd(d3, term, slope);
    s4 = f64x2.add(s4, (term = f64x2.mul(term, z)));
    if (degree > 4) {
      const highest = mulAdd(mulAdd(slot(first + 7), z, slot(first + 6)), z, slot(first + 5));
      slope = mulAdd(mulAdd(highest, z, slot(first + 4)), term, slope);
    }
    const inverse = v128.load(precision + i);
    v128.store(ownResidual + i, f64x2.mul(slope, inverse));
    v128.store(ownVariance + i, f64x2.mul(mulAdd(slope, z, one), f64x2.mul(inverse, inverse)));
    // From here on the innovation is needed only as the residual over its variance.
    v128.store(source + i, f64x2.mul(z, inverse));
  } while (i > 0);
  const sums = seriesRecord(j) + at.POLYNOMIAL;
  addToSum(sums, s0);
  addToSum(sums + 1, s1);
  addToSum(sums + 2, s2);
  addToSum(sums + 3, s3);
  addToSum(sums + 4, s4);
}

/** The transpose of `takeOut`. With `started`, the derivative in the covariance already holds the other series' part. */
function putBack(started: bool, k: i32, j: i32, bytes: usize): void {
  const weighted = innovation(j);
  const slopes = factor(k, j);
  const earlierResidual = byResidual(k);
  const earlierVariance = byVariance(k, k);
  const covariance = byVariance(k, j);
  const ownResidual = byResidual(j);
  const ownVariance = byVariance(j, j);
  let i = bytes;
  do {
    i -= 16;
    const slope = v128.load(slopes + i);
    const pull = v128.load(earlierResidual + i);
    const direct = f64x2.mul(pull, v128.load(weighted + i));
    let total = mulSub(direct, slope, v128.load(earlierVariance + i));
    if (started) total = f64x2.sub(total, v128.load(covariance + i));
    v128.store(covariance + i, total);
    v128.store(ownResidual + i, mulSub(v128.load(ownResidual + i), slope, pull));
    v128.store(ownVariance + i, mulSub(v128.load(ownVariance + i), slope, f64x2.add(direct, total)));
  } while (i > 0);
}

function gatherProduct(started: bool, target: usize, a: usize, b: usize, bytes: usize): void {
  let i = bytes;
  do {
    i -= 16;
    const product = f64x2.mul(v128.load(a + i), v128.load(b + i));
    v128.store(target + i, started ? f64x2.add(product, v128.load(target + i)) : product);
  } while (i > 0);
}

/** Lower degrees are padded with zeros to 4 or 8. */
export function scoreRows(series: i32, degree: i32, from: usize, bytes: usize): void {
  findInnovations(series, from, bytes);
  for (let j = 0; j < series; j++) {
    if (degree > 4) inline.always(addPolynomial(8, j, j == series - 1, bytes));
    else inline.always(addPolynomial(4, j, j == series - 1, bytes));
  }
  for (let j = 0; j < series; j++) {
    if (degree > 4) {
      sumHighPowers(j, bytes);
      inline.always(slopeLoop(8, j, bytes));
    } else inline.always(slopeLoop(4, j, bytes));
    for (let k = 0; k < j; k++) {
      let started = false;
      for (let other = 0; other < j; other++) {
        if (other == k) continue;
        const target = byVariance(k, j);
        if (started) inline.always(gatherProduct(true, target, byVariance(k, other), factor(other, j), bytes));
        else inline.always(gatherProduct(false, target, byVariance(k, other), factor(other, j), bytes));
        started = true;
      }
      if (started) inline.always(putBack(true, k, j, bytes));
      else inline.always(putBack(false, k, j, bytes));
    }
  }
}

/** Rows in the burn-in have no density of their own, but they still move later variances. */
export function scoreNothing(series: i32, bytes: usize): void {
  for (let j = 0; j < series; j++) {
    memory.fill(byResidual(j), 0, bytes);
    for (let k = 0; k <= j; k++) memory.fill(byVariance(k, j), 0, bytes);
  }
}
