import type { Figure, Output, Table } from "@eigenprice/core";
import { z } from "zod";
import { bondOptionTerms, capTerms, couponBondTerms, swaptionTerms, swaptionYears } from "../../pricing/terms.js";
import { quotesOption } from "../../pricing/time-shift.js";

// A broker's grid has about fifteen of each.
const gridYears = z.array(swaptionYears).min(1).max(30).optional();

const viewTerms = z.strictObject({
  maturity: z.number().min(0).max(100).describe("The maturity of the zero yield, in years; 0 is the short rate"),
  months: z.int().min(1).max(360).describe("When it has that value, in months from today"),
  yield: z.number().describe("Its value then, continuously compounded, in the yields' unit"),
});
export type View = z.output<typeof viewTerms>;

export const outlookOptions = z.strictObject({
  maturities: z
    .array(z.number().min(0).max(100))
    .min(1)
    .max(200)
    .optional()
    .describe(
      "The maturities of today's curve, and of a likelihood fit's forecasts, in years. Default: the usual ones that the fit supports",
    ),
  matchCurve: z
    .boolean()
    .default(true)
    .describe("Whether the curve and all prices are made to agree with the last row's yields, where there are several"),
  quotes: quotesOption.optional().describe("The zero yields to match. Default: the fitted columns' in the last row"),
  extrapolate: z
    .boolean()
    .default(false)
    .describe("Give the model's own values beyond the fitted maturities, and where it cannot reach the last row"),
  months: z.int().min(1).max(1200).default(60).describe("The horizon of the forecasts and scenarios, in months"),
  scenarios: z
    .int()
    .min(1)
    .max(10_000)
    .optional()
    .describe("The simulated paths to keep under each measure, real-world and risk-neutral. Default: 100"),
  bondOption: bondOptionTerms
    .optional()
    .describe(
      "An option on a zero-coupon bond, such as expiry=1,maturity=5,strike=0.8, in years from today. Default: one year on the five-year bond, at the forward price",
    ),
  cap: capTerms
    .optional()
    .describe(
      "A cap and floor, such as years=3,tenor=0.25,strike=5, with the strike in the yields' unit. Default: three years, quarterly, at the forward swap rate",
    ),
  swaption: swaptionTerms
    .optional()
    .describe(
      "A payer and receiver swaption, such as expiry=1,tenor=5,strike=4,frequency=2, with the strike in the yields' unit. Default: one year into five, with yearly payments, at the forward swap rate",
    ),
  expiries: gridYears.describe("The expiries of the grid of swaptions, in years. Default: 0.25, 1, 2, 5 and 10"),
  tenors: gridYears.describe("The tenors of the grid of swaptions, in years. Default: 1, 2, 3, 5 and 10"),
  bond: couponBondTerms
    .optional()
    .describe(
      "A coupon bond, such as coupon=4,maturity=10,frequency=1, with the coupon in the yields' unit. It pays twice a year unless you say otherwise. Default: none",
    ),
  view: viewTerms
    .optional()
    .describe(
      "Adds real-world scenarios in which one yield has a given value at a later date, such as maturity=2,months=12,yield=3. Default: none",
    ),
  tablesOnly: z
    .boolean()
    .default(false)
    .describe("Give only the report's tables, which is quicker: no figures, outputs or scenarios"),
  seed: z.int().default(1).describe("The random seed of the simulated paths"),
});
export type OutlookOptions = z.input<typeof outlookOptions>;
export type OutlookRequest = z.output<typeof outlookOptions>;

/** One part of an outlook. */
export type Section = { tables: Table[]; figures: Figure[]; outputs: Output[] };

export function outputOf({ id, columns, rows }: Table): Output {
  return { name: id, columns: columns.map((name, j) => ({ name, values: rows.map((row) => row[j]) as number[] })) };
}
