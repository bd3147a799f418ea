import { periodsIn, type Paths } from "@eigenprice/core";
import { monomials } from "@eigenprice/numerics";
import { NOT_POSITIVE, yieldAt, type Pricer, type PricerShape } from "./pricer.js";

export function plainPricer(shocks: Paths, { series, exponentDegree, polynomialDegree, years }: PricerShape): Pricer {
  const { paths, burnIn, series: factors } = shocks;
  const periods = periodsIn(shocks);
  const table = monomials(factors, Math.max(exponentDegree, polynomialDegree));
  const states = new Float64Array(shocks.values.length);
  const state = new Float64Array(factors);
  const values = new Float64Array(periods * series * paths);
  return (dynamics, formulas) => {
    dynamics.path(shocks, years, states);
    for (let t = 0; t < periods; t++) {
      for (let p = 0; p < paths; p++) {
        for (let i = 0; i < factors; i++) state[i] = states[(t * factors + i) * paths + p];
        const powers = table.at(state);
        for (let j = 0; j < series; j++) {
          const value = yieldAt(formulas[j], powers);
          if (Number.isNaN(value)) return NOT_POSITIVE;
          values[(t * series + j) * paths + p] = value;
        }
      }
    }
    return { values, paths, series, burnIn };
  };
}
