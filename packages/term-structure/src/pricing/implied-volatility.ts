import { normalCdf, normalDensity, sum } from "@eigenprice/numerics";
import { findRoot } from "@eigenprice/numerics/internal";

// As decimals a year: from a thousandth of a basis point to 1,000%.
const LOG_RANGE = [Math.log(1e-7), Math.log(10)] as const;
const LOG_TOLERANCE = 1e-11;
// A time value under this share of the notional is lost in the rounding of the flows' prices.
const LEAST_TIME_VALUE = 1e-13;

/** The volatility at which an option is worth so much over its intrinsic value. NaN where that is nothing. */
function impliedBy(timeValueAt: (volatility: number) => number, timeValue: number): number {
  if (!(timeValue > LEAST_TIME_VALUE)) return NaN;
  return Math.exp(findRoot((log) => timeValueAt(Math.exp(log)) - timeValue, ...LOG_RANGE, LOG_TOLERANCE));
}

/** An option on one rate: a swaption, or one caplet. `annuity` is today's price of receiving a rate of 1. */
export type RatePeriod = { readonly expiry: number; readonly annuity: number; readonly forward: number };

/** The one volatility at which Bachelier's formula gives the price of calls on all these rates. In decimals. */
export function bachelierVolatility(periods: readonly RatePeriod[], strike: number, call: number): number {
  const intrinsic = sum(periods.map(({ annuity, forward }) => annuity * Math.max(0, forward - strike)));
  const timeValueAt = (volatility: number): number =>
    periods.reduce((total, { expiry, annuity, forward }) => {
      const sd = volatility * Math.sqrt(expiry);
      const distance = Math.abs(forward - strike) / sd;
      return total + annuity * sd * (normalDensity(distance) - distance * normalCdf(-distance));
    }, 0);
  return impliedBy(timeValueAt, call - intrinsic);
}

/** The standard deviation of a bond's log price at which Black's formula gives a call's price. All are today's prices. */
export function blackDeviation(bond: number, strike: number, call: number): number {
  const low = Math.min(bond, strike);
  const high = Math.max(bond, strike);
  const timeValueAt = (sd: number): number =>
    low * normalCdf(Math.log(low / high) / sd + sd / 2) - high * normalCdf(Math.log(low / high) / sd - sd / 2);
  return impliedBy(timeValueAt, call - Math.max(0, bond - strike));
}
