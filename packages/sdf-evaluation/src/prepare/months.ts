import { calendarOf, InputError } from "@eigenprice/core";

/** Months since the start of year 0. */
export function monthNumber(date: string): number {
  return 12 * Number(date.slice(0, 4)) + Number(date.slice(5, 7)) - 1;
}

/** A date in the given month, on the day of `like`, or at the month's end if `like` is near its own. */
export function dateIn(month: number, like: string): string {
  const day = Number(like.slice(8));
  const date =
    day >= 26 ? new Date(Date.UTC(0, month + 1 - 12 * 1900, 0)) : new Date(Date.UTC(0, month - 12 * 1900, day));
  return date.toJSON().slice(0, 10);
}

export function monthLabel(month: number): string {
  return dateIn(month, "2000-01-01").slice(0, 7);
}

/** The months from one of a panel's dates to the next. */
export function monthsPerPeriod(dates: readonly string[]): number {
  const { frequency, periodsPerYear } = calendarOf(dates);
  if (periodsPerYear && periodsPerYear <= 12) return 12 / periodsPerYear;
  throw new InputError(
    "panel-frequency",
    `The panel's ${dates.length} dates are ${frequency}. An SDF needs monthly, quarterly or annual dates.`,
    "Give all the rows of a period the same date.",
  );
}

/** Each date's period, counting from the month `first`. */
export function periodsOf(dates: readonly string[], first: number, step: number): number[] {
  return dates.map((date, t) => {
    const period = (monthNumber(date) - first) / step;
    if (Number.isInteger(period) && (t === 0 || monthNumber(date) > monthNumber(dates[t - 1]))) return period;
    throw new InputError(
      "panel-frequency",
      `${date} does not fit a calendar with one date every ${step === 1 ? "month" : `${step} months`} from ${monthLabel(first)}.`,
      "Give all the rows of a period the same date.",
    );
  });
}
