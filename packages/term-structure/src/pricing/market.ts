import type { State } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import type { Discounting } from "../curves/discounting.js";
import { remembered } from "../curves/remembered.js";
import { optionPrices, type OptionPrices } from "./exercise.js";
import type { Accuracy, Flow } from "./payoff.js";
import { sampledPayoffs } from "./sampled-payoff.js";
import type { TimeShift } from "./time-shift.js";

/** Today's prices. Every instrument is made of these two kinds. */
export interface Market {
  bondPrice(years: number): number;
  option(expiry: number, flows: readonly Flow[]): OptionPrices;
}

/** A model at one state. A shift scales each flow by its date's factor, and changes nothing else. */
export function marketAt(
  discounting: Discounting,
  state: State,
  { logFactor }: Pick<TimeShift, "logFactor">,
  accuracy: Accuracy = "exact",
): Market {
  const factorAt = remembered((years) => Math.exp(logFactor(years)));
  const bondPrice = remembered((years) => factorAt(years) * Math.exp(discounting.logBondPrice(years)(state)));
  const payoffsAt = remembered(
    (expiry) => discounting.gaussian?.payoffs(state, expiry) ?? sampledPayoffs(discounting, state, expiry, accuracy),
  );
  return {
    bondPrice,
    option(expiry, flows) {
      const scaled = flows.map(({ after, amount }) => ({ after, amount: amount * factorAt(expiry + after) }));
      const forward = sum(flows.map(({ after, amount }) => amount * bondPrice(expiry + after)));
      return optionPrices(payoffsAt(expiry)(scaled), state.length, forward, accuracy);
    },
  };
}

/** Several markets, each of which is the true one with its probability. */
export function mixedMarket(parts: readonly { market: Market; probability: number }[]): Market {
  const expected = (values: readonly number[]): number => sum(values.map((value, m) => parts[m].probability * value));
  return {
    bondPrice: (years) => expected(parts.map(({ market }) => market.bondPrice(years))),
    option(expiry, flows) {
      const prices = parts.map(({ market }) => market.option(expiry, flows));
      return { receive: expected(prices.map(({ receive }) => receive)), pay: expected(prices.map(({ pay }) => pay)) };
    },
  };
}
