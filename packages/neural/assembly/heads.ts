import { Layer } from "./layer";

function horner(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** Lambert's continued fraction at x/2, then the double-angle formula, which damps its error to float32's own. */
function tanh(x: v128): v128 {
  const half = f32x4.pmax(f32x4.pmin(f32x4.mul(x, f32x4.splat(0.5)), f32x4.splat(4.5)), f32x4.splat(-4.5));
  const square = f32x4.mul(half, half);
  const p = f32x4.mul(half, horner(horner(f32x4.add(square, f32x4.splat(378)), square, 17325), square, 135135));
  const q = horner(horner(horner(f32x4.splat(28), square, 3150), square, 62370), square, 135135);
  return f32x4.div(f32x4.mul(f32x4.add(p, p), q), f32x4.add(f32x4.mul(p, p), f32x4.mul(q, q)));
}

/** One linear output on a hidden layer, as a dot product: a matrix product would waste seven lanes in eight. */
export function singleHead(head: Layer, below: Layer, rows: i32, outputs: i32): void {
  const width = below.width,
    weights = head.transposed,
    bias = load<f32>(head.bias);
  for (let row = 0, at = below.values; row < rows; row++, at += width) {
    let low = f32x4.splat(0),
      high = low;
    for (let j: i32 = 0; j < width; j += 32) {
      low = f32x4.add(low, f32x4.mul(v128.load(at + j), v128.load(weights + j)));
      high = f32x4.add(high, f32x4.mul(v128.load(at + j, 16), v128.load(weights + j, 16)));
    }
    const sum = f32x4.add(low, high);
    const left = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
    store<f32>(outputs + 4 * row, bias + left + (f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3)));
  }
}

/** Sums the gradient of a single linear unit, and leaves each row's delta in `seeds`. */
export function singleHeadBack(head: Layer, below: Layer, rows: i32, outputs: i32, seeds: i32, targets: i32): void {
  let total = load<f32>(head.biasGradient);
  for (let at: i32 = 0; at < 4 * rows; at += 4) {
    if (targets) store<f32>(seeds + at, load<f32>(seeds + at) * (load<f32>(outputs + at) - load<f32>(targets + at)));
    total += load<f32>(seeds + at);
  }
  store<f32>(head.biasGradient, total);
  const width = below.width,
    values = below.values;
  for (let j: i32 = 0; j < width; j += 32) {
    let sum0 = v128.load(head.weightGradient + j),
      sum1 = v128.load(head.weightGradient + j, 16);
    for (let row = 0, at = j; row < rows; row++, at += width) {
      const seed = v128.load32_splat(seeds + 4 * row);
      sum0 = f32x4.add(sum0, f32x4.mul(seed, v128.load(values + at)));
      sum1 = f32x4.add(sum1, f32x4.mul(seed, v128.load(values + at, 16)));
    }
    v128.store(head.weightGradient + j, sum0);
    v128.store(head.weightGradient + j, sum1, 16);
  }
}

/** Gives the layer below a single linear unit its deltas. */
export function spreadSeeds(head: Layer, below: Layer, rows: i32, seeds: i32): void {
  const width = below.width,
    weights = head.transposed;
  for (let row = 0, at = below.deltas; row < rows; row++, at += width) {
    const seed = v128.load32_splat(seeds + 4 * row);
    for (let j: i32 = 0; j < width; j += 16) v128.store(at + j, f32x4.mul(seed, v128.load(weights + j)));
  }
}

/** Any other last layer. Outputs and seeds are not padded: a row's spare lanes fall on the next row, and meet only weights of zero. */
// prettier-ignore
export function generalHead(
  head: Layer, isTanh: bool, rows: i32, stride: i32, outputs: i32, seeds: i32, targets: i32,
): void {
  const width = head.width,
    values = head.values;
  for (let row = 0; row < rows; row++) {
    for (let j: i32 = 0; j < stride; j += 16) {
      let value = v128.load(values + row * width + j);
      if (isTanh) value = tanh(value);
      v128.store(outputs + row * stride + j, value);
      if (!seeds) continue;
      let delta = v128.load(seeds + row * stride + j);
      if (isTanh) delta = f32x4.mul(f32x4.sub(f32x4.splat(1), f32x4.mul(value, value)), delta);
      else if (targets) delta = f32x4.mul(delta, f32x4.sub(value, v128.load32_splat(targets + 4 * row)));
      v128.store(head.deltas + row * width + j, delta);
      v128.store(head.biasGradient + j, f32x4.add(v128.load(head.biasGradient + j), delta));
    }
  }
}
