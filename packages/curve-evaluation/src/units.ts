import type { RateUnit } from "@eigenprice/core";

/** What one unit of the data is worth in percent. */
export function percentPerUnit(unit: RateUnit): number {
  return unit === "percent" ? 1 : 100;
}

/** What one unit of the data is worth in basis points. */
export function basisPointsPerUnit(unit: RateUnit): number {
  return 100 * percentPerUnit(unit);
}

/** The label of an axis of rates. */
export function rateLabel(unit: RateUnit): string {
  return unit === "percent" ? "% a year" : "decimal a year";
}
