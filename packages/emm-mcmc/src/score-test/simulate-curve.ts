import type { Key, Paths, StateSpaceCurve } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import type { ShockPlan } from "../criterion/shocks.js";

/** Some of a curve's fitted columns, with their errors, as the likelihood takes them to have been drawn. */
export function simulateCurve(
  curve: StateSpaceCurve,
  columns: readonly number[],
  { paths, periods, burnIn }: Omit<ShockPlan, "key">,
  key: Key,
): Paths {
  const { maturities, periodsPerYear } = curve.observed;
  const { errors } = curve.stateSpace();
  const model = curve.stateSpace(columns.map((j) => maturities[j]));
  const factors = model.dynamics.support.length;
  const series = columns.length;
  const random = randomStream(key);
  const shocks = { values: random.normals((burnIn + periods) * factors * paths), paths, series: factors, burnIn };
  const states = new Float64Array(shocks.values.length);
  model.dynamics.path(shocks, 1 / periodsPerYear, states);

  const values = random.normals((burnIn + periods) * series * paths);
  const state = new Float64Array(factors);
  const yields = new Float64Array(series);
  for (let t = 0; t < burnIn + periods; t++) {
    for (let p = 0; p < paths; p++) {
      for (let i = 0; i < factors; i++) state[i] = states[(t * factors + i) * paths + p];
      model.observe(state, yields);
      for (let j = 0, n = t * series * paths + p; j < series; j++, n += paths)
        values[n] = yields[j] + errors[columns[j]] * values[n];
    }
  }
  return { values, paths, series, burnIn };
}
