import type { Series } from "./series.js";

/**
 * The names of the two columns that give a series' daily range: the move from each row's close to its high, and to its
 * low, in the unit of the series' returns. Both are zero in a row that has no range.
 *
 * @example
 * const [high, low] = rangeColumns("Close");
 */
export function rangeColumns(name: string): [high: string, low: string] {
  return [`${name} to high`, `${name} to low`];
}

/** The names that are not another's range. */
export function withoutRangeColumns(names: readonly string[]): string[] {
  const ranges = new Set(names.flatMap(rangeColumns));
  return names.filter((name) => !ranges.has(name));
}

/** The series without its ranges. */
export function withoutRanges(series: Series): Series {
  const kept = new Set(withoutRangeColumns(series.names));
  const isKept = (_: unknown, column: number): boolean => kept.has(series.names[column]);
  return { ...series, names: series.names.filter(isKept), columns: series.columns.filter(isKept) };
}
