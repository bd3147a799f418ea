// A product whose left matrix is a mask between two diagonal ones. Four rows of the right matrix have only sixteen sums,
// so a table of them leaves one addition for every four terms, and no branch. This is the method of the Four Russians.
import { Layer } from "./layer";

/** A cache line of columns goes at a time, so that the table for one word of the masks fits the first-level cache. */
const LINE = 64;

/** Writes one vector of each of the four sums that add `base` to none, either or both of two terms. */
function storeFour(at: i32, base: v128, first: v128, second: v128, both: v128): void {
  v128.store(at, base);
  v128.store(at, f32x4.add(base, first), LINE);
  v128.store(at, f32x4.add(base, second), 2 * LINE);
  v128.store(at, f32x4.add(base, both), 3 * LINE);
}

/** The sums of each four rows of `b`, which `right` scales. The empty sum is left at the zero that memory starts with. */
// prettier-ignore
function tabulate(table: i32, end: i32, right: i32, b: i32, bStride: i32): void {
  for (; table < end; table += 16 * LINE, right += 16, b += 4 * bStride) {
    const r0 = v128.load32_splat(right), r1 = v128.load32_splat(right, 4);
    const r2 = v128.load32_splat(right, 8), r3 = v128.load32_splat(right, 12);
    let j: i32 = 0;
    do {
      const first = f32x4.mul(r0, v128.load(b + j)), second = f32x4.mul(r1, v128.load(b + j + bStride));
      const third = f32x4.mul(r2, v128.load(b + j + 2 * bStride)), fourth = f32x4.mul(r3, v128.load(b + j + 3 * bStride));
      const both = f32x4.add(first, second), at = table + j;
      v128.store(at, first, LINE); v128.store(at, second, 2 * LINE); v128.store(at, both, 3 * LINE);
      inline.always(storeFour(at + 4 * LINE, third, first, second, both));
      inline.always(storeFour(at + 8 * LINE, fourth, first, second, both));
      inline.always(storeFour(at + 12 * LINE, f32x4.add(third, fourth), first, second, both));
      j += 16;
    } while (j < LINE);
  }
}

// prettier-ignore
function addSubsets(
  table: i32, end: i32, masks: i32, maskStride: i32, count: i32, left: i32,
  width: i32, start: i32, startStride: i32, out: i32,
): void {
  do {
    let c0 = f32x4.splat(0), c1 = c0, c2 = c0, c3 = c0;
    let pair = table, bits = load<u64>(masks);
    do {
      const low = pair + ((<i32>bits << 6) & 0x3c0), high = pair + ((<i32>bits << 2) & 0x3c0);
      c0 = f32x4.add(c0, f32x4.add(v128.load(low), v128.load(high, 16 * LINE)));
      c1 = f32x4.add(c1, f32x4.add(v128.load(low, 16), v128.load(high, 16 * LINE + 16)));
      c2 = f32x4.add(c2, f32x4.add(v128.load(low, 32), v128.load(high, 16 * LINE + 32)));
      c3 = f32x4.add(c3, f32x4.add(v128.load(low, 48), v128.load(high, 16 * LINE + 48)));
      bits >>= 8;
      pair += 32 * LINE;
    } while (pair < end);
    const factor = v128.load32_splat(left);
    v128.store(out, f32x4.add(v128.load(start), f32x4.mul(factor, c0)));
    v128.store(out, f32x4.add(v128.load(start, 16), f32x4.mul(factor, c1)), 16);
    v128.store(out, f32x4.add(v128.load(start, 32), f32x4.mul(factor, c2)), 32);
    v128.store(out, f32x4.add(v128.load(start, 48), f32x4.mul(factor, c3)), 48);
    masks += maskStride; left += 4; start += startStride; out += width;
  } while (--count > 0);
}

/** Whether a layer's inputs are whole lines, and its units enough to repay the tables. */
export function suitsSubsets(layer: Layer): bool {
  return layer.inputWidth % LINE == 0 && layer.width >= 64;
}

/**
 * out[i] = start[i] + left[i] Σ right[k] b[k], over the k whose bit is set in row i's mask. `right` and `b` are read up
 * to the next multiple of eight from `depth`. `table` has room for 256 lines, and nothing else writes to it.
 */
// prettier-ignore
export function subsets(
  table: i32, masks: i32, words: i32, left: i32, right: i32, count: i32, depth: i32,
  b: i32, bStride: i32, width: i32, start: i32, startStride: i32, out: i32,
): void {
  for (let k = 0; k < depth; k += 64, masks += 8, start = out, startStride = width) {
    const end = table + 32 * LINE * ((min(64, depth - k) + 7) >> 3);
    for (let j: i32 = 0; j < width; j += LINE) {
      tabulate(table, end, right + 4 * k, b + k * bStride + j, bStride);
      addSubsets(table, end, masks, 8 * words, count, left, width, start + j, startStride, out + j);
    }
  }
}
