// AssemblyScript. The plain twin is src/simulation/plain-pricer.ts.
//
// For each period and path: x ← shift + keep · x + spread · shock, then yield = offset + scale · ln(later(x) / now(x)).
import { atanh, ATANH_BYTES, isWithin, multiplyAdd, SERIES_LIMIT, smallAtanh } from "./atanh";

const SHIFT = ATANH_BYTES;
const KEEP = SHIFT + 16;
const SPREAD = SHIFT + 32;
const OFFSET = SHIFT + 48;
const SCALE = SHIFT + 64;
const COEFFICIENTS = SHIFT + 80; // D then S for each power, from the highest

/**
 * Prices four paths at a time, so `paths` is a multiple of four. `states` holds each path's latest state.
 * Returns false if a polynomial is not positive.
 */
export function simulateAndPrice(
  shocks: usize,
  states: usize,
  yields: usize,
  table: usize,
  degree: i32,
  periods: i32,
  paths: i32,
): bool {
  const rowBytes = (paths as usize) << 3;
  const lastPower = table + COEFFICIENTS + ((degree as usize) << 5);
  for (let period = 0; period < periods; period++) {
    for (let lane: usize = 0; lane < rowBytes; lane += 32) {
      const shift = v128.load(table, SHIFT);
      const keep = v128.load(table, KEEP);
      const spread = v128.load(table, SPREAD);
      const push0 = inline.always(multiplyAdd(spread, v128.load(shocks + lane), shift));
      const push1 = inline.always(multiplyAdd(spread, v128.load(shocks + lane, 16), shift));
      const x0 = inline.always(multiplyAdd(keep, v128.load(states + lane), push0));
      const x1 = inline.always(multiplyAdd(keep, v128.load(states + lane, 16), push1));
      v128.store(states + lane, x0);
      v128.store(states + lane, x1, 16);

      let power = table + COEFFICIENTS;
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
      const limit = v128.load(table, SERIES_LIMIT);
      if (
        i64x2.all_true(
          v128.and(inline.always(isWithin(half0, total0, limit)), inline.always(isWithin(half1, total1, limit))),
        )
      ) {
        half0 = inline.always(smallAtanh(half0, table));
        half1 = inline.always(smallAtanh(half1, table));
      } else {
        const one = f64x2.splat(1);
        if (
          !i64x2.all_true(
            v128.and(inline.always(isWithin(half0, total0, one)), inline.always(isWithin(half1, total1, one))),
          )
        )
          return false;
        half0 = inline.always(atanh(half0, table));
        half1 = inline.always(atanh(half1, table));
      }
      const scale = v128.load(table, SCALE);
      const offset = v128.load(table, OFFSET);
      v128.store(yields + lane, inline.always(multiplyAdd(half0, scale, offset)));
      v128.store(yields + lane, inline.always(multiplyAdd(half1, scale, offset)), 16);
    }
    shocks += rowBytes;
    yields += rowBytes;
  }
  return true;
}
