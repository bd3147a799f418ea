// ln(later / now) is 2 atanh(D / S) with D = later − now and S = later + now, which needs one division and no lookup.

// Byte offsets in a kernel's `table`, where every number is stored twice so that it loads as a vector.
// V8 rebuilds vector constants inside loops, so even the fixed ones come from memory.
export const SERIES_LIMIT = 0;
export const ONE = 16;
const HALF_LOG_TWO = 32;
/** As an integer, half of the lowest bit of a double's exponent. */
const HALF_OCTAVE = 48;
/** 2^52 + 2048, whose last twelve bits can carry a signed integer into a double. */
const OCTAVE_CARRIER = 64;
const SERIES = 80; // 1/3, 1/5, …, 1/19
export const ATANH_BYTES = SERIES + 9 * 16;

export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f64x2.relaxed_madd(a, b, c) : f64x2.add(f64x2.mul(a, b), c);
}

/** Two terms of a series in `square`, from the coefficient at `first` on. */
function pair(first: usize, square: v128): v128 {
  return inline.always(multiplyAdd(v128.load(first, SERIES + 16), square, v128.load(first, SERIES)));
}

/** Six or ten terms of the series, by Estrin's scheme, whose chains of dependent operations are short. */
function series(isLong: bool, s: v128, table: usize): v128 {
  const square = f64x2.mul(s, s);
  const fourth = f64x2.mul(square, square);
  let sum = v128.load(table, SERIES + 4 * 16);
  if (isLong) {
    sum = inline.always(
      multiplyAdd(v128.load(table, SERIES + 8 * 16), fourth, inline.always(pair(table + 96, square))),
    );
    sum = inline.always(multiplyAdd(sum, fourth, inline.always(pair(table + 64, square))));
  }
  sum = inline.always(multiplyAdd(sum, fourth, inline.always(pair(table + 32, square))));
  sum = inline.always(multiplyAdd(sum, fourth, inline.always(pair(table, square))));
  return inline.always(multiplyAdd(sum, f64x2.mul(square, s), s));
}

/** Exact to rounding for |s| below the series limit of 1/16. */
export function smallAtanh(s: v128, table: usize): v128 {
  return inline.always(series(false, s, table));
}

/** For any positive numbers. Taking whole octaves out of their ratio leaves a D / S of at most 0.21. */
export function halfLogRatio(later: v128, now: v128, table: usize): v128 {
  const exponent = i64x2.shr_u(i64x2.add(i64x2.sub(later, now), v128.load(table, HALF_OCTAVE)), 52);
  const carrier = v128.load(table, OCTAVE_CARRIER);
  const octaves = f64x2.sub(v128.xor(exponent, carrier), carrier);
  const near = i64x2.add(now, i64x2.shl(exponent, 52));
  const rest = inline.always(series(true, f64x2.div(f64x2.sub(later, near), f64x2.add(later, near)), table));
  return inline.always(multiplyAdd(octaves, v128.load(table, HALF_LOG_TWO), rest));
}
