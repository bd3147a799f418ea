import type { State, StateSpace } from "@eigenprice/core";
import { rootMeanSquare } from "@eigenprice/numerics";

// A year's changes, or for quarterly data this many, give a standard deviation to about a fifth.
const FEWEST_WINDOW_ROWS = 12;
// With fewer changes than this, a calm spell could be chance.
const FEWEST_CHANGES = 6;

/** The standard deviation of each series' change over `years` from a state, without its measurement error. */
export function modelVolatility(
  { dynamics, observe, errors }: StateSpace,
  years: number,
): (state: State) => Float64Array {
  const step = dynamics.stepper(years);
  const origin = dynamics.support.map(() => 0);
  const [centre, up, down] = [0, 1, 2].map(() => new Float64Array(errors.length));
  const observeAfter = (state: State, shocks: number[], values: Float64Array): void =>
    observe(Float64Array.from(step(state, shocks)), values);
  return (state) => {
    const variances = new Float64Array(errors.length);
    observeAfter(state, origin, centre);
    for (let i = 0; i < origin.length; i++) {
      observeAfter(state, origin.with(i, 1), up);
      observeAfter(state, origin.with(i, -1), down);
      // The second term is all that is left at a floor, where the slope vanishes.
      for (let j = 0; j < variances.length; j++)
        variances[j] += ((up[j] - down[j]) / 2) ** 2 + (up[j] + down[j] - 2 * centre[j]) ** 2 / 2;
    }
    return variances.map(Math.sqrt);
  };
}

/** The root mean square of the changes between consecutive cells; NaN where there are too few. */
export function realisedVolatility(values: Float64Array): number {
  const changes = values
    .subarray(1)
    .map((value, row) => value - values[row])
    .filter(Number.isFinite);
  return changes.length < FEWEST_CHANGES ? NaN : rootMeanSquare(changes);
}

/** The same over the year up to a row. */
export function recentVolatility(values: Float64Array, row: number, periodsPerYear: number): number {
  const window = Math.max(FEWEST_WINDOW_ROWS, Math.round(periodsPerYear));
  return realisedVolatility(values.subarray(Math.max(0, row - window), row + 1));
}
