import { InputError, parseOptions, rowLabel, type Series } from "@eigenprice/core";
import { z } from "zod";

export interface ZeroYieldOptions {
  /** In years, one for each column. */
  readonly maturities: readonly number[];
  /** Of the input, and so of the result. */
  readonly unit: "percent" | "decimal";
  /**
   * How the input is quoted. `zero`: continuously compounded already. `par`: bond-equivalent, up to half a year.
   * `discount`: a Treasury bill's rate on a 360-day basis, up to a year.
   */
  readonly yieldType: "zero" | "par" | "discount";
}

const zeroYieldOptions = z.strictObject({
  maturities: z.array(z.number().positive()),
  unit: z.enum(["percent", "decimal"]),
  yieldType: z.enum(["zero", "par", "discount"]),
});

const LONGEST_YEARS = { zero: Infinity, par: 0.5, discount: 1 };

function fromDiscount(rate: number, years: number): number {
  // Bills run for whole weeks: 91, 182 and 364 days for three, six and twelve months.
  const days = 7 * Math.max(1, Math.round(52 * years));
  return (-Math.log1p((-rate * days) / 360) * 365) / days;
}

// With no coupon before maturity, a bond-equivalent yield is simple interest.
function fromPar(rate: number, years: number): number {
  return Math.log1p(rate * years) / years;
}

/** Converts quoted yields to continuously compounded zero yields on a 365-day year. Missing values stay missing. */
export function toZeroYields(series: Series, options: ZeroYieldOptions): Series {
  const { maturities, unit, yieldType } = parseOptions("toZeroYields", zeroYieldOptions, options);
  if (maturities.length !== series.names.length) {
    throw new InputError(
      "maturity-count",
      `The number of maturities (${maturities.length}) differs from the number of columns (${series.names.join(", ")}).`,
      "Give one maturity in years for each column.",
    );
  }
  const scale = unit === "percent" ? 100 : 1;
  const convert = yieldType === "par" ? fromPar : fromDiscount;
  const columns = series.columns.map((values, column) => {
    const [name, years] = [series.names[column], maturities[column]];
    if (years > LONGEST_YEARS[yieldType]) {
      throw new InputError(
        "maturity-too-long",
        `"${name}" has a maturity of ${years} years, but ${yieldType} yields can be converted only up to ${LONGEST_YEARS[yieldType]}.`,
        "Give maturities in years, and use zero-coupon yields for longer ones.",
      );
    }
    return values.map((value, row) => {
      if (Number.isNaN(value)) return NaN;
      const converted = yieldType === "zero" ? value : scale * convert(value / scale, years);
      if (Number.isFinite(converted) && (unit === "percent" || Math.abs(value) <= 1)) return converted;
      throw new InputError(
        "implausible-yield",
        `"${name}" is ${value} at ${rowLabel(series, row)}, which is not a plausible ${yieldType} yield in ${unit}.`,
        unit === "decimal" ? "If the yields are in percent, give that as the unit." : "Check the value and its unit.",
      );
    });
  });
  return { ...series, columns };
}
