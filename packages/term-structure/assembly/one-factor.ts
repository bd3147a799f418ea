// AssemblyScript. The plain twin is src/simulation/plain-pricer.ts.
//
// For each period and path: x ← shift + keep · x + spread · shock, then yield = offset + scale · ln(later(x) / now(x)).
import { ATANH_BYTES, halfLogRatio, multiplyAdd, ONE, SERIES_LIMIT, smallAtanh } from "./atanh";

const SHIFT = ATANH_BYTES;
const KEEP = SHIFT + 16;
const SPREAD = SHIFT + 32;
const OFFSET = SHIFT + 48;
const SCALE = SHIFT + 64;
const COEFFICIENTS = SHIFT + 80; // D then S for each power, from the highest

// Two passes over a block, which stays in the cache: one long chain of operations would leave the processor waiting.
const BLOCK_BYTES: usize = 4096;

/** Writes D / S for whole periods. Returns false unless |D| < S, that is, unless both polynomials are positive. */
// prettier-ignore
function findRatios(
  shocks: usize, states: usize, ratios: usize, end: usize, rowBytes: usize, table: usize, lastPower: usize,
): bool {
  let positive = i64x2.splat(-1);
  let lane: usize = 0;
  do {
    const shift = v128.load(table, SHIFT), keep = v128.load(table, KEEP), spread = v128.load(table, SPREAD);
    const push0 = inline.always(multiplyAdd(spread, v128.load(shocks), shift));
    const push1 = inline.always(multiplyAdd(spread, v128.load(shocks, 16), shift));
    const x0 = inline.always(multiplyAdd(keep, v128.load(states + lane), push0));
    const x1 = inline.always(multiplyAdd(keep, v128.load(states + lane, 16), push1));
    v128.store(states + lane, x0);
    v128.store(states + lane, x1, 16);

    let power = table;
    let difference0 = v128.load(power, COEFFICIENTS), difference1 = difference0;
    let total0 = v128.load(power, COEFFICIENTS + 16), total1 = total0;
    do {
      power += 32;
      const ofDifference = v128.load(power, COEFFICIENTS), ofTotal = v128.load(power, COEFFICIENTS + 16);
      difference0 = inline.always(multiplyAdd(difference0, x0, ofDifference));
      difference1 = inline.always(multiplyAdd(difference1, x1, ofDifference));
      total0 = inline.always(multiplyAdd(total0, x0, ofTotal));
      total1 = inline.always(multiplyAdd(total1, x1, ofTotal));
    } while (power < lastPower);

    v128.store(ratios, f64x2.div(difference0, total0));
    v128.store(ratios, f64x2.div(difference1, total1), 16);
    const both = v128.and(f64x2.lt(f64x2.abs(difference0), total0), f64x2.lt(f64x2.abs(difference1), total1));
    positive = v128.and(positive, both);
    lane = select<usize>(lane + 32, 0, lane + 32 < rowBytes);
    shocks += 32;
    ratios += 32;
  } while (ratios < end);
  return i64x2.all_true(positive);
}

function turnIntoYields(ratios: usize, end: usize, table: usize): void {
  do {
    let half0 = v128.load(ratios);
    let half1 = v128.load(ratios, 16);
    if (v128.any_true(f64x2.gt(f64x2.pmax(f64x2.abs(half0), f64x2.abs(half1)), v128.load(table, SERIES_LIMIT)))) {
      const one = v128.load(table, ONE);
      half0 = inline.always(halfLogRatio(f64x2.add(one, half0), f64x2.sub(one, half0), table));
      half1 = inline.always(halfLogRatio(f64x2.add(one, half1), f64x2.sub(one, half1), table));
    } else {
      half0 = inline.always(smallAtanh(half0, table));
      half1 = inline.always(smallAtanh(half1, table));
    }
    const scale = v128.load(table, SCALE);
    const offset = v128.load(table, OFFSET);
    v128.store(ratios, inline.always(multiplyAdd(half0, scale, offset)));
    v128.store(ratios, inline.always(multiplyAdd(half1, scale, offset)), 16);
    ratios += 32;
  } while (ratios < end);
}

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
  const lastPower = table + ((degree as usize) << 5);
  const block = rowBytes * max(1, BLOCK_BYTES / rowBytes);
  const bytes = rowBytes * (periods as usize);
  for (let from: usize = 0; from < bytes; from += block) {
    const end = yields + min(from + block, bytes);
    if (!findRatios(shocks + from, states, yields + from, end, rowBytes, table, lastPower)) return false;
    turnIntoYields(yields + from, end, table);
  }
  return true;
}
