import { InputError, parseOptions, type Dynamics, type State } from "@eigenprice/core";
import { z } from "zod";
import { bondOption, cap, couponBond, swaption, type OptionPair } from "../pricing/instruments.js";
import { marketAt, type Market } from "../pricing/market.js";
import { bondOptionTerms, capTerms, couponBondTerms, swaptionTerms } from "../pricing/terms.js";
import {
  matchingShift,
  NO_SHIFT,
  quotesOption,
  yieldShift,
  type Quotes,
  type TimeShift,
} from "../pricing/time-shift.js";
import { scenarioOptions, simulateScenarios, type Scenarios } from "../uses/scenarios.js";
import { expectedShortRate } from "../uses/term-premium.js";
import { hundredPercentIn, type Unit } from "../units.js";
import { zeroYield, type Discounting } from "./discounting.js";
import { remembered } from "./remembered.js";

const oneBondOption = bondOptionTerms.safeExtend({
  type: z.enum(["call", "put"]).describe("The right to buy the bond, or to sell it"),
});

const oneCap = capTerms.safeExtend({
  type: z
    .enum(["cap", "floor"])
    .default("cap")
    .describe("Whether it pays when rates are above the strike, or below it"),
});

const oneSwaption = swaptionTerms.extend({
  type: z.enum(["payer", "receiver"]).describe("The right to pay the fixed rate, or to receive it"),
});

/** Prices and rates as functions of the state. Times are in years; rates are continuously compounded, in `unit`. */
export interface YieldCurve {
  readonly unit: Unit;
  /** How the state moves in the real world. */
  readonly dynamics: Dynamics;
  /** The price of 1 paid after `years`. */
  bondPrice(state: State, years: number): number;
  zeroYield(state: State, years: number): number;
  /** The instantaneous forward rate. */
  forwardRate(state: State, years: number): number;
  shortRate(state: State): number;
  /** λ, one for each Brownian motion: an asset's expected excess return is λ times its loading on that motion. */
  priceOfRisk(state: State): number[];
  /** The yield less the average real-world expected short rate over its life. */
  termPremium(state: State, years: number): number;
  /** A European option on a zero-coupon bond of face value 1. */
  bondOption(state: State, terms: z.input<typeof oneBondOption>): number;
  /** A cap or floor on notional 1. `strike` is a simple rate in `unit`; the first period, already fixed, is left out. */
  cap(state: State, terms: z.input<typeof oneCap>): number;
  /** A European option on a swap of notional 1, whose floating leg is worth par. */
  swaption(state: State, terms: z.input<typeof oneSwaption>): number;
  /** The price of a bond of face value 1, with its accrued interest. */
  couponBond(state: State, terms: z.input<typeof couponBondTerms>): number;
  scenarios(state: State, options: z.input<typeof scenarioOptions>): Scenarios;
  /** The same model with its deflator times a function of time alone, so that at `state` it has these yields. */
  matching(state: State, quotes: Quotes): YieldCurve;
  /** @internal The model itself, without any such function. */
  readonly discounting: Discounting;
}

function checkState(state: State, { support }: Dynamics): void {
  if (
    state.length === support.length &&
    support.every(([low, high], i) => Number.isFinite(state[i]) && state[i] >= low && state[i] <= high)
  )
    return;
  const ranges = support.map(([low, high]) =>
    Number.isFinite(low) || Number.isFinite(high) ? `from ${low} to ${high}` : "any number",
  );
  throw new InputError(
    "invalid-state",
    `${JSON.stringify(state)} is not a state of this model.`,
    `Give an array with one value a factor: ${ranges.join("; ")}.`,
  );
}

export function yieldCurve(discounting: Discounting, unit: Unit, shift: TimeShift = NO_SHIFT): YieldCurve {
  const hundredPercent = hundredPercentIn(unit);
  const dynamics = discounting.realWorld;
  const checked = (state: State): State => (checkState(state, dynamics), state);
  /** Checks the arguments, and prepares each maturity once. */
  function byMaturity(prepare: (years: number) => (state: State) => number): YieldCurve["zeroYield"] {
    const prepared = remembered(prepare);
    return (state, years) => {
      checkState(state, dynamics);
      if (!(years >= 0 && years < Infinity)) {
        throw new InputError("invalid-maturity", `The maturity is ${years}.`, "Give it in years, as zero or more.");
      }
      return prepared(years)(state);
    };
  }
  const logPrice = byMaturity(discounting.logBondPrice);
  const ownForward = byMaturity(discounting.forwardRate);
  const ownYield = byMaturity((years) => zeroYield(discounting, years));
  const expected = byMaturity((years) => expectedShortRate(discounting, years));
  const forwardRate: YieldCurve["forwardRate"] = (state, years) =>
    hundredPercent * (ownForward(state, years) + shift.rate(years));
  const marketOf = (state: State): Market => marketAt(discounting, checked(state), shift);
  function priceOf(state: State, pair: OptionPair, { type, strike }: { type: string; strike?: number }): number {
    const market = marketOf(state);
    return pair.prices(market, strike ?? pair.forward(market))[pair.types.indexOf(type)];
  }
  return {
    unit,
    dynamics,
    discounting,
    bondPrice: (state, years) => Math.exp(logPrice(state, years) + shift.logFactor(years)),
    zeroYield: (state, years) => hundredPercent * (ownYield(state, years) + yieldShift(shift, 0, years)),
    forwardRate,
    shortRate: (state) => forwardRate(state, 0),
    priceOfRisk: (state) => discounting.priceOfRisk(checked(state)),
    // A shift moves the yield and the expected short rates alike.
    termPremium: (state, years) => hundredPercent * (ownYield(state, years) - expected(state, years)),
    bondOption(state, given) {
      const terms = parseOptions("bondOption", oneBondOption, given);
      return priceOf(state, bondOption(terms), terms);
    },
    cap(state, given) {
      const terms = parseOptions("cap", oneCap, given);
      return priceOf(state, cap(terms, unit), terms);
    },
    swaption(state, given) {
      const terms = parseOptions("swaption", oneSwaption, given);
      return priceOf(state, swaption(terms, unit), terms);
    },
    couponBond: (state, terms) =>
      couponBond(parseOptions("couponBond", couponBondTerms, terms), unit).price(marketOf(state)),
    scenarios: (state, options) =>
      simulateScenarios(discounting, shift, checked(state), parseOptions("scenarios", scenarioOptions, options), unit),
    matching(state, given) {
      const quotes = parseOptions("matching", quotesOption, given);
      return yieldCurve(
        discounting,
        unit,
        matchingShift((years) => logPrice(state, years), quotes, hundredPercent),
      );
    },
  };
}
