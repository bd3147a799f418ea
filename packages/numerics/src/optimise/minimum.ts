export type Minimum = { readonly point: Float64Array; readonly value: number; readonly converged: boolean };

/** x + length · direction. */
export function along(x: Float64Array, direction: Float64Array, length: number): Float64Array {
  const point = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) point[i] = x[i] + length * direction[i];
  return point;
}
