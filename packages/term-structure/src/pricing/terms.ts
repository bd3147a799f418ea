// The terms of each instrument, as users state them.
import { z } from "zod";

// In years. Longer bonds than this are not traded, and their flows would take long to price.
const LONGEST = 100;
// Negative rates take a bond over 1, but never this far.
const HIGHEST_BOND_PRICE = 5;
const years = z.number().positive().max(1000);
const frequency = z.literal([1, 2, 4, 12], "Give 1, 2, 4 or 12 payments a year");

export const bondOptionTerms = z
  .strictObject({
    expiry: years.describe("When the option expires, in years from today"),
    maturity: years.describe("When the bond matures, in years from today"),
    strike: z
      .number()
      .positive()
      .max(HIGHEST_BOND_PRICE, "Give the price of a bond that pays 1, such as 0.85")
      .optional()
      .describe("The price for a bond that pays 1. Default: the forward price"),
  })
  .refine(
    ({ expiry, maturity }) => expiry < maturity,
    "The bond must mature after the option expires; both count from today",
  );

/** A month cannot be typed exactly, so 0.083 and 0.0833 stand for it. */
export function exactTenor(tenor: number): number {
  const months = Math.round(12 * tenor);
  return Math.abs(tenor - months / 12) < 5e-4 ? months / 12 : tenor;
}

export const capTerms = z
  .strictObject({
    years: years.max(LONGEST).describe("Its life, in years from today"),
    tenor: years
      .min(0.083, "Give a month, 0.0833, or more")
      .default(0.25)
      .describe("The length of each period, in years"),
    strike: z.number().optional().describe("A simple rate a year, in the yields' unit. Default: the forward swap rate"),
  })
  .refine(({ years, tenor }) => {
    const periods = exactTenor(years) / exactTenor(tenor);
    return periods > 1.5 && Math.abs(periods - Math.round(periods)) < 1e-6;
  }, "The life must be two or more whole tenors");

export const swaptionYears = years.max(LONGEST);

export const swaptionTerms = z.strictObject({
  expiry: swaptionYears.describe("When the option expires and the swap starts, in years from today"),
  tenor: swaptionYears.describe("The length of the swap, in years"),
  strike: z.number().optional().describe("The swap's fixed rate, in the yields' unit. Default: the forward swap rate"),
  frequency: frequency.default(1).describe("The fixed payments in a year"),
});

export const couponBondTerms = z.strictObject({
  coupon: z.number().min(0).describe("The coupons of a year as a rate, in the yields' unit"),
  maturity: years.max(LONGEST).describe("When the bond matures, in years from today"),
  frequency: frequency.default(2).describe("The coupons in a year"),
});
