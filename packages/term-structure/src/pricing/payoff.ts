import type { Numbers } from "@eigenprice/core";

/** A payment some years after an option expires. The strike is one at zero. */
export type Flow = { readonly after: number; readonly amount: number };

/** A payoff along one line through the normal scores. */
export interface Line {
  at(score: number): number;
  /** Against the standard normal density. Either end may be infinite. */
  integral(from: number, to: number): number;
}

/**
 * The value of some flows at expiry times the price of that state, as a function of independent normal scores. Its mean
 * is the flows' price today, and the mean of its positive part is the price of an option on them.
 */
export interface Payoff {
  at(scores: Numbers): number;
  along(origin: Numbers, direction: Numbers): Line;
}

/** `exact` is for a price, `close` for its derivatives, and `rough` for its differences between parameter draws. */
export type Accuracy = "exact" | "close" | "rough";

/** The payoffs of any flows at one expiry, from one state. */
export type Payoffs = (flows: readonly Flow[]) => Payoff;

/** In normal scores. Further out there is less than 1e-15 of probability. */
export const FURTHEST_SCORE = 8;
