// A file may have more maturities than were fitted, and prices should agree with them all.
import { rowCount, sliceSeries, type RateUnit, type Series } from "@eigenprice/core";
import { toZeroYields } from "@eigenprice/datasets";
import { maturityOf } from "@eigenprice/datasets/internal";
import type { Quotes } from "@eigenprice/term-structure";
import type { YieldType } from "./named-yields.js";

// Maturities are typed to a few digits, such as 0.083 for a month.
const SAME_MATURITY = 0.02;

const isNear = (years: number, other: number): boolean => Math.abs(years / other - 1) < SAME_MATURITY;

/** The fitted columns, and the others whose names mark the same kind of rate, where names gave the fitted maturities. */
function columnsOfCurve(fitted: ReadonlyMap<string, number>, names: readonly string[]): Map<string, number> {
  const columns = new Map(fitted);
  if (![...fitted].every(([name, years]) => isNear(maturityOf(name)?.years ?? NaN, years))) return columns;
  const kinds = [...fitted.keys()].map((name) => maturityOf(name)?.quote);
  for (const name of names) {
    const named = maturityOf(name);
    if (named && kinds.includes(named.quote) && ![...columns.values()].some((years) => isNear(named.years, years)))
      columns.set(name, named.years);
  }
  return columns;
}

const cellOf = (table: Series, name: string, row: number): number =>
  table.columns[table.names.indexOf(name)]?.[row] ?? NaN;

function lastFittedRow(table: Series, fitted: ReadonlyMap<string, number>): number {
  let row = rowCount(table) - 1;
  while (row > 0 && [...fitted.keys()].every((name) => Number.isNaN(cellOf(table, name, row)))) row--;
  return row;
}

/** The maturities that were not fitted, and that have a number in the row before the last but not in the last. */
export function lostQuotes(table: Series, fitted: ReadonlyMap<string, number>): string[] {
  const row = lastFittedRow(table, fitted);
  const isEmpty = (name: string, at: number): boolean => Number.isNaN(cellOf(table, name, at));
  return [...columnsOfCurve(fitted, table.names).keys()].filter(
    (name) => !fitted.has(name) && isEmpty(name, row) && !isEmpty(name, row - 1),
  );
}

/** The zero yields in the last row that has a fitted yield. Undefined where the fitted columns have them all. */
export function widerQuotes(
  table: Series,
  fitted: ReadonlyMap<string, number>,
  quoted: { readonly unit: RateUnit; readonly yieldType: YieldType },
): Quotes | undefined {
  const row = lastFittedRow(table, fitted);
  const present = [...columnsOfCurve(fitted, table.names)]
    .filter(([name]) => !Number.isNaN(cellOf(table, name, row)))
    .sort(([, a], [, b]) => a - b);
  if (present.every(([name]) => fitted.has(name))) return undefined;
  const maturities = present.map(([, years]) => years);
  const names = present.map(([name]) => name);
  const columns = names.map((name) => Float64Array.of(cellOf(table, name, row)));
  const last = { ...sliceSeries(table, row, row + 1), names, columns };
  const yields = toZeroYields(last, { maturities, ...quoted }).columns.map(([value]) => value);
  return yields.some(Number.isNaN) ? undefined : { maturities, yields };
}
