import type { Series } from "@eigenprice/core";
import { toZeroYields } from "./zero-yields.js";

const PAR_YEARS = { GS1: 1, GS2: 2, GS3: 3, GS5: 5, GS7: 7, GS10: 10 };

/** Zero yields at 6 months, 3 and 10 years from H.15's columns, in percent. */
export function treasuryZeroCurve(quoted: Series): Series {
  const column = (name: string): Float64Array => quoted.columns[quoted.names.indexOf(name)];
  // The bill is the short end throughout: the six-month par yield starts only in 1981, and a splice would be a break.
  const bill = { ...quoted, names: ["TB6MS"], columns: [column("TB6MS")] };
  const [m6] = toZeroYields(bill, { maturities: [0.5], unit: "percent", yieldType: "discount" }).columns;
  const names = ["m6", ...Object.keys(PAR_YEARS)];
  const columns = [m6.map((zero) => 200 * Math.expm1(zero / 200)), ...Object.keys(PAR_YEARS).map(column)];
  const maturities = [0.5, ...Object.values(PAR_YEARS)];
  const zeros = toZeroYields({ ...quoted, names, columns }, { maturities, unit: "percent", yieldType: "par" }).columns;
  const at = (years: number): Float64Array =>
    zeros[maturities.indexOf(years)].map((zero, row) => (Number.isNaN(m6[row]) ? NaN : zero));
  return { ...quoted, names: ["m6", "y3", "y10"], columns: [m6, at(3), at(10)] };
}
