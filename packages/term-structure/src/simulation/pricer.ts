import type { Dynamics, Inadmissible, Paths } from "@eigenprice/core";

/** A yield as exponent(x) + scale · ln(later(x) / now(x)), each polynomial given by its monomial coefficients. */
export type YieldFormula = {
  readonly exponent: Float64Array;
  readonly now: Float64Array;
  readonly later: Float64Array;
  readonly scale: number;
};

/** The sizes that stay the same for all parameter values. */
export type PricerShape = {
  readonly series: number;
  readonly exponentDegree: number;
  readonly polynomialDegree: number;
  /** The time between periods. */
  readonly years: number;
};

/** Simulates a state from fixed shocks and prices one yield for each formula. Each call overwrites the last paths. */
export type Pricer = (dynamics: Dynamics, formulas: readonly YieldFormula[]) => Paths | Inadmissible;

export const NOT_POSITIVE: Inadmissible = { reason: "the kernel is not positive along the simulated path" };

/** The shared `dot` sees every kind of array, which makes it several times slower than this in the hot loops. */
export function combine(coefficients: Float64Array, powers: Float64Array): number {
  let total = 0;
  for (let k = 0; k < coefficients.length; k++) total += coefficients[k] * powers[k];
  return total;
}

/** `powers` are the monomials' values at the state. NaN where the kernel is not positive. */
export function yieldAt({ exponent, now, later, scale }: YieldFormula, powers: Float64Array): number {
  if (now.length === 1) return combine(exponent, powers);
  const present = combine(now, powers);
  const future = combine(later, powers);
  return present > 0 && future > 0 ? combine(exponent, powers) + scale * Math.log(future / present) : NaN;
}
