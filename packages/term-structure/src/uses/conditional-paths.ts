// Real-world paths, given the value of some function of the state at a later month.
//
// A path is a function of normal shocks. Draw them all but for one direction, and solve for the score along it at which
// the condition holds. Weighted by its density there over the function's slope, each solution is an exact draw.
import type { Dynamics, State } from "@eigenprice/core";
import { dot, grid, normalCdf, normalDensity, type Random } from "@eigenprice/numerics";
import { along, signChanges } from "@eigenprice/numerics/internal";
import { FURTHEST_SCORE } from "../pricing/payoff.js";
import { STEPS_A_YEAR } from "./scenarios.js";

const SCANNED = grid(-FURTHEST_SCORE, FURTHEST_SCORE, 9);
// In normal scores. The condition then holds to far under a millionth of a basis point.
const TOLERANCE = 1e-10;
const SLOPE_STEP = 1e-4;

/** A model's real-world paths, month by month. */
export interface MonthlyPaths {
  readonly shocksAMonth: number;
  /** The state at the end of each month that the shocks span. */
  follow(start: State, shocks: Float64Array): State[];
}

export function monthlyPaths(dynamics: Dynamics): MonthlyPaths {
  const factors = dynamics.support.length;
  // A Gaussian step is exact at any length.
  const substeps = dynamics.gaussian ? 1 : STEPS_A_YEAR / 12;
  const step = dynamics.stepper(1 / (12 * substeps));
  const next = new Float64Array(factors);
  return {
    shocksAMonth: factors * substeps,
    follow(state, shocks) {
      const states: State[] = [];
      for (let n = 0; n < shocks.length;) {
        for (let substep = 0; substep < substeps; substep++) {
          for (let i = 0; i < factors; i++) next[i] = shocks[n++];
          state = step(state, next);
        }
        states.push(state);
      }
      return states;
    },
  };
}

/** That `miss` is zero after some months. */
export type Condition = { readonly months: number; miss(state: State): number };

/** Shocks up to the condition's month that meet it. The weights add up to the density of `miss` at zero. */
export type Solution = { readonly shocks: Float64Array; readonly weight: number };

/** The unit vector of shocks that moves the miss most, from the path without shocks. Each month's substeps move together. */
function steepestShocks(
  missAfter: (shocks: Float64Array) => number,
  months: number,
  size: number,
  factors: number,
): Float64Array {
  const still = new Float64Array(months * size);
  const gradient = still.slice();
  for (let month = 0; month < months; month++) {
    for (let i = 0; i < factors; i++) {
      const push = still.map((_, n) => Number(Math.floor(n / size) === month && n % factors === i));
      const slope = missAfter(along(still, push, SLOPE_STEP)) - missAfter(along(still, push, -SLOPE_STEP));
      push.forEach((isPushed, n) => (gradient[n] += isPushed * slope));
    }
  }
  const length = Math.sqrt(dot(gradient, gradient));
  return gradient.map((value) => value / length);
}

/** The solutions on some random lines, and the probability that `miss` is above zero. */
export function solveCondition(
  { shocksAMonth, follow }: MonthlyPaths,
  start: State,
  { months, miss }: Condition,
  lines: number,
  random: Random,
): { solutions: Solution[]; above: number } {
  const missAfter = (shocks: Float64Array): number => miss(follow(start, shocks)[months - 1]);
  const direction = steepestShocks(missAfter, months, shocksAMonth, start.length);
  const solutions: Solution[] = [];
  let above = 0;
  for (let line = 0; line < lines; line++) {
    const drawn = random.normals(direction.length);
    const origin = along(drawn, direction, -dot(drawn, direction));
    const missAt = (score: number): number => missAfter(along(origin, direction, score));
    const roots = signChanges(missAt, SCANNED, TOLERANCE).filter(Number.isFinite);
    const slopes = roots.map((root) => (missAt(root + SLOPE_STEP) - missAt(root - SLOPE_STEP)) / (2 * SLOPE_STEP));
    const startsAbove = roots.length > 0 ? slopes[0] < 0 : missAt(0) > 0;
    above += Number(startsAbove) / lines;
    roots.forEach((root, n) => {
      const weight = normalDensity(root) / (Math.abs(slopes[n]) * lines);
      if (!Number.isFinite(weight)) return;
      above += (Math.sign(slopes[n]) * normalCdf(-root)) / lines;
      solutions.push({ shocks: along(origin, direction, root), weight });
    });
  }
  return { solutions, above };
}
