import { rowCount, type Series } from "@eigenprice/core";
import { dot } from "@eigenprice/numerics";
import { observedColumns } from "../curve-data.js";
import { linearWeights } from "./interpolation.js";

/**
 * Each row's curve with its empty cells filled, from that row and earlier ones alone. A yield that has been seen before
 * moves as its observed neighbours do; one that has not is interpolated between them. Rows before any yield stay NaN.
 */
export function filledCurves(data: Series, maturities: readonly number[]): number[][] {
  const seen = new Set<number>();
  let previous = maturities.map(() => NaN);
  return Array.from({ length: rowCount(data) }, (_, row) => {
    const observed = observedColumns(data, row);
    if (observed.length === 0) return previous;
    const knots = observed.map((j) => maturities[j]);
    const levels = observed.map((j) => data.columns[j][row]);
    const changes = observed.map((j) => data.columns[j][row] - previous[j]);
    previous = maturities.map((years, j) => {
      if (!Number.isNaN(data.columns[j][row])) return data.columns[j][row];
      const weights = linearWeights(knots, years);
      return seen.has(j) ? previous[j] + dot(weights, changes) : dot(weights, levels);
    });
    for (const j of observed) seen.add(j);
    return previous;
  });
}
