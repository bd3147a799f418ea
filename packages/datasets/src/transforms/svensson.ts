import { InputError, parseOptions, type Series } from "@eigenprice/core";
import { z } from "zod";

const PARAMETERS = ["BETA0", "BETA1", "BETA2", "BETA3", "TAU1", "TAU2"];

const svenssonOptions = z.strictObject({ maturities: z.array(z.number().positive()).min(1) });

/** `m6` for half a year, `y10` for ten. */
function maturityName(years: number): string {
  return Number.isInteger(years) ? `y${years}` : `m${Number((12 * years).toFixed(2))}`;
}

const slope = (x: number): number => -Math.expm1(-x) / x;
const hump = (x: number): number => slope(x) - Math.exp(-x);

/**
 * Zero yields at any maturities (years) from columns BETA0 to BETA3, TAU1 and TAU2, in the unit and compounding of
 * the betas. The columns are named like `m6` and `y10`.
 */
export function svenssonYields(series: Series, options: { readonly maturities: readonly number[] }): Series {
  const { maturities } = parseOptions("svenssonYields", svenssonOptions, options);
  const [beta0, beta1, beta2, beta3, tau1, tau2] = PARAMETERS.map((parameter) => {
    const column = series.names.findIndex((name) => name.toUpperCase() === parameter);
    if (column >= 0) return series.columns[column];
    const remedy = `A Svensson curve needs the columns ${PARAMETERS.join(", ")}.`;
    throw new InputError("unknown-column", `There is no column named "${parameter}".`, remedy);
  });
  const columns = maturities.map((years) =>
    beta0.map((level, row) => {
      // A Nelson-Siegel date has no second hump, and its TAU2 is missing or a placeholder.
      const second = beta3[row] === 0 ? 0 : beta3[row] * hump(years / tau2[row]);
      return level + beta1[row] * slope(years / tau1[row]) + beta2[row] * hump(years / tau1[row]) + second;
    }),
  );
  return { ...series, names: maturities.map(maturityName), columns };
}
