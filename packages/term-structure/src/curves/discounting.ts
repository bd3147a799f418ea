import type { Dynamics, Law, State } from "@eigenprice/core";
import type { Random } from "@eigenprice/numerics";
import type { Payoffs } from "../pricing/payoff.js";

export const MEASURES = ["real-world", "risk-neutral"] as const;
export type Measure = (typeof MEASURES)[number];

/** Draws the state one period on, with the logarithm of the deflator over that period. */
export type DeflatedStep = (state: State, random: Random) => { state: State; logDeflator: number };

/** The closed forms of a kernel on a Gaussian state. Any other model is integrated numerically, and simulated in small steps. */
export interface GaussianPricing {
  payoffs(state: State, expiry: number): Payoffs;
  step(measure: Measure, years: number): DeflatedStep;
}

/** The price of h(x) paid at some date is the mean of weight(x) · h(x) under `law`. */
export type StatePrices = { readonly law: Law; weight(state: State): number };

/** What a model must supply, in decimals; everything else follows. Work that depends only on the time is done once. */
export interface Discounting {
  readonly realWorld: Dynamics;
  /** Where the short rate is a polynomial in the state, its degree. */
  readonly shortRateDegree?: 1 | 2;
  logBondPrice(years: number): (state: State) => number;
  forwardRate(years: number): (state: State) => number;
  priceOfRisk(state: State): number[];
  statePrices(state: State, years: number): StatePrices;
  readonly gaussian?: GaussianPricing;
}

/** The continuously compounded yield; at zero, the short rate. */
export function zeroYield(discounting: Discounting, years: number): (state: State) => number {
  if (years === 0) return discounting.forwardRate(0);
  const logPrice = discounting.logBondPrice(years);
  return (state) => -logPrice(state) / years;
}
