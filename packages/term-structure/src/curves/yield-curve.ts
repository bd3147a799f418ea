import { InputError, type State } from "@eigenprice/core";
import { wholeRate, type Unit } from "../units.js";

/** Prices and rates as functions of the state. Times are in years; rates are continuously compounded, in `unit`. */
export interface YieldCurve {
  readonly unit: Unit;
  /** The price of 1 paid after `years`. */
  bondPrice(state: State, years: number): number;
  zeroYield(state: State, years: number): number;
  /** The instantaneous forward rate. */
  forwardRate(state: State, years: number): number;
  shortRate(state: State): number;
  /** λ, one for each Brownian motion: an asset's expected excess return is λ times its loading on that motion. */
  priceOfRisk(state: State): number[];
}

/** What a model must supply, in decimals. */
export interface Discounting {
  readonly factors: number;
  logBondPrice(state: State, years: number): number;
  forwardRate(state: State, years: number): number;
  priceOfRisk(state: State): number[];
}

export function yieldCurve(discounting: Discounting, unit: Unit): YieldCurve {
  const whole = wholeRate(unit);
  function check(state: State, years: number): void {
    if (state.length !== discounting.factors || !state.every(Number.isFinite)) {
      const remedy = `Give an array of ${discounting.factors} finite ${discounting.factors === 1 ? "number" : "numbers"}.`;
      throw new InputError("invalid-state", `${JSON.stringify(state)} is not a state of this model.`, remedy);
    }
    if (!(years >= 0 && years < Infinity)) {
      throw new InputError("invalid-maturity", `The maturity is ${years}.`, "Give it in years, as zero or more.");
    }
  }
  function logBondPrice(state: State, years: number): number {
    check(state, years);
    return discounting.logBondPrice(state, years);
  }
  function forwardRate(state: State, years: number): number {
    check(state, years);
    return whole * discounting.forwardRate(state, years);
  }
  return {
    unit,
    bondPrice: (state, years) => Math.exp(logBondPrice(state, years)),
    zeroYield: (state, years) => (years === 0 ? forwardRate(state, 0) : (-whole * logBondPrice(state, years)) / years),
    forwardRate,
    shortRate: (state) => forwardRate(state, 0),
    priceOfRisk(state) {
      check(state, 0);
      return discounting.priceOfRisk(state);
    },
  };
}
