// A deflator times a function of time alone is still free of arbitrage, and can give any curve today.
import { monotoneCubic } from "@eigenprice/numerics/internal";
import { z } from "zod";

// Thirty years by the month, and more.
const MOST_QUOTES = 2000;
// As a share of the longest maturity: from seven years to ten. Over less, the quotes' rounding would set the rate.
const LAST_STRETCH = 0.3;

export const quotesOption = z
  .strictObject({
    maturities: z.array(z.number().positive().max(1000)).min(1).max(MOST_QUOTES).describe("In years, in any order"),
    yields: z.array(z.number()).describe("The continuously compounded zero yield at each, in the curve's unit"),
  })
  .refine(({ maturities, yields }) => maturities.length === yields.length, "Give one yield for each maturity")
  .refine(({ maturities }) => new Set(maturities).size === maturities.length, "Give each maturity once");

/** Today's zero yields. */
export type Quotes = z.output<typeof quotesOption>;

/** The function of time, in decimals. */
export interface TimeShift {
  /** What it adds to the logarithm of today's price of a bond. */
  logFactor(years: number): number;
  /** What it adds to today's forward rate, and to the short rate on that date. */
  rate(years: number): number;
}

export const NO_SHIFT: TimeShift = { logFactor: () => 0, rate: () => 0 };

/** Adds these gaps, in decimals, to the yields at these maturities. The gap is smooth between them, and flat beyond. */
export function shiftByGaps(maturities: readonly number[], gaps: readonly number[]): TimeShift {
  const order = maturities.map((_, n) => n).sort((a, b) => maturities[a] - maturities[b]);
  const gap = monotoneCubic(
    order.map((n) => maturities[n]),
    order.map((n) => gaps[n]),
  );
  return {
    logFactor: (years) => -years * gap.at(years),
    rate: (years) => gap.at(years) + years * gap.slope(years),
  };
}

/** The shift that takes a curve, given by its bonds' log prices, through the quotes. */
export function matchingShift(logPrice: (years: number) => number, quotes: Quotes, hundredPercent: number): TimeShift {
  const { maturities, yields } = quotes;
  return shiftByGaps(
    maturities,
    maturities.map((years, n) => yields[n] / hundredPercent + logPrice(years) / years),
  );
}

/** A model's curve before any shift, in decimals. */
export interface OwnCurve {
  logPrice(years: number): number;
  forwardRate(years: number): number;
}

/**
 * The same shift up to `longest`, after which today's forward rate stays at its mean over the last stretch. A model's own
 * far curve rests on parameters that shorter yields hardly identify.
 */
export function withFlatForwards(shift: TimeShift, own: OwnCurve, longest: number): TimeShift {
  if (longest === Infinity) return shift;
  const logPrice = (years: number): number => own.logPrice(years) + shift.logFactor(years);
  const atLongest = logPrice(longest);
  const stretch = LAST_STRETCH * longest;
  const forward = (logPrice(longest - stretch) - atLongest) / stretch;
  return {
    logFactor: (years) =>
      years <= longest ? shift.logFactor(years) : atLongest - forward * (years - longest) - own.logPrice(years),
    rate: (years) => (years <= longest ? shift.rate(years) : forward - own.forwardRate(years)),
  };
}

/** What the shift adds, in decimals, to the yield of a bond that has `years` to run at some date. */
export function yieldShift({ logFactor, rate }: TimeShift, date: number, years: number): number {
  return years === 0 ? rate(date) : (logFactor(date) - logFactor(date + years)) / years;
}
