import { InputError, rowCount, sliceSeries, type Series, type TailFit } from "@eigenprice/core";
import { daysBetween } from "@eigenprice/core/internal";
import { z } from "zod";
import { outlookOptions, USUAL_WINDOW, windowOption, type Outlook } from "../scenarios/outlook.js";

const period = z
  .string()
  .regex(/^\d{4}(-\d\d){0,2}$/, "Write a year, a month or a day, such as 2008, 2008-09 or 2008-09-15");

export const forecastOptions = {
  ...outlookOptions,
  window: windowOption,
  stress: z
    .array(period)
    .min(1)
    .max(2)
    .optional()
    .describe(
      "A stressed period to calibrate to: a year, or the first and last year, month or day. Default: the forecast is for today's market",
    )
    .meta({ valueName: "from,to", title: "Stressed period" }),
};
export type ForecastOptions = z.output<z.ZodObject<typeof forecastOptions>>;

/** The rows from `start` up to but not including `end`. */
export type RowSpan = { readonly start: number; readonly end: number };

// Under about five months of days, a period says little of its own tails.
const FEWEST_STRESSED = 100;
// A named period may start or end on a holiday, or a week of them.
const HOLIDAY_DAYS = 10;

function stressedRows({ dates }: Series, [from, to = from]: readonly string[]): RowSpan {
  if (!dates) throw new InputError("no-dates", "A stressed period needs dates.", "Add a column of dates.");
  const start = dates.findIndex((date) => date >= from);
  const end = dates.findLastIndex((date) => date.slice(0, to.length) <= to) + 1;
  const rows = start < 0 ? 0 : Math.max(0, end - start);
  const span = `The data run from ${dates[0]} to ${dates.at(-1)}`;
  const missesStart = daysBetween(from, dates[0]) > HOLIDAY_DAYS;
  if (missesStart || daysBetween(dates[dates.length - 1], to) > HOLIDAY_DAYS) {
    throw new InputError(
      "stress-outside-data",
      `${span}, so they miss the ${missesStart ? "start" : "end"} of the stressed period, ${missesStart ? from : to}.`,
      "Give a longer history, or a period within it as `stress`.",
    );
  }
  if (rows >= FEWEST_STRESSED) return { start, end };
  throw new InputError(
    "too-few-observations",
    `${span}, with ${rows} rows from ${from} to ${to}; a stressed period needs ${FEWEST_STRESSED}.`,
    "Give `stress` a longer period within the data, the earlier date first. Basel's rules take twelve months.",
  );
}

/** The rows that a forecast's models are fitted to: those of a backtest's window, unless a stressed period is named. */
export function fittedRows(data: Series, { window, stress }: Pick<ForecastOptions, "window" | "stress">): RowSpan {
  const end = rowCount(data);
  if (stress && window !== undefined)
    throw new InputError(
      "conflicting-options",
      "A stressed period is its own window.",
      "Leave out `window` or `stress`.",
    );
  if (stress) return stressedRows(data, stress);
  if (window !== undefined && window > end) {
    throw new InputError(
      "too-few-observations",
      `A window of ${window} periods is longer than the data, which have ${end}.`,
      "Shorten `window`, or leave it out.",
    );
  }
  return { start: Math.max(0, end - (window ?? USUAL_WINDOW)), end };
}

/** The rows that an earlier fit reads: as many as it was fitted to, so that the same data give the same forecast again. */
export function latestRows(data: Series, { fewestRows = 1 }: Pick<TailFit, "fewestRows">, { rows }: Outlook): RowSpan {
  const end = rowCount(data);
  return { start: Math.max(0, end - Math.max(rows, fewestRows)), end };
}

/** The rows from `start` on. Without dates the earlier ones stay, as `filler`, so that a message counts rows as the file does. */
export function rowsFrom(series: Series, start: number, filler: number): Series {
  if (series.dates) return sliceSeries(series, start);
  return { ...series, columns: series.columns.map((column) => column.slice().fill(filler, 0, start)) };
}
