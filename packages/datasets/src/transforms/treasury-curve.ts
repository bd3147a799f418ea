import type { Series } from "@eigenprice/core";
import { toZeroYields } from "./zero-yields.js";

// Bills stand for three and six months throughout: those par yields start only in 1981, and a splice would be a break.
const BILLS = [
  { name: "m3", quote: "TB3MS", years: 0.25 },
  { name: "m6", quote: "TB6MS", years: 0.5 },
];
const PAR = [
  { name: "m1", quote: "GS1M", years: 1 / 12 },
  ...[1, 2, 3, 5, 7, 10, 20, 30].map((years) => ({ name: `y${years}`, quote: `GS${years}`, years })),
];

/** The Treasury published no 30-year constant maturity in these months, so the file's values are not market quotes. */
const isExtrapolated = (quote: string, date = ""): boolean => quote === "GS30" && date >= "2002-03" && date < "2006-02";

/** Zero yields at every maturity of H.15's columns, in percent, named like `m6` and `y10`. */
export function treasuryZeroCurve(quoted: Series): Series {
  const column = ({ quote }: { quote: string }): Float64Array =>
    quoted.columns[quoted.names.indexOf(quote)].map((value, row) =>
      isExtrapolated(quote, quoted.dates?.[row]) ? NaN : value,
    );
  const convert = (points: typeof PAR, columns: Float64Array[], yieldType: "par" | "discount"): Series =>
    toZeroYields(
      { ...quoted, names: points.map(({ name }) => name), columns },
      { maturities: points.map(({ years }) => years), unit: "percent", yieldType },
    );
  const bills = convert(BILLS, BILLS.map(column), "discount").columns;
  const bondEquivalent = BILLS.map(({ years }, i) =>
    bills[i].map((zero) => (100 / years) * Math.expm1(zero / (100 / years))),
  );
  const curve = convert([...BILLS, ...PAR], [...bondEquivalent, ...PAR.map(column)], "par");
  return { ...curve, columns: [...bills, ...curve.columns.slice(BILLS.length)] };
}
