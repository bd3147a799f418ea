import { defineComponent, type Diagnostic, type Run, type Task } from "@eigenprice/core";
import { lbfgs, mean, sum } from "@eigenprice/numerics";
import { leastSquares, residualsOf } from "@eigenprice/numerics/internal";
import { z } from "zod";
import { release } from "../release.js";
import { when } from "../when.js";
import { VolatilityLikelihood, type VolatilityData } from "./deviance.js";
import { betasOf, type Recursion } from "./recursion.js";

/** Which recursion to fit, and from where. The data should have a size near 1. */
export type VolatilitySearch = VolatilityData & {
  readonly archLags: number;
  /** Starting values for α⁺, α⁻ and β. */
  readonly guess: readonly number[];
  readonly errors: "normal" | "student";
  readonly power?: 1 | 2;
  readonly hasSlowTerm?: boolean;
  /** Keeps the GJR variance's persistence at or below 1. */
  readonly isStationary?: boolean;
  /** Starts the recursion from the size of the first residuals, and not from that of all. */
  readonly isBackcast?: boolean;
  /** Only the deviance is wanted, to about 0.001. */
  readonly isRough?: boolean;
};

export type FittedVolatility = {
  readonly mean: readonly number[];
  readonly recursion: Recursion;
  /** Of the Student t errors, or null for normal ones. */
  readonly degreesOfFreedom: number | null;
  /** Twice the returns' negative log-likelihood a row, less a constant. */
  readonly deviance: number;
  readonly converged: boolean;
};

// Relative to the usual level. It keeps the likelihood bounded over runs of zero returns.
const SMALLEST_OMEGA = 1e-6;
// The search is flat in a root at zero and could never leave it, so no term starts below this.
const SMALLEST_GUESS = 0.002;
// Below the lower bound the variance all but vanishes, and above the upper one the errors are as good as normal.
const DEGREES = { fewest: 2.1, usual: 7, most: 500 };
// A persistence over 1 costs this times the square of its excess, which leaves an excess of about 0.0001.
const PERSISTENCE_PENALTY = 1000;
// The share of the level that each of δ, φ and κ starts with.
const EXTRA_SHARE = 0.02;
// The first rows, and their falling weights, as in Python's arch.
const BACKCAST = { rows: 75, decay: 0.94 };

function backcastOf(residuals: Float64Array): number {
  const first = residuals.slice(0, BACKCAST.rows);
  const weights = first.map((_, t) => BACKCAST.decay ** t);
  return sum(first.map((residual, t) => weights[t] * residual ** 2)) / sum(weights);
}

/** Starting values for α⁺, α⁻ and β: one persistent and one short-lived. */
export function varianceGuesses(archLags: number, garchLags: number): number[][] {
  const spread = (total: number, lags: number): number[] => new Array<number>(lags).fill(total / lags);
  return [
    [0.06, 0.92],
    [0.2, 0.3],
  ].map(([alpha, beta]) => [...spread(2 * alpha, 2 * archLags), ...spread(beta, garchLags)]);
}

/** The inverse of the degrees of freedom runs between its bounds as the squared sine of an angle. */
function degreesAt(angle: number): { value: number; slope: number } {
  const width = 1 / DEGREES.fewest - 1 / DEGREES.most;
  const value = 1 / (1 / DEGREES.most + width * Math.sin(angle) ** 2);
  return { value, slope: -value * value * width * Math.sin(2 * angle) };
}

