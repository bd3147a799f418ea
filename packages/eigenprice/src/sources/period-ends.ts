// Weekly or monthly series end their periods on their own last trading days, which together look irregular.
import { calendarOf, dataNote } from "@eigenprice/core";
import { daysBetween } from "@eigenprice/core/internal";
import type { Market } from "./market.js";

const A_MONDAY = "1970-01-05";
const PERIODS: Record<string, (date: string) => string | number> = {
  month: (date) => date.slice(0, 7),
  week: (date) => Math.floor(daysBetween(A_MONDAY, date) / 7),
};

/** Undefined where a column has two values in one period, or the periods are no more regular than the rows. */
function merged(market: Market, all: readonly string[], period: string): Market | undefined {
  const lastDates = new Map(all.map((date) => [PERIODS[period](date), date]));
  const dates = [...lastDates.values()];
  const rowOf = new Map([...lastDates.keys()].map((key, row) => [key, row]));
  const rows = all.map((date) => rowOf.get(PERIODS[period](date)) as number);
  const hasOneEach = (name: string): boolean => {
    const values = market.values(name);
    return rows.filter((_, t) => !Number.isNaN(values[t])).every((row, i, filled) => row !== filled[i - 1]);
  };
  const { periodsPerYear } = calendarOf(dates);
  if (periodsPerYear === null || !market.names.every(hasOneEach)) return undefined;
  const message = `The series end some ${period}s on different days. Each ${period} is given the latest of them.`;
  return {
    ...market,
    dates,
    periodsPerYear,
    notes: [...market.notes, dataNote("period-ends", message, "Give them the same dates to choose otherwise.")],
    values(name) {
      const values = new Float64Array(dates.length).fill(NaN);
      market.values(name).forEach((value, t) => {
        if (!Number.isNaN(value)) values[rows[t]] = value;
      });
      return values;
    },
  };
}

/** The market with one row for each week or month, where its series date the same period differently. */
export function onPeriodEnds(market: Market): Market {
  const { dates, periodsPerYear } = market;
  if (!dates || periodsPerYear !== null) return market;
  return merged(market, dates, "month") ?? merged(market, dates, "week") ?? market;
}
