import { rowCount, type Series, type State } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import { remembered } from "../../curves/remembered.js";
import { yieldCurve, type YieldCurve } from "../../curves/yield-curve.js";
import { marketAt, mixedMarket, type Market } from "../../pricing/market.js";
import type { Accuracy } from "../../pricing/payoff.js";
import {
  matchingShift,
  NO_SHIFT,
  yieldShift,
  withFlatForwards,
  type OwnCurve,
  type Quotes,
  type TimeShift,
} from "../../pricing/time-shift.js";
import { hundredPercentIn, type Unit } from "../../units.js";
import type { Fitted, Observed } from "../fitted-curve.js";
import { membersOf, type Member, type Source } from "./members.js";
import type { OutlookRequest } from "./request.js";

// A member this unlikely cannot change a printed digit.
const NEGLIGIBLE_WEIGHT = 1e-7;

export const isLikely = ({ weight }: Member): boolean => weight > NEGLIGIBLE_WEIGHT;

/** A member that has today's curve. */
export type Matched = Member & { readonly shift: TimeShift; readonly curve: YieldCurve };

/** One model, or a mixture of several, at the last row of some data. Rates are in `unit`. */
export interface Latest {
  readonly unit: Unit;
  readonly observed: Observed;
  readonly members: readonly Matched[];
  /** The yields that prices agree with, if any. */
  readonly quotes?: Quotes;
  /** The longest maturity that was fitted or quoted. */
  readonly longest: number;
  /** The maturity after which the forward rate is held flat. It is infinite where the far curve is the model's own. */
  readonly flatAfter: number;
  /** What gives some other curve those yields. */
  shiftFor(own: OwnCurve): TimeShift;
  /** What matching them adds to the model's own yield. */
  gap(years: number): number;
  /** The members' values, weighted. This is right for a price or an expectation, and not for a yield. */
  expected(valueOf: (model: Fitted, state: State) => number): number;
  /** Today's prices, or those after a move of each member's state or shift. */
  market(accuracy: Accuracy, move?: (member: Matched) => Partial<Pick<Matched, "state" | "shift">>): Market;
  bondPrice(years: number): number;
  zeroYield(years: number): number;
  forwardRate(years: number): number;
  termPremium(years: number): number;
}

/** The last row's yields. One yield alone is no curve, and is not matched. */
function lastQuotes({ names, quotedAt }: Observed, data: Series): Quotes | undefined {
  const last = names.map((name) => data.columns[data.names.indexOf(name)][rowCount(data) - 1]);
  const present = [...new Set(quotedAt)].flatMap((years) => {
    const value = last.find((each, j) => quotedAt[j] === years && !Number.isNaN(each));
    return value === undefined || years === 0 ? [] : [{ years, value }];
  });
  if (names.length === 1 || present.length === 0) return undefined;
  return { maturities: present.map(({ years }) => years), yields: present.map(({ value }) => value) };
}

export function latestOf(
  source: Source,
  data: Series,
  request: Pick<OutlookRequest, "matchCurve" | "quotes" | "extrapolate">,
): Latest {
  const unmatched = membersOf(source, data);
  const { unit, observed } = unmatched[0].model;
  const hundredPercent = hundredPercentIn(unit);
  const likely = unmatched.filter(isLikely);
  const total = sum(likely.map(({ weight }) => weight));
  const expected: Latest["expected"] = (valueOf) =>
    sum(likely.map(({ model, state, weight }) => weight * valueOf(model, state))) / total;

  const ownPrice = remembered((years) => expected((model, state) => model.bondPrice(state, years)));
  const ownForward = (years: number): number =>
    expected((model, state) => model.bondPrice(state, years) * model.forwardRate(state, years)) / ownPrice(years);
  const ownYield = (years: number): number =>
    years === 0 ? ownForward(0) : (-hundredPercent * Math.log(ownPrice(years))) / years;

  const quotes = request.matchCurve ? (request.quotes ?? lastQuotes(observed, data)) : undefined;
  const longest = Math.max(...observed.quotedAt, ...(quotes?.maturities ?? []));
  const flatAfter = quotes && !request.extrapolate ? longest : Infinity;
  const shiftFor: Latest["shiftFor"] = (own) =>
    quotes ? withFlatForwards(matchingShift(own.logPrice, quotes, hundredPercent), own, flatAfter) : NO_SHIFT;
  const common = shiftFor({
    logPrice: (years) => Math.log(ownPrice(years)),
    forwardRate: (years) => ownForward(years) / hundredPercent,
  });
  const gap = (years: number): number => hundredPercent * yieldShift(common, 0, years);
  const bondPrice = (years: number): number => ownPrice(years) * Math.exp(common.logFactor(years));
  const forwardRate = (years: number): number => ownForward(years) + hundredPercent * common.rate(years);

  /** Every member gets the same curve, or their disagreement about it would be priced as volatility. */
  const shiftOf = ({ model, state }: Member): TimeShift => ({
    logFactor: remembered((years) => Math.log(bondPrice(years) / model.bondPrice(state, years))),
    rate: remembered((years) => (forwardRate(years) - model.forwardRate(state, years)) / hundredPercent),
  });
  const members = unmatched.map((member): Matched => {
    const shift = quotes ? shiftOf(member) : NO_SHIFT;
    return { ...member, shift, curve: yieldCurve(member.model.discounting, unit, shift) };
  });

  return {
    unit,
    observed,
    members,
    quotes,
    longest,
    flatAfter,
    shiftFor,
    gap,
    expected,
    market: (accuracy, move) =>
      mixedMarket(
        members.filter(isLikely).map((member) => {
          const { model, state, shift, weight } = { ...member, ...move?.(member) };
          return { market: marketAt(model.discounting, state, shift, accuracy), probability: weight / total };
        }),
      ),
    bondPrice,
    zeroYield: (years) => ownYield(years) + gap(years),
    forwardRate,
    termPremium: (years) =>
      ownYield(years) - expected((model, state) => model.zeroYield(state, years) - model.termPremium(state, years)),
  };
}
