import type { RateUnit, Series, Table } from "@eigenprice/core";
import { extent, mean, rootMeanSquare } from "@eigenprice/numerics";
import { basisPointsPerUnit } from "./units.js";

/**
 * Observed less fitted yields in basis points: their root mean square over all observed cells, and a table by maturity.
 * An observed cell that the model does not price makes its figures NaN, so that it cannot flatter the model.
 */
export function pricingErrors(
  data: Series,
  maturities: readonly number[],
  unit: RateUnit,
  fitted: readonly Float64Array[],
): { rmseBp: number; table: Table } {
  const scale = basisPointsPerUnit(unit);
  const errors = data.columns.map((actual, j) =>
    Array.from(actual).flatMap((value, row) => (Number.isNaN(value) ? [] : [scale * (value - fitted[j][row])])),
  );
  const rows = errors.map((each, j) => {
    const largest = each.length > 0 ? extent(each.map(Math.abs))[1] : NaN;
    return [data.names[j], maturities[j], mean(each), rootMeanSquare(each), largest];
  });
  return {
    rmseBp: rootMeanSquare(errors.flat()),
    table: {
      id: "pricing-errors",
      title: "Pricing errors by maturity",
      note: "Observed less fitted yields, in basis points. The largest is in absolute value.",
      columns: ["column", "years", "mean", "root mean square", "largest"],
      rows,
    },
  };
}
