import type { Inadmissible, Paths } from "@eigenprice/core";

/** A yield as a function of one state: offset + scale · ln(later(x) / now(x)), with monomial coefficients. */
export type YieldFormula = {
  readonly now: Float64Array;
  readonly later: Float64Array;
  readonly offset: number;
  readonly scale: number;
};

/** A standard Gaussian state with this autocorrelation, or any state from a function that writes its path. */
export type StatePath = { readonly persistence: number } | { write(states: Float64Array): void };

/** Simulates a state from fixed shocks and prices one yield for each formula. Each call overwrites the last paths. */
export type Pricer = (state: StatePath, formulas: readonly YieldFormula[]) => Paths | Inadmissible;

export const NOT_POSITIVE: Inadmissible = { reason: "the kernel is not positive along the simulated path" };

export function yieldAt({ now, later, offset, scale }: YieldFormula, x: number): number {
  let present = 0;
  let future = 0;
  for (let power = now.length - 1; power >= 0; power--) {
    present = present * x + now[power];
    future = future * x + later[power];
  }
  return present > 0 && future > 0 ? offset + scale * Math.log(future / present) : NaN;
}
