import { InputError, type SampleSummary } from "@eigenprice/core";
import { z } from "zod";
import { checkUnit, unitOption, type Unit } from "../units.js";

/** The options of every model of observed yields. */
export const yieldOptions = {
  maturities: z
    .array(
      z
        .number()
        .min(1 / 365)
        .max(100),
    )
    .min(1)
    .describe("Each column's maturity, in years"),
  unit: unitOption,
};

export type YieldOptions = { readonly maturities: readonly number[]; readonly unit: Unit };
export type ColumnSummary = SampleSummary["columns"][number];

/** Checks that a sample is the one yield that a one-factor model can explain, and returns its summary. */
export function singleYield(sample: SampleSummary, { maturities, unit }: YieldOptions): ColumnSummary {
  const { columns } = sample;
  if (columns.length !== maturities.length) {
    throw new InputError(
      "maturity-count",
      `There are ${maturities.length} maturities for the columns ${columns.map(({ name }) => `"${name}"`).join(", ")}.`,
      "Give one maturity for each column.",
    );
  }
  if (columns.length > 1) {
    throw new InputError(
      "too-many-yields",
      `${columns.length} yields were given to a one-factor model, in which each would be an exact function of the others.`,
      "Fit one yield at a time.",
    );
  }
  checkUnit(sample, unit);
  return columns[0];
}
