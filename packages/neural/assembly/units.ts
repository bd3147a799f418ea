import { BLOCK, Layer } from "./layer";

// The hash is that of src/kernels/dropout.ts.
const GOLDEN = 0x9e3779b9,
  FIRST = 0x7feb352d,
  SECOND = 0x846ca68b;

export function mix(h: u32): u32 {
  h = (h ^ (h >>> 16)) * <u32>FIRST;
  h = (h ^ (h >>> 15)) * <u32>SECOND;
  return h ^ (h >>> 16);
}

/** ReLU and dropout in place, recording which units stay active. */
export function activate(layer: Layer, rows: i32, key: u32, firstRow: i32, threshold: i32, scale: f32): void {
  const width = layer.width,
    words = layer.words,
    rowMasks = layer.rowMasks,
    maskBytes = layer.maskBytes;
  const zero = f32x4.splat(0),
    factor = f32x4.splat(scale),
    limit = i32x4.splat(threshold);
  const first = i32x4.splat(<i32>FIRST),
    second = i32x4.splat(<i32>SECOND),
    stride = i32x4.splat((<i32>GOLDEN) << 2);
  const lanes = i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(<i32>GOLDEN));
  let at = layer.values;
  for (let row = 0; row < rows; row++) {
    let counter = i32x4.add(lanes, i32x4.splat(mix(key + <u32>(firstRow + row))));
    for (let group: i32 = 0; group < width >> 5; group++, at += 32) {
      const low = v128.load(at),
        high = v128.load(at, 16);
      let lowOn = f32x4.gt(low, zero),
        highOn = f32x4.gt(high, zero);
      if (scale != 1) {
        let h = i32x4.mul(v128.xor(counter, i32x4.shr_u(counter, 16)), first);
        h = i32x4.mul(v128.xor(h, i32x4.shr_u(h, 15)), second);
        h = v128.xor(h, i32x4.shr_u(h, 16));
        counter = i32x4.add(counter, stride);
        lowOn = v128.and(lowOn, i32x4.lt_s(h, limit));
        highOn = v128.and(highOn, i32x4.lt_s(i32x4.shl(h, 16), limit));
      }
      v128.store(at, v128.and(f32x4.mul(low, factor), lowOn));
      v128.store(at, v128.and(f32x4.mul(high, factor), highOn), 16);
      const bits = i32x4.bitmask(lowOn) | (i32x4.bitmask(highOn) << 4);
      store<u8>(rowMasks + 8 * words * row + group, bits);
      store<u8>(maskBytes + BLOCK * group + row, bits);
    }
  }
}

/** Turns each row's active units into each unit's active rows. */
export function transposeMasks(layer: Layer, rows: i32): void {
  const present: u64 = ~(<u64>0) >> (BLOCK - rows);
  for (let group: i32 = 0; group < layer.width >> 5; group++) {
    const at = layer.maskBytes + BLOCK * group;
    const a = v128.load(at),
      b = v128.load(at, 16),
      c = v128.load(at, 32),
      d = v128.load(at, 48);
    for (let unit = 0; unit < 8; unit++) {
      const up = 7 - unit;
      const low = i8x16.bitmask(i16x8.shl(a, up)) | (i8x16.bitmask(i16x8.shl(b, up)) << 16);
      const high = i8x16.bitmask(i16x8.shl(c, up)) | (i8x16.bitmask(i16x8.shl(d, up)) << 16);
      store<u64>(layer.unitMasks + 64 * group + 8 * unit, ((<u64>(<u32>low)) | ((<u64>high) << 32)) & present);
    }
  }
}

/** Takes deltas back through ReLU and dropout, and adds them to the bias's gradient. */
export function gate(layer: Layer, rows: i32, scale: f32): void {
  const width = layer.width,
    values = layer.values,
    deltas = layer.deltas;
  const zero = f32x4.splat(0),
    factor = f32x4.splat(scale);
  for (let j: i32 = 0; j < width; j += 16) {
    let total = v128.load(layer.biasGradient + j);
    for (let at = j, end = j + rows * width; at != end; at += width) {
      const delta = v128.and(f32x4.mul(v128.load(deltas + at), factor), f32x4.gt(v128.load(values + at), zero));
      v128.store(deltas + at, delta);
      total = f32x4.add(total, delta);
    }
    v128.store(layer.biasGradient + j, total);
  }
}

/** As `gate`, for deltas that are `seeds` by row times `weights` by unit. It scales the seeds, and writes no delta. */
export function gateSeeds(layer: Layer, rows: i32, scale: f32, seeds: i32, weights: i32): void {
  const width = layer.width,
    end = seeds + 4 * rows,
    zero = f32x4.splat(0);
  for (let seed = seeds; seed < end; seed += 4) store<f32>(seed, scale * load<f32>(seed));
  for (let j: i32 = 0; j < width; j += 32) {
    let low = zero,
      high = zero;
    for (let seed = seeds, at = layer.values + j; seed < end; seed += 4, at += width) {
      const value = v128.load32_splat(seed);
      low = f32x4.add(low, v128.and(value, f32x4.gt(v128.load(at), zero)));
      high = f32x4.add(high, v128.and(value, f32x4.gt(v128.load(at, 16), zero)));
    }
    const sums = layer.biasGradient + j;
    v128.store(sums, f32x4.add(v128.load(sums), f32x4.mul(low, v128.load(weights + j))));
    v128.store(sums, f32x4.add(v128.load(sums, 16), f32x4.mul(high, v128.load(weights + j, 16))), 16);
  }
}
