// AssemblyScript. The plain twin is src/simulation/plain-pricer.ts.
//
// For each period and path: x ← keep · x + spread · shock, then yield = offset + scale · ln(later(x) / now(x)).
// The logarithm is 2 atanh(D / S) with D = later − now and S = later + now, which needs one division and no table.

// Byte offsets in `settings`, where every number is stored twice so that it loads as a vector.
// V8 rebuilds vector constants inside loops, so even the fixed ones come from memory.
const KEEP = 0;
const SPREAD = 16;
const OFFSET = 32;
const SCALE = 48;
const SERIES_LIMIT = 64;
const SERIES = 80; // 1/11, 1/9, 1/7, 1/5, 1/3
const COEFFICIENTS = 160; // D then S for each power, from the highest

function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f64x2.add(f64x2.mul(a, b), c);
}

/** Exact to rounding for |s| below the series limit of 1/16. */
function smallAtanh(s: v128, settings: usize): v128 {
  const square = f64x2.mul(s, s);
  let sum = inline.always(multiplyAdd(v128.load(settings, SERIES), square, v128.load(settings, SERIES + 16)));
  sum = inline.always(multiplyAdd(sum, square, v128.load(settings, SERIES + 32)));
  sum = inline.always(multiplyAdd(sum, square, v128.load(settings, SERIES + 48)));
  sum = inline.always(multiplyAdd(sum, square, v128.load(settings, SERIES + 64)));
  return inline.always(multiplyAdd(sum, f64x2.mul(square, s), s));
}

/** For any |s| < 1, by halving: atanh(s) = 2 atanh(s / (1 + √(1 − s²))). */
function atanh(s: v128, settings: usize): v128 {
  const one = f64x2.splat(1);
  let factor = one;
  while (v128.any_true(f64x2.gt(f64x2.abs(s), v128.load(settings, SERIES_LIMIT)))) {
    s = f64x2.div(s, f64x2.add(one, f64x2.sqrt(f64x2.mul(f64x2.sub(one, s), f64x2.add(one, s)))));
    factor = f64x2.add(factor, factor);
  }
  return f64x2.mul(factor, inline.always(smallAtanh(s, settings)));
}

function isWithin(s: v128, total: v128, limit: v128): v128 {
  return v128.and(f64x2.lt(f64x2.abs(s), limit), f64x2.gt(total, f64x2.splat(0)));
}

/**
 * Prices four paths at a time, so `paths` is a multiple of four. `states` holds each path's latest state, and
 * `stride` is the number of yields in a period of the output. Returns false if a polynomial is not positive.
 */
export function simulateAndPrice(
  shocks: usize,
  states: usize,
  yields: usize,
  settings: usize,
  degree: i32,
  periods: i32,
  paths: i32,
  stride: i32,
): bool {
  const rowBytes = (paths as usize) << 3;
  const lastPower = settings + COEFFICIENTS + ((degree as usize) << 5);
  for (let period = 0; period < periods; period++) {
    for (let lane: usize = 0; lane < rowBytes; lane += 32) {
      let x0 = v128.load(shocks + lane);
      let x1 = v128.load(shocks + lane, 16);
      if (period > 0) {
        const keep = v128.load(settings, KEEP);
        const spread = v128.load(settings, SPREAD);
        x0 = inline.always(multiplyAdd(keep, v128.load(states + lane), f64x2.mul(spread, x0)));
        x1 = inline.always(multiplyAdd(keep, v128.load(states + lane, 16), f64x2.mul(spread, x1)));
      }
      v128.store(states + lane, x0);
      v128.store(states + lane, x1, 16);

      let power = settings + COEFFICIENTS;
      let difference0 = v128.load(power);
      let total0 = v128.load(power, 16);
      let difference1 = difference0;
      let total1 = total0;
      do {
        power += 32;
        const ofDifference = v128.load(power);
        const ofTotal = v128.load(power, 16);
        difference0 = inline.always(multiplyAdd(difference0, x0, ofDifference));
        difference1 = inline.always(multiplyAdd(difference1, x1, ofDifference));
        total0 = inline.always(multiplyAdd(total0, x0, ofTotal));
        total1 = inline.always(multiplyAdd(total1, x1, ofTotal));
      } while (power < lastPower);

      let half0 = f64x2.div(difference0, total0);
      let half1 = f64x2.div(difference1, total1);
      const limit = v128.load(settings, SERIES_LIMIT);
      if (
        i64x2.all_true(
          v128.and(inline.always(isWithin(half0, total0, limit)), inline.always(isWithin(half1, total1, limit))),
        )
      ) {
        half0 = inline.always(smallAtanh(half0, settings));
        half1 = inline.always(smallAtanh(half1, settings));
      } else {
        const one = f64x2.splat(1);
        if (
          !i64x2.all_true(
            v128.and(inline.always(isWithin(half0, total0, one)), inline.always(isWithin(half1, total1, one))),
          )
        )
          return false;
        half0 = inline.always(atanh(half0, settings));
        half1 = inline.always(atanh(half1, settings));
      }
      const scale = v128.load(settings, SCALE);
      const offset = v128.load(settings, OFFSET);
      v128.store(yields + lane, inline.always(multiplyAdd(half0, scale, offset)));
      v128.store(yields + lane, inline.always(multiplyAdd(half1, scale, offset)), 16);
    }
    shocks += rowBytes;
    yields += rowBytes * (stride as usize);
  }
  return true;
}
