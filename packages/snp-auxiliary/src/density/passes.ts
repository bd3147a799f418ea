// Loops over time. Each element of a vector or matrix that moves in time is one array, so the algebra is a few of these.

/** One array for each element of a vector or matrix, with one value a row. */
export type Columns = readonly Float64Array[];

export function zeros(count: number, rows: number): Float64Array[] {
  return Array.from({ length: count }, () => new Float64Array(rows));
}

/** target(t) += weight · source(t − lag), where the source is zero before its first row. */
export function addLagged(
  target: Float64Array,
  weight: number,
  source: Float64Array,
  lag: number,
  from: number,
  to: number,
): void {
  for (let t = Math.max(from, lag); t < to; t++) target[t] += weight * source[t - lag];
}

/** target(t) += weight · a(t) · b(t). */
export function addProduct(
  target: Float64Array,
  weight: number,
  a: Float64Array,
  b: Float64Array,
  from: number,
  to: number,
): void {
  for (let t = from; t < to; t++) target[t] += weight * a[t] * b[t];
}

/** Σ a(t) · b(t − lag), from row `from` on. */
export function laggedDot(a: Float64Array, b: Float64Array, lag: number, from: number): number {
  let total = 0;
  for (let t = Math.max(from, lag); t < a.length; t++) total += a[t] * b[t - lag];
  return total;
}

export function sumOf(values: Float64Array, from: number, to: number): number {
  let total = 0;
  for (let t = from; t < to; t++) total += values[t];
  return total;
}

/** Zeroes a derivative in the rows where a one-sided shock is cut off, without a branch. */
export function maskBy(derivative: Float64Array, shock: Float64Array): void {
  for (let t = 0; t < shock.length; t++) derivative[t] *= Number(shock[t] > 0);
}
