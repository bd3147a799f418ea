import type { StateSpaceCurve } from "@eigenprice/core";
import { expectedAverage, type Accuracy } from "@eigenprice/numerics/internal";

/** The real-world expected short rate, averaged over the life of each fitted bond, as a function of today's state. */
export function expectedShortRates(model: StateSpaceCurve, accuracy: Accuracy): (state: Float64Array) => Float64Array {
  const view = model.stateSpace([0]);
  const value = new Float64Array(1);
  function at(state: Float64Array): number {
    view.observe(state, value);
    return value[0];
  }
  const degree = view.isLinear ? 1 : view.isQuadratic ? 2 : undefined;
  const averages = model.observed.maturities.map(expectedAverage(view.dynamics, { at, degree }, accuracy));
  return (state) => {
    const rates = new Float64Array(averages.length);
    for (let j = 0; j < rates.length; j++) rates[j] = averages[j](state);
    return rates;
  };
}
