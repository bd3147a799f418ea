import { calendarOf, InputError, type MonthlyColumns, type Series } from "@eigenprice/core";
import { monthLabel, monthNumber } from "./months.js";
import { columnOf } from "./data.js";
import type { Preprocessing } from "./preprocessing.js";

// An annual series is still current after a year; one older than that has stopped.
const STALE_MONTHS = 12;

function datesOf(series: Series, what: string): readonly string[] {
  if (series.dates) return series.dates;
  throw new InputError(
    "no-dates",
    `The ${what} have no dates, and are joined to the panel by date.`,
    "Add a column of dates.",
  );
}

/** The last month of each date's period of `span` months: a quarter dated by its first month is not over until its third. */
function periodEnds(dates: readonly string[], span: number): number[] {
  return dates.map((date) => span * Math.floor(monthNumber(date) / span) + span - 1);
}

/** The months that each of a column's values covers. A quarterly or annual series may sit in a monthly file. */
function spanOf(dates: readonly string[], column: Float64Array): number {
  const months = dates.filter((_, row) => Number.isFinite(column[row])).map(monthNumber);
  return [12, 6, 3].find((span) => months.every((month) => (month - months[0]) % span === 0)) ?? 1;
}

/** For each of `count` months, each series' latest value that had been released. Those in `needed` must be covered. */
export function joinMacro(
  macro: Series | null | undefined,
  preprocessing: Preprocessing,
  count: number,
  needed: readonly number[],
): Float64Array[] {
  const { firstMonth, step } = preprocessing;
  if (preprocessing.macro.length === 0 || needed.length === 0)
    return preprocessing.macro.map(() => new Float64Array(count).fill(NaN));
  const months = needed.map((t) => firstMonth + t * step);
  if (!macro) {
    throw new InputError(
      "macro-needed",
      `The fit uses macro series, and has none for ${monthLabel(months[0])}.`,
      "Give them in `macro`.",
    );
  }
  const dates = datesOf(macro, "macro series");
  const span = Math.max(1, 12 / (calendarOf(dates).periodsPerYear ?? 12));
  const ends = periodEnds(dates, span);
  const shortest = step * Math.min(...preprocessing.macro.map(({ lag }) => lag));
  // Series that start with the panel cover it, although the lag leaves its first months without values.
  const uncovered = months.filter((month) => !ends.some((end) => end > month - shortest - span && end < month + span));
  if (uncovered.length > 0) {
    throw new InputError(
      "macro-coverage",
      `The macro series, dated ${dates[0]} to ${dates[dates.length - 1]}, do not cover ${uncovered.length} of the panel's months, from ${monthLabel(uncovered[0])} to ${monthLabel(uncovered[uncovered.length - 1])}.`,
      "Extend them, or narrow the panel with `from` and `to`.",
    );
  }
  return preprocessing.macro.map(({ name, lag }) => {
    const column = columnOf(macro, name, "a macro series");
    const over = periodEnds(dates, Math.max(span, spanOf(dates, column)));
    let next = 0;
    let latest = -1;
    return Float64Array.from({ length: count }, (_, t) => {
      const released = firstMonth + (t - lag) * step;
      for (; over[next] <= released; next++) if (Number.isFinite(column[next])) latest = next;
      return released - over[latest] <= STALE_MONTHS ? column[latest] : NaN;
    });
  });
}

/** Each column's return in each month, or NaN. */
export function joinReturns(
  series: Series | null | undefined,
  what: "factors" | "test assets",
  { firstMonth, step }: Preprocessing,
  months: number,
): MonthlyColumns {
  if (!series) return { names: [], columns: [] };
  const dates = datesOf(series, what);
  const { frequency, periodsPerYear } = calendarOf(dates);
  if (periodsPerYear !== 12 / step) {
    throw new InputError(
      what === "factors" ? "factor-frequency" : "test-asset-frequency",
      `The ${what} are ${frequency}, but the panel has ${12 / step} periods a year.`,
      "Give their returns over the panel's periods.",
    );
  }
  const periodOf = (month: number): number => Math.floor(month / step);
  const rowOf = new Map(dates.map((date, row) => [periodOf(monthNumber(date)), row]));
  const rows = Array.from({ length: months }, (_, t) => rowOf.get(periodOf(firstMonth) + t) ?? -1);
  return {
    names: series.names,
    columns: series.columns.map((column) => Float64Array.from(rows, (row) => column[row] ?? NaN)),
  };
}
