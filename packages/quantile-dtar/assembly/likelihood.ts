// The skewed-Laplace likelihood, four consecutive rows to a vector. src/posterior/likelihood.ts is its plain twin.
// The data are already in single precision. Sums move to double precision after each block of rows.
//
// `rows` holds, for each four rows, the response and then each regressor. `z` holds the threshold variable.
import * as at from "./slots";

const BLOCK_BYTES: usize = 16 * 32;

function slot(index: i32): v128 {
  return v128.load(index << 4);
}

/** Each row's own regime's value of a parameter, from the low one's bits and the bits in which the high one differs. */
function choose(index: i32, isHigh: v128): v128 {
  return v128.xor(slot(index), v128.and(isHigh, slot(index + 1)));
}

function subtractTerm(a: v128, x: v128, j: i32, isHigh: v128): v128 {
  return f32x4.sub(a, f32x4.mul(x, inline.always(choose(at.COEFFICIENTS + 2 * j, isHigh))));
}

/** Written out for the first regressors, since a short inner loop costs more than its arithmetic. */
function residuals(row: usize, regressors: i32, isHigh: v128): v128 {
  let a = v128.load(row);
  if (regressors > 0) a = inline.always(subtractTerm(a, v128.load(row, 16), 0, isHigh));
  if (regressors > 1) a = inline.always(subtractTerm(a, v128.load(row, 32), 1, isHigh));
  if (regressors > 2) a = inline.always(subtractTerm(a, v128.load(row, 48), 2, isHigh));
  for (let j = 3; j < regressors; j++) a = inline.always(subtractTerm(a, v128.load(row + 16 * (j + 1)), j, isHigh));
  return a;
}

function checkLoss(a: v128): v128 {
  return f32x4.pmax(f32x4.mul(a, slot(at.SLOPE_ABOVE)), f32x4.mul(a, slot(at.SLOPE_BELOW)));
}

function total(four: v128): f64 {
  const upper = v128.shuffle<f32>(four, four, 2, 3, 2, 3);
  const pair = f64x2.add(f64x2.promote_low_f32x4(four), f64x2.promote_low_f32x4(upper));
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** The four rows one earlier: the last of `before`, then the first three of `these`. */
function lagOne(before: v128, these: v128): v128 {
  return v128.shuffle<f32>(before, these, 3, 4, 5, 6);
}

function lagTwo(before: v128, these: v128): v128 {
  return v128.shuffle<f32>(before, these, 2, 3, 4, 5);
}

export function setLevel(tau: f32): void {
  v128.store(at.ONE << 4, f32x4.splat(1));
  v128.store(at.SLOPE_ABOVE << 4, f32x4.splat(tau));
  v128.store(at.SLOPE_BELOW << 4, f32x4.splat(tau - 1));
  v128.store(at.MANTISSA_BITS << 4, i32x4.splat(0x7fffff));
}

/** Puts each regime's value of a parameter in the form that `choose` reads. */
export function setParameter(index: i32, low: f32, high: f32): void {
  v128.store(index << 4, f32x4.splat(low));
  v128.store((index + 1) << 4, v128.xor(f32x4.splat(low), f32x4.splat(high)));
}

/** Rounds down, since rounding up could move the threshold onto an observation and change its regime. */
function limitOf(threshold: f64): v128 {
  const near = f32(threshold);
  const below = reinterpret<f32>(reinterpret<i32>(near) + (threshold > 0 ? -1 : 1));
  return f32x4.splat(f64(near) > threshold ? below : near);
}

/** Σ ρ(a). */
export function sumLoss(rows: usize, regressors: i32, z: usize, end: usize, threshold: f64): f64 {
  const limit = limitOf(threshold);
  const width = 16 * (regressors + 1);
  let loss: f64 = 0;
  while (z < end) {
    let block = f32x4.splat(0);
    for (const stop = min(end, z + BLOCK_BYTES); z < stop; z += 16, rows += width) {
      const a = inline.always(residuals(rows, regressors, f32x4.gt(v128.load(z), limit)));
      block = f32x4.add(block, inline.always(checkLoss(a)));
    }
    loss += inline.always(total(block));
  }
  return loss;
}

/**
 * Σ ρ(a) / (κ √h) + Σ log √h under GARCH(1, 1), given a² and h in the row before, but for the logarithm of a product
 * of mantissas, which is left in the four lanes at `product`.
 */
export function sumScaledLoss(
  rows: usize,
  regressors: i32,
  z: usize,
  end: usize,
  threshold: f64,
  square: f32,
  scale: f32,
  kappa: f64,
  product: usize,
): f64 {
  const limit = limitOf(threshold);
  const width = 16 * (regressors + 1);
  const zero = f32x4.splat(0);
  let squares = f32x4.splat(square);
  let h = f32x4.splat(scale);
  let mantissas = slot(at.ONE);
  let exponents = i32x4.splat(-127 * i32((end - z) >> 4));
  let loss: f64 = 0;
  while (z < end) {
    let block = zero;
    for (const stop = min(end, z + BLOCK_BYTES); z < stop; z += 16, rows += width) {
      const isHigh = f32x4.gt(v128.load(z), limit);
      const a = inline.always(residuals(rows, regressors, isHigh));
      const earlier = squares;
      squares = f32x4.mul(a, a);
      const shock = f32x4.mul(inline.always(choose(at.ALPHA, isHigh)), inline.always(lagOne(earlier, squares)));
      // h = constant + slope × the h before these four rows. Two doublings find both, so no row waits for another.
      let constant = f32x4.add(inline.always(choose(at.OMEGA, isHigh)), shock);
      let slope = inline.always(choose(at.BETA, isHigh));
      constant = f32x4.add(constant, f32x4.mul(slope, inline.always(lagOne(zero, constant))));
      slope = f32x4.mul(slope, inline.always(lagOne(slot(at.ONE), slope)));
      constant = f32x4.add(constant, f32x4.mul(slope, inline.always(lagTwo(zero, constant))));
      slope = f32x4.mul(slope, inline.always(lagTwo(slot(at.ONE), slope)));
      h = f32x4.add(constant, f32x4.mul(slope, v128.shuffle<f32>(h, h, 3, 3, 3, 3)));
      block = f32x4.add(block, f32x4.div(inline.always(checkLoss(a)), f32x4.sqrt(h)));
      // The logarithm of Π h, kept as a sum of powers of two and a mantissa.
      const grown = f32x4.mul(mantissas, h);
      exponents = i32x4.add(exponents, i32x4.shr_u(grown, 23));
      mantissas = v128.or(v128.and(grown, slot(at.MANTISSA_BITS)), slot(at.ONE));
    }
    loss += inline.always(total(block));
  }
  v128.store(product, mantissas);
  const pairs = i32x4.add(exponents, v128.shuffle<i32>(exponents, exponents, 2, 3, 0, 1));
  // An h that overflows stays infinite or NaN to the end, and makes the result NaN.
  const overflow = f64(f32x4.extract_lane(h, 3)) * 0;
  return loss / kappa + 0.5 * Math.LN2 * f64(i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1)) + overflow;
}
