import { InputError } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import { findRoot } from "@eigenprice/numerics/internal";
import type { z } from "zod";
import { hundredPercentIn, type Unit } from "../units.js";
import { bachelierVolatility, blackDeviation, type RatePeriod } from "./implied-volatility.js";
import type { Market } from "./market.js";
import type { Flow } from "./payoff.js";
import { exactTenor, type bondOptionTerms, type capTerms, type couponBondTerms, type swaptionTerms } from "./terms.js";

// In periods. Year fractions are typed to a few digits, and a first period shorter than this is their rounding.
const SHORTEST_STUB = 1e-3;

/** Two opposite options on one thing, for a notional of 1. A strike is a price, or a rate in the curve's unit. */
export interface OptionPair {
  /** The call on that thing, and then the put. */
  readonly types: readonly [string, string];
  /** The strike at which the two are worth the same. */
  forward(market: Market): number;
  prices(market: Market, strike: number): [number, number];
  /** As a decimal a year, from the first one's price. */
  normalVolatility(market: Market, strike: number, call: number): number;
}

/** Its normal volatility is that of the bond's continuously compounded yield. */
export function bondOption({ expiry, maturity }: z.output<typeof bondOptionTerms>): OptionPair {
  const life = maturity - expiry;
  return {
    types: ["call", "put"],
    forward: ({ bondPrice }) => bondPrice(maturity) / bondPrice(expiry),
    prices({ option }, strike) {
      const { receive, pay } = option(expiry, [
        { after: 0, amount: -strike },
        { after: life, amount: 1 },
      ]);
      return [receive, pay];
    },
    normalVolatility: ({ bondPrice }, strike, call) =>
      blackDeviation(bondPrice(maturity), strike * bondPrice(expiry), call) / (life * Math.sqrt(expiry)),
  };
}

/** The payment dates over some years, counted back from the last, so that only the first period can be short. */
function paymentDates(years: number, frequency: number): number[] {
  const count = Math.max(1, Math.ceil(years * frequency - SHORTEST_STUB));
  return Array.from({ length: count }, (_, n) => years - (count - 1 - n) / frequency);
}

/** A swap that starts at `expiry`, with its fixed payments' dates from then. Its floating leg is worth par. */
type Swap = { readonly expiry: number; readonly dates: readonly number[] };

const accrualAt = (dates: readonly number[], n: number): number => dates[n] - (dates[n - 1] ?? 0);

function ratePeriod({ bondPrice }: Market, { expiry, dates }: Swap): RatePeriod {
  const annuity = sum(dates.map((after, n) => accrualAt(dates, n) * bondPrice(expiry + after)));
  return { expiry, annuity, forward: (bondPrice(expiry) - bondPrice(expiry + dates[dates.length - 1])) / annuity };
}

/** What the receiver of a fixed rate gets: a coupon bond, for par. */
function receiverFlows({ dates }: Swap, rate: number): Flow[] {
  const coupons = dates.map((after, n) => ({
    after,
    amount: rate * accrualAt(dates, n) + Number(n === dates.length - 1),
  }));
  return [{ after: 0, amount: -1 }, ...coupons];
}

/** The options to pay, and to receive, one fixed rate in each of some swaps. */
function optionsOnSwaps(types: OptionPair["types"], swaps: readonly Swap[], unit: Unit): OptionPair {
  const hundredPercent = hundredPercentIn(unit);
  const periodsIn = (market: Market): RatePeriod[] => swaps.map((swap) => ratePeriod(market, swap));
  return {
    types,
    forward(market) {
      const periods = periodsIn(market);
      const floating = sum(periods.map(({ annuity, forward }) => annuity * forward));
      return (hundredPercent * floating) / sum(periods.map(({ annuity }) => annuity));
    },
    prices({ option }, strike) {
      checkRate(strike, "strike", unit);
      const each = swaps.map((swap) => option(swap.expiry, receiverFlows(swap, strike / hundredPercent)));
      return [sum(each.map(({ pay }) => pay)), sum(each.map(({ receive }) => receive))];
    },
    normalVolatility: (market, strike, call) => bachelierVolatility(periodsIn(market), strike / hundredPercent, call),
  };
}

/** Refuses a rate of 100% a year or more, which is one in another unit. */
export function checkRate(rate: number, name: string, unit: Unit): void {
  if (!(Math.abs(rate) >= hundredPercentIn(unit))) return;
  throw new InputError(
    "invalid-option",
    `A ${name} of ${rate} is ${Number(((100 * rate) / hundredPercentIn(unit)).toPrecision(6))}% a year.`,
    `Give it as a rate a year, in ${unit}.`,
  );
}

export function swaption({ expiry, tenor, frequency }: z.output<typeof swaptionTerms>, unit: Unit): OptionPair {
  return optionsOnSwaps(["payer", "receiver"], [{ expiry, dates: paymentDates(tenor, frequency) }], unit);
}

/** Each caplet is a payer swaption of one period. The first period is already fixed, and is left out. */
export function cap({ years, tenor: typed }: z.output<typeof capTerms>, unit: Unit): OptionPair {
  const tenor = exactTenor(typed);
  const swaps = Array.from({ length: Math.round(years / tenor) - 1 }, (_, n) => ({
    expiry: (n + 1) * tenor,
    dates: [tenor],
  }));
  return optionsOnSwaps(["cap", "floor"], swaps, unit);
}

/** For a face value of 1. */
export interface CouponBond {
  /** With the accrued interest. */
  price(market: Market): number;
  readonly accrued: number;
  /** In the curve's unit, compounded as often as the coupon is paid. */
  yieldAt(price: number): number;
}

export function couponBond({ coupon, maturity, frequency }: z.output<typeof couponBondTerms>, unit: Unit): CouponBond {
  checkRate(coupon, "coupon", unit);
  const hundredPercent = hundredPercentIn(unit);
  const dates = paymentDates(maturity, frequency);
  const payment = coupon / (hundredPercent * frequency);
  const priceBy = (discount: (years: number) => number): number =>
    payment * sum(dates.map(discount)) + discount(maturity);
  return {
    price: ({ bondPrice }) => priceBy(bondPrice),
    accrued: payment * Math.max(0, 1 - dates[0] * frequency),
    yieldAt(price) {
      const continuous = findRoot((rate) => priceBy((years) => Math.exp(-rate * years)) - price, -1, 5, 1e-14);
      return hundredPercent * frequency * Math.expm1(continuous / frequency);
    },
  };
}
