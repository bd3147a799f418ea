import type { Output } from "@eigenprice/core";

/** One forecast as it was issued, with its outcome once that is known. A missing number is NaN. */
export type RecordEntry = {
  /** The last period whose data it used: a date, or a row's number. */
  readonly origin: string;
  /** The last period of its horizon. It is a guess until the outcome is known. */
  readonly date: string;
  readonly tau: number;
  readonly quantile: number;
  readonly actual: number;
  readonly shortfall: number;
  readonly model: string;
  readonly series: string;
  readonly horizon: number;
  /** A code for what was forecast: the series, its unit and any weights. */
  readonly subject: string;
  /** A code for the model and its options. */
  readonly settings: string;
  /** The last few outcomes up to the origin, by which its data are known again. */
  readonly recent: string;
  /** A portfolio's weights as JSON, in its first entry alone. Otherwise empty. */
  readonly weights: string;
  /** Further columns that a user has added, by name. */
  readonly added?: ReadonlyMap<string, string>;
};

export const RECORD_COLUMNS = [
  "origin",
  "date",
  "tau",
  "quantile",
  "actual",
  "shortfall",
  "model",
  "series",
  "horizon",
  "breach",
  "subject",
  "settings",
  "recent",
  "weights",
] as const;

export const isSettled = ({ actual }: RecordEntry): boolean => !Number.isNaN(actual);

/** Whether the outcome lies beyond the quantile, on the side of its nearer tail. */
export const isBreach = ({ tau, quantile, actual }: RecordEntry): boolean =>
  tau > 0.5 ? actual > quantile : actual < quantile;

/** The same for forecasts that differ only in their origin, and so may be counted together. */
export const kindOf = ({ subject, settings, tau, horizon }: RecordEntry): string =>
  [subject, settings, tau, horizon].join();

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * A record as a table, with a `breach` of 1 or 0 where the outcome is known.
 *
 * @example
 * const { columns } = recordOutput(extendRecord([], today).entries);
 */
export function recordOutput(entries: readonly RecordEntry[]): Output {
  const breaches = entries.map((entry) => (isSettled(entry) ? Number(isBreach(entry)) : NaN));
  const own = RECORD_COLUMNS.map((name) => ({
    name,
    values: name === "breach" ? breaches : (entries.map((entry) => entry[name]) as number[] | string[]),
  }));
  const names = new Set(entries.flatMap(({ added }) => [...(added?.keys() ?? [])]));
  const added = [...names].map((name) => ({ name, values: entries.map((entry) => entry.added?.get(name) ?? "") }));
  return { name: "record", columns: [...own, ...added] };
}
