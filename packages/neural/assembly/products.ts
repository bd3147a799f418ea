// Matrix products in float32. Strides and widths are in bytes, and widths are multiples of eight numbers.

function plus(sum: v128, a: v128, b: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f32x4.relaxed_madd(a, b, sum) : f32x4.add(sum, f32x4.mul(a, b));
}

/**
 * out[i] = start[i] + Σ_k a[i, k] b[k], in tiles of four rows by eight columns. `count` is rounded up to four.
 * The loop over k is not unrolled: the compiler would hoist its loads and run out of registers.
 */
// prettier-ignore
export function dense(
  a: i32, aRow: i32, aStep: i32, count: i32, depth: i32,
  b: i32, bStride: i32, width: i32, start: i32, startStride: i32, out: i32,
): void {
  const twoRows = 2 * aRow, threeRows = 3 * aRow;
  for (let i = 0; i < count; i += 4) {
    for (let j: i32 = 0; j < width; j += 32) {
      let at = start + i * startStride + j;
      let c00 = v128.load(at), c01 = v128.load(at, 16);
      at += startStride;
      let c10 = v128.load(at), c11 = v128.load(at, 16);
      at += startStride;
      let c20 = v128.load(at), c21 = v128.load(at, 16);
      at += startStride;
      let c30 = v128.load(at), c31 = v128.load(at, 16);
      let left = a + i * aRow;
      let right = b + j;
      const end = right + depth * bStride;
      do {
        const b0 = v128.load(right), b1 = v128.load(right, 16);
        let x = v128.load32_splat(left);
        c00 = plus(c00, x, b0); c01 = plus(c01, x, b1);
        x = v128.load32_splat(left + aRow);
        c10 = plus(c10, x, b0); c11 = plus(c11, x, b1);
        x = v128.load32_splat(left + twoRows);
        c20 = plus(c20, x, b0); c21 = plus(c21, x, b1);
        x = v128.load32_splat(left + threeRows);
        c30 = plus(c30, x, b0); c31 = plus(c31, x, b1);
        left += aStep;
        right += bStride;
      } while (right != end);
      at = out + i * width + j;
      v128.store(at, c00); v128.store(at, c01, 16);
      at += width;
      v128.store(at, c10); v128.store(at, c11, 16);
      at += width;
      v128.store(at, c20); v128.store(at, c21, 16);
      at += width;
      v128.store(at, c30); v128.store(at, c31, 16);
    }
  }
}

/** 32 columns of `sparse`. */
// prettier-ignore
function wideStrip(
  masks: i32, words: i32, a: i32, aRow: i32, aStep: i32, count: i32,
  b: i32, bStride: i32, width: i32, start: i32, startStride: i32, out: i32,
): void {
  for (; count > 0; count--, a += aRow, start += startStride, out += width) {
    let c0 = v128.load(start), c1 = v128.load(start, 16), c2 = v128.load(start, 32), c3 = v128.load(start, 48);
    let c4 = v128.load(start, 64), c5 = v128.load(start, 80), c6 = v128.load(start, 96), c7 = v128.load(start, 112);
    for (let word = 0, left = a, right = b; word < words; word++, masks += 8, left += 64 * aStep, right += 64 * bStride) {
      let bits = load<u64>(masks);
      if (bits == 0) continue;
      // V8 repeats the address arithmetic inside any loop that may not run at all.
      do {
        const k = <i32>ctz(bits);
        const x = v128.load32_splat(left + k * aStep), row = right + k * bStride;
        c6 = plus(c6, x, v128.load(row, 96)); c7 = plus(c7, x, v128.load(row, 112));
        // Without a store here V8 does all eight loads first, and spills a sum from its register.
        v128.store(out, c6, 96); v128.store(out, c7, 112);
        c0 = plus(c0, x, v128.load(row)); c1 = plus(c1, x, v128.load(row, 16));
        c2 = plus(c2, x, v128.load(row, 32)); c3 = plus(c3, x, v128.load(row, 48));
        c4 = plus(c4, x, v128.load(row, 64)); c5 = plus(c5, x, v128.load(row, 80));
      } while ((bits &= bits - 1) != 0);
    }
    v128.store(out, c0); v128.store(out, c1, 16); v128.store(out, c2, 32); v128.store(out, c3, 48);
    v128.store(out, c4, 64); v128.store(out, c5, 80); v128.store(out, c6, 96); v128.store(out, c7, 112);
  }
}

/** 24 columns. Sharing one loop with `wideStrip`, by a branch, costs a quarter more time. */
// prettier-ignore
function narrowStrip(
  masks: i32, words: i32, a: i32, aRow: i32, aStep: i32, count: i32,
  b: i32, bStride: i32, width: i32, start: i32, startStride: i32, out: i32,
): void {
  for (; count > 0; count--, a += aRow, start += startStride, out += width) {
    let c0 = v128.load(start), c1 = v128.load(start, 16), c2 = v128.load(start, 32);
    let c3 = v128.load(start, 48), c4 = v128.load(start, 64), c5 = v128.load(start, 80);
    for (let word = 0, left = a, right = b; word < words; word++, masks += 8, left += 64 * aStep, right += 64 * bStride) {
      let bits = load<u64>(masks);
      if (bits == 0) continue;
      do {
        const k = <i32>ctz(bits);
        const x = v128.load32_splat(left + k * aStep), row = right + k * bStride;
        c0 = plus(c0, x, v128.load(row)); c1 = plus(c1, x, v128.load(row, 16));
        c2 = plus(c2, x, v128.load(row, 32)); c3 = plus(c3, x, v128.load(row, 48));
        c4 = plus(c4, x, v128.load(row, 64)); c5 = plus(c5, x, v128.load(row, 80));
      } while ((bits &= bits - 1) != 0);
    }
    v128.store(out, c0); v128.store(out, c1, 16); v128.store(out, c2, 32);
    v128.store(out, c3, 48); v128.store(out, c4, 64); v128.store(out, c5, 80);
  }
}

/** Whether a width can be cut into strips. */
export function suitsSparse(width: i32): bool {
  return width >= 96 && width != 160;
}

/** The product of `dense`, visiting only the k whose bit is set in row i's mask. ReLU leaves half of `a` at zero. */
// prettier-ignore
export function sparse(
  masks: i32, words: i32, a: i32, aRow: i32, aStep: i32, count: i32,
  b: i32, bStride: i32, width: i32, start: i32, startStride: i32, out: i32,
): void {
  let j = 0;
  for (; (width - j) % 128 != 0; j += 96)
    narrowStrip(masks, words, a, aRow, aStep, count, b + j, bStride, width, start + j, startStride, out + j);
  for (; j < width; j += 128)
    wideStrip(masks, words, a, aRow, aStep, count, b + j, bStride, width, start + j, startStride, out + j);
}
