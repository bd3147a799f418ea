import { calendarOf } from "./calendar.js";
import { rowCount, type Series } from "./series.js";

const DAY_MILLISECONDS = 86_400_000;
const RECENT_ROWS = 60;

const isoDate = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** The dates that should follow. On a trading calendar they skip weekends, but cannot know of holidays. */
function nextDates({ periodsPerYear }: Series, dates: readonly string[], count: number): string[] {
  const recent = dates.slice(-RECENT_ROWS).map((date) => new Date(date));
  const last = recent[recent.length - 1];
  const perYear = periodsPerYear ?? calendarOf(dates).periodsPerYear ?? 365;
  if (perYear <= 12) {
    const year = last.getUTCFullYear();
    const day = recent.every((date) => date.getUTCDate() > 20) ? 31 : last.getUTCDate();
    return Array.from({ length: count }, (_, step) => {
      const month = last.getUTCMonth() + ((step + 1) * 12) / perYear;
      return isoDate(Math.min(Date.UTC(year, month, day), Date.UTC(year, month + 1, 0)));
    });
  }
  const open = new Set(recent.length > 10 ? recent.map((date) => date.getUTCDay()) : [1, 2, 3, 4, 5]);
  let next = last.getTime();
  return Array.from({ length: count }, () => {
    next += (perYear < 100 ? 7 : 1) * DAY_MILLISECONDS;
    while (perYear >= 100 && perYear < 365 && !open.has(new Date(next).getUTCDay())) next += DAY_MILLISECONDS;
    return isoDate(next);
  });
}

/** Every row's date, or its number from 1, and then those of the next `ahead` periods. */
export function periodLabels(series: Series, ahead = 1): string[] {
  const { dates } = series;
  if (dates) return [...dates, ...nextDates(series, dates, ahead)];
  return Array.from({ length: rowCount(series) + ahead }, (_, row) => String(row + 1));
}
