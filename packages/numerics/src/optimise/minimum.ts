export type Minimum = { readonly point: Float64Array; readonly value: number; readonly converged: boolean };

/** x + length · direction. */
export function along(x: Float64Array, direction: Float64Array, length: number): Float64Array {
  return x.map((value, i) => value + length * direction[i]);
}
