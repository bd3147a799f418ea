/** Independent paths, interleaved: series `j` of path `p` in period `t` is `values[(t * series + j) * paths + p]`. */
export type Paths = {
  readonly values: Float64Array;
  readonly paths: number;
  readonly series: number;
  /** Leading periods of each path that only warm up recursions. */
  readonly burnIn: number;
};

/** The periods in each path, burn-in included. */
export function periodsIn({ values, paths, series }: Paths): number {
  return values.length / (paths * series);
}

/** A copy of one series of one path, after the burn-in. */
export function pathOf(simulated: Paths, path: number, column = 0): Float64Array {
  const { values, paths, series, burnIn } = simulated;
  const result = new Float64Array(periodsIn(simulated) - burnIn);
  for (let t = 0; t < result.length; t++) result[t] = values[((t + burnIn) * series + column) * paths + path];
  return result;
}