export function searchVolatility(search: VolatilitySearch): FittedVolatility {
  const { y, x, swings, archLags, guess, errors, power, hasSlowTerm, isStationary, isBackcast, isRough } = search;
  const plain = leastSquares({ y, x });
  const sizeOf = (values: Float64Array): number => mean(values.map((value) => Math.abs(value) ** (power ?? 2)));
  const residuals = residualsOf({ y, x }, plain);
  const usual = sizeOf(residuals);
  const start = isBackcast ? backcastOf(residuals) : usual;
  const usualRange = swings ? sizeOf(swings.range) : usual;
  const extras = (swings ? 2 : 0) + (hasSlowTerm ? 1 : 0);
  const persistenceWeights = guess.map((_, i) => (i < 2 * archLags ? 0.5 : 1));
  const persistenceOf = (terms: readonly number[]): number => sum(terms.map((term, i) => persistenceWeights[i] * term));

  // The search is over the square roots of the terms, in units that make them alike, which keeps them positive.
  const units = [usual, ...guess.map(() => 1), ...new Array<number>(extras).fill(usual / usualRange)];
  const shares = [1 - persistenceOf(guess), ...guess].map((value) => value * (1 - extras * EXTRA_SHARE));
  const roots = units.map((_, i) => Math.sqrt(Math.max(shares[i] ?? EXTRA_SHARE, SMALLEST_GUESS)));
  const angle = Math.asin(Math.sqrt(DEGREES.fewest / DEGREES.usual));
  const first = Float64Array.from([...plain, ...roots, ...(errors === "student" ? [angle] : [])]);
  const angleAt = x.length + units.length;

  function recursionAt(point: Float64Array): Recursion {
    const values = units.map((unit, i) => unit * (point[x.length + i] ** 2 + (i === 0 ? SMALLEST_OMEGA : 0)));
    const [whole, fall] = values.slice(1 + guess.length);
    return {
      archLags,
      start,
      terms: values.slice(0, 1 + guess.length),
      ...(power && { power }),
      ...(swings && { range: { whole, fall } }),
      ...(hasSlowTerm && { slow: { weight: values[values.length - 1], start: usualRange } }),
    };
  }

  const likelihood = new VolatilityLikelihood({ y, x, swings }, recursionAt(first));
  function objective(point: Float64Array, gradient: Float64Array): number {
    const recursion = recursionAt(point);
    if (sum(betasOf(recursion)) >= 1) return Infinity;
    const degrees = errors === "student" ? degreesAt(point[angleAt]) : undefined;
    const { value, byMean, byTerms, byDegrees } = likelihood.at(point, recursion, degrees?.value ?? Infinity);
    const excess = isStationary ? Math.max(0, persistenceOf(recursion.terms.slice(1)) - 1) : 0;
    gradient.set(byMean);
    byTerms.forEach((slope, i) => {
      const penalty = 2 * PERSISTENCE_PENALTY * excess * (persistenceWeights[i - 1] ?? 0);
      gradient[x.length + i] = 2 * point[x.length + i] * units[i] * (slope + penalty);
    });
    if (degrees) gradient[angleAt] = byDegrees * degrees.slope;
    return value + PERSISTENCE_PENALTY * excess * excess;
  }

  const { point, converged } = lbfgs(objective, first, {
    gradientTolerance: isRough ? 1e-2 : errors === "student" ? 1e-4 : 1e-6,
  });
  const recursion = recursionAt(point);
  const degreesOfFreedom = errors === "student" ? degreesAt(point[angleAt]).value : null;
  const { ofReturns } = likelihood.at(point, recursion, degreesOfFreedom ?? Infinity);
  return { mean: [...point.subarray(0, x.length)], recursion, degreesOfFreedom, deviance: ofReturns, converged };
}

export const volatilityTask = defineComponent(
  {
    use: "volatility",
    version: 1,
    kind: "task",
    release,
    description: "Fits a mean and a volatility recursion by quasi-likelihood",
    options: z.strictObject({}),
  },
  (): Pick<Task<VolatilitySearch, null, FittedVolatility>, "isBrief" | "open"> => ({
    isBrief: true,
    open: async (search) => ({ init: () => null, step: () => ({ state: null, chunk: searchVolatility(search) }) }),
  }),
);

export async function fitVolatility(run: Run, name: string, search: VolatilitySearch): Promise<FittedVolatility> {
  return (await run.task(name, volatilityTask(), search, 1)).chunks[0];
}

// Starts that reach the same peak differ by rounding; the earliest then wins, whatever the units.
const SAME_PEAK = 1e-7;

/** The best of the fits from several starts. */
export async function fitFromEach(
  run: Run,
  guesses: readonly (readonly number[])[],
  search: Omit<VolatilitySearch, "guess">,
): Promise<FittedVolatility> {
  const fits = await Promise.all(guesses.map((guess, i) => fitVolatility(run, `variance/${i}`, { ...search, guess })));
  return fits.reduce((earlier, fit) => (fit.deviance < earlier.deviance - SAME_PEAK ? fit : earlier));
}

export function searchDiagnostics({ converged, recursion }: FittedVolatility): Diagnostic[] {
  return when(
    !converged,
    "warning",
    "variance-not-converged",
    `The search for the variance equation stopped short of a peak, with Σβ = ${sum(betasOf(recursion)).toFixed(4)}.`,
    "Look for outliers or a break in the series, or try the quantile model with a constant scale, by `archLags: 0`.",
  );
}
