// ln(later / now) is 2 atanh(D / S) with D = later − now and S = later + now, which needs one division and no lookup.

// Byte offsets in a kernel's `table`, where every number is stored twice so that it loads as a vector.
// V8 rebuilds vector constants inside loops, so even the fixed ones come from memory.
export const SERIES_LIMIT = 0;
const SERIES = 16; // 1/11, 1/9, 1/7, 1/5, 1/3
export const ATANH_BYTES = 96;

export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f64x2.add(f64x2.mul(a, b), c);
}

/** Exact to rounding for |s| below the series limit of 1/16. */
export function smallAtanh(s: v128, table: usize): v128 {
  const square = f64x2.mul(s, s);
  // By Estrin's scheme, whose chains of dependent operations are short.
  const fourth = f64x2.mul(square, square);
  const middle = inline.always(multiplyAdd(v128.load(table, SERIES + 16), square, v128.load(table, SERIES + 32)));
  const low = inline.always(multiplyAdd(v128.load(table, SERIES + 48), square, v128.load(table, SERIES + 64)));
  const high = inline.always(multiplyAdd(v128.load(table, SERIES), fourth, middle));
  return inline.always(multiplyAdd(inline.always(multiplyAdd(high, fourth, low)), f64x2.mul(square, s), s));
}

/** For any |s| < 1, by halving: atanh(s) = 2 atanh(s / (1 + √(1 − s²))). */
export function atanh(s: v128, table: usize): v128 {
  const one = f64x2.splat(1);
  let factor = one;
  while (v128.any_true(f64x2.gt(f64x2.abs(s), v128.load(table, SERIES_LIMIT)))) {
    s = f64x2.div(s, f64x2.add(one, f64x2.sqrt(f64x2.mul(f64x2.sub(one, s), f64x2.add(one, s)))));
    factor = f64x2.add(factor, factor);
  }
  return f64x2.mul(factor, inline.always(smallAtanh(s, table)));
}

export function isWithin(s: v128, total: v128, limit: v128): v128 {
  return v128.and(f64x2.lt(f64x2.abs(s), limit), f64x2.gt(total, f64x2.splat(0)));
}
