import { InputError, isIsoDate } from "@eigenprice/core";
import { z } from "zod";
import type { DatedRow, Timeline } from "./dates.js";

export type DateRange = { readonly from?: string; readonly to?: string };

/** A year, a month or a day. */
export const dateBound = z
  .string()
  .refine(
    (text) => [4, 7, 10].includes(text.length) && isIsoDate(`${text}-01-01`.slice(0, 10)),
    "Write a year, a month or a day, such as 1990, 1990-06 or 1990-06-30",
  );

export function describeRange({ from, to }: DateRange): string {
  return `${from ? ` from ${from}` : ""}${to ? ` up to ${to}` : ""}`;
}

/** The rows within a range, both ends included. */
export function rowsInRange({ dated, rows }: Timeline, { from, to }: DateRange, source: string): readonly DatedRow[] {
  if (!from && !to) return rows;
  if (!dated) {
    throw new InputError(
      "no-dates",
      `${source} has no dates, so rows cannot be chosen${describeRange({ from, to })}.`,
      "Add a column of dates, or leave out the range.",
    );
  }
  // Cutting a date to the bound's length makes a year or a month include all its days.
  const kept = rows.filter(({ date = "" }) => (!from || date >= from) && (!to || date.slice(0, to.length) <= to));
  if (kept.length > 0) return kept;
  throw new InputError(
    "empty-range",
    `${source} has no rows${describeRange({ from, to })}.`,
    `Choose a range, earlier date first, between ${rows[0].date} and ${rows[rows.length - 1].date}.`,
  );
}
