import type { Paths, StateSpace } from "@eigenprice/core";

/** Simulates a state from its shocks, with `years` between periods, and gives the model's `series` without their errors. */
export function observePaths(model: StateSpace, shocks: Paths, years: number, series: number): Paths {
  const { paths, burnIn, series: factors } = shocks;
  const states = new Float64Array(shocks.values.length);
  model.dynamics.path(shocks, years, states);
  const periods = states.length / (factors * paths);
  const values = new Float64Array(periods * series * paths);
  const state = new Float64Array(factors);
  const observed = new Float64Array(series);
  for (let t = 0; t < periods; t++) {
    for (let p = 0; p < paths; p++) {
      for (let i = 0; i < factors; i++) state[i] = states[(t * factors + i) * paths + p];
      model.observe(state, observed);
      for (let j = 0; j < series; j++) values[(t * series + j) * paths + p] = observed[j];
    }
  }
  return { values, paths, series, burnIn };
}
