import type { State } from "@eigenprice/core";
import { expectedAverage } from "@eigenprice/numerics/internal";
import type { Discounting } from "../curves/discounting.js";

type Averages = ReturnType<typeof expectedAverage>;

// A curve's maturities share one expected path.
const known = new WeakMap<Discounting, Averages>();

function averagesOf({ realWorld, forwardRate, shortRateDegree }: Discounting): Averages {
  const shortRate = forwardRate(0);
  const state = realWorld.support.map(() => NaN);
  function at(values: Float64Array): number {
    for (let i = 0; i < state.length; i++) state[i] = values[i];
    return shortRate(state);
  }
  return expectedAverage(realWorld, { at, degree: shortRateDegree }, "finest");
}

/** The real-world expected short rate, averaged over the next `years`, as a function of today's state. */
export function expectedShortRate(discounting: Discounting, years: number): (state: State) => number {
  const averages = known.get(discounting) ?? averagesOf(discounting);
  known.set(discounting, averages);
  return averages(years);
}
