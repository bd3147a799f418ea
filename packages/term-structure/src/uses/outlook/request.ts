import type { Figure, Output, Table } from "@eigenprice/core";
import { z } from "zod";

export const outlookOptions = z.strictObject({
  maturities: z
    .array(z.number().min(0).max(100))
    .min(1)
    .max(200)
    .optional()
    .describe(
      "Of today's curve, and of a likelihood fit's forecasts, in years. Default: the usual ones that the fit supports",
    ),
  months: z.int().min(1).max(1200).default(60).describe("The horizon of the forecasts and scenarios"),
  scenarios: z.int().min(1).max(10_000).optional().describe("Paths kept under each measure. Default: 100"),
  bondOption: z
    .strictObject({ expiry: z.number(), maturity: z.number(), strike: z.number().optional() })
    .optional()
    .describe("Default: one year on the five-year bond, at the forward price"),
  cap: z
    .strictObject({ years: z.number(), tenor: z.number().optional(), strike: z.number().optional() })
    .optional()
    .describe("Default: three years, quarterly, at the forward swap rate"),
  extrapolate: z.boolean().default(false).describe("Allow maturities far from those that were fitted"),
  seed: z.int().default(1),
});
export type OutlookOptions = z.input<typeof outlookOptions>;
export type Request = z.output<typeof outlookOptions>;

/** One part of an outlook. */
export type Section = { tables: Table[]; figures: Figure[]; outputs: Output[] };

export function outputOf({ id, columns, rows }: Table): Output {
  return { name: id, columns: columns.map((name, j) => ({ name, values: rows.map((row) => row[j]) as number[] })) };
}
