import { calendarOf, rowCount, type Output, type Series } from "@eigenprice/core";

const DAY_MILLISECONDS = 86_400_000;
const RECENT_ROWS = 60;

const isoDate = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** The date that should follow. On a trading calendar it skips the weekend, but cannot know of holidays. */
function nextDate({ periodsPerYear }: Series, dates: readonly string[]): string {
  const recent = dates.slice(-RECENT_ROWS).map((date) => new Date(date));
  const last = recent[recent.length - 1];
  const perYear = periodsPerYear ?? calendarOf(dates).periodsPerYear ?? 365;
  if (perYear <= 12) {
    const [year, month, day] = [last.getUTCFullYear(), last.getUTCMonth() + 12 / perYear, last.getUTCDate()];
    const isMonthEnd = recent.every((date) => date.getUTCDate() > 20);
    return isoDate(Math.min(Date.UTC(year, month, isMonthEnd ? 31 : day), Date.UTC(year, month + 1, 0)));
  }
  let next = last.getTime() + (perYear < 100 ? 7 : 1) * DAY_MILLISECONDS;
  const open = new Set(recent.length > 10 ? recent.map((date) => date.getUTCDay()) : [1, 2, 3, 4, 5]);
  while (perYear >= 100 && perYear < 365 && !open.has(new Date(next).getUTCDay())) next += DAY_MILLISECONDS;
  return isoDate(next);
}

/** Every row's date, or its number from 1, and then that of the next period. */
export function periodLabels(series: Series): string[] {
  const { dates } = series;
  if (dates) return [...dates, nextDate(series, dates)];
  return Array.from({ length: rowCount(series) + 1 }, (_, row) => String(row + 1));
}

/** Quantiles of consecutive periods, which do not cross. A missing one, or an outcome not yet known, is NaN. */
export type Forecasts = {
  readonly tau: readonly number[];
  /** The last period whose data each forecast uses. */
  readonly origins: readonly string[];
  /** The period that each is for. */
  readonly dates: readonly string[];
  /** By level, then by period. */
  readonly quantiles: readonly Float64Array[];
  readonly actual: Float64Array;
};

export function sliceForecasts(all: Forecasts, start: number, end?: number): Forecasts {
  return {
    tau: all.tau,
    origins: all.origins.slice(start, end),
    dates: all.dates.slice(start, end),
    quantiles: all.quantiles.map((level) => level.slice(start, end)),
    actual: all.actual.slice(start, end),
  };
}

/** One row for each period and level. */
export function forecastsOutput({ tau, origins, dates, quantiles, actual }: Forecasts): Output {
  const column = <T>(at: (period: number, level: number) => T): T[] =>
    dates.flatMap((_, period) => tau.map((_, level) => at(period, level)));
  return {
    name: "forecasts",
    columns: [
      { name: "origin", values: column((period) => origins[period]) },
      { name: "date", values: column((period) => dates[period]) },
      { name: "tau", values: column((_, level) => tau[level]) },
      { name: "quantile", values: column((period, level) => quantiles[level][period]) },
      { name: "actual", values: column((period) => actual[period]) },
    ],
  };
}
