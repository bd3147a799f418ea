import { periodsIn, type Paths } from "@eigenprice/core";
import { gaussianPath } from "@eigenprice/numerics";
import { NOT_POSITIVE, yieldAt, type Pricer } from "./pricer.js";

export function plainPricer(shocks: Paths, series: number): Pricer {
  const { paths, burnIn } = shocks;
  const periods = periodsIn(shocks);
  const states = new Float64Array(periods * paths);
  const values = new Float64Array(periods * series * paths);
  return (state, formulas) => {
    if ("persistence" in state) gaussianPath(shocks, state.persistence, states);
    else state.write(states);
    for (let t = 0; t < periods; t++) {
      for (let j = 0; j < series; j++) {
        for (let p = 0; p < paths; p++) {
          const value = yieldAt(formulas[j], states[t * paths + p]);
          if (Number.isNaN(value)) return NOT_POSITIVE;
          values[(t * series + j) * paths + p] = value;
        }
      }
    }
    return { values, paths, series, burnIn };
  };
}
