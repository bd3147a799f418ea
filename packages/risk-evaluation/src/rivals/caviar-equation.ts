import { mean, quantiles } from "@eigenprice/numerics";
import { quantileCoefficients, residualsOf } from "@eigenprice/numerics/internal";
import { checkLoss } from "../check-loss.js";

/** q(t) = intercept + persistence q(t−1) + rise max(y(t−1), 0) + fall max(−y(t−1), 0), from q(0) = start. */
export type CaviarEquation = {
  readonly start: number;
  readonly intercept: number;
  readonly persistence: number;
  readonly rise: number;
  readonly fall: number;
};

// Engle and Manganelli start the recursion at the quantile of this many first rows.
const START_ROWS = 300;
// Beyond this memory, 1/(1 − persistence), the start is never forgotten and the intercept is a trend.
const LONGEST_MEMORY = 200;
// The loss has several shallow minima in the persistence. Memories 25% apart tell them from each other.
const GRID_STEPS = 24;
const REFINED_MINIMA = 2;
// Each halves the step, which leaves the memory within 0.4%.
const HALVINGS = 6;

/** The quantile of every row, and last of the period after them. */
export function caviarPath(
  { start, intercept, persistence, rise, fall }: CaviarEquation,
  y: Float64Array,
): Float64Array {
  const path = new Float64Array(y.length + 1);
  path[0] = start;
  for (let t = 0; t < y.length; t++) path[t + 1] = intercept + persistence * path[t] + (y[t] > 0 ? rise : -fall) * y[t];
  return path;
}

/** `position` is the persistence's place on the grid, and may lie between its points. */
type Trial = { readonly position: number; readonly coefficients: number[]; readonly loss: number };

const persistenceAt = (position: number): number => 1 - LONGEST_MEMORY ** (-position / GRID_STEPS);

/** At a given persistence the equation is linear in its other coefficients, so they are found exactly. */
function profile(y: Float64Array, tau: number, start: number): (position: number, near?: Trial) => Trial {
  const [rest, ones, rises, falls] = [0, 1, 2, 3].map(() => new Float64Array(y.length));
  const regression = { y: rest, x: [ones, rises, falls] };
  return (position, near) => {
    const persistence = persistenceAt(position);
    rest[0] = y[0] - start;
    for (let t = 1, inherited = start; t < y.length; t++) {
      inherited *= persistence;
      rest[t] = y[t] - inherited;
      ones[t] = 1 + persistence * ones[t - 1];
      rises[t] = Math.max(y[t - 1], 0) + persistence * rises[t - 1];
      falls[t] = Math.max(-y[t - 1], 0) + persistence * falls[t - 1];
    }
    const coefficients = quantileCoefficients(regression, tau, near?.coefficients);
    const residuals = residualsOf(regression, coefficients);
    let loss = 0;
    for (let t = 0; t < y.length; t++) loss += checkLoss(residuals[t], tau);
    return { position, coefficients, loss };
  };
}

const better = (a: Trial, b: Trial): Trial => (b.loss < a.loss ? b : a);

/** The equation with the least check loss. */
export function fitCaviar(values: Float64Array, tau: number): CaviarEquation {
  const unit = mean(values.map(Math.abs)) || 1;
  const y = values.map((value) => value / unit);
  const [start] = quantiles(y.subarray(0, START_ROWS), [tau]);
  const trialAt = profile(y, tau, start);

  function refine(from: Trial): Trial {
    let best = from;
    for (let halving = 1; halving <= HALVINGS; halving++) {
      const sides = [-1, 1].map((side) => best.position + side / 2 ** halving);
      const trials = sides.filter((at) => at >= 0 && at <= GRID_STEPS).map((at) => trialAt(at, best));
      best = trials.reduce(better, best);
    }
    return best;
  }

  const grid: Trial[] = [];
  for (let position = 0; position <= GRID_STEPS; position++) grid.push(trialAt(position, grid.at(-1)));
  const minima = grid.filter(({ loss }, i) => [grid[i - 1], grid[i + 1]].every((next) => !next || loss <= next.loss));
  const lowest = minima.sort((a, b) => a.loss - b.loss).slice(0, REFINED_MINIMA);
  const { position, coefficients } = lowest.map(refine).reduce(better);
  const [intercept, rise, fall] = coefficients;
  return { start: start * unit, intercept: intercept * unit, persistence: persistenceAt(position), rise, fall };
}
