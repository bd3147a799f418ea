import { z } from "zod";
import { calendarOf } from "../../calendar.js";
import { checkCalendar } from "../../check-series.js";
import { InputError } from "../../errors.js";
import { withoutRangeColumns } from "../../ranges.js";
import { rowCount, rowLabel, type Series } from "../../series.js";
import { looksLikePrices } from "./levels.js";
import { lastValuesOf, lastValuesSchema, type LastValues } from "./same-series.js";

// Far more than any daily history. It bounds the memory of a fit and the size of its saved forecasts.
export const MOST_ROWS = 500_000;
// Percent and decimal differ by a factor of 100; calm and crisis by less than this.
const OTHER_UNITS = 20;
// A column with fewer distinct values may be an event dummy, which is rightly much rarer in one sample than in another.
const FEWEST_TO_JUDGE_UNITS = 5;
// Among so few dates, one weekend or holiday can make daily data look irregular.
export const FEWEST_FOR_CALENDAR = 5;

/** Refuses gaps and missing values in data to forecast from. Unlike data to fit, they may be short or constant. */
export function checkComplete(series: Series, minimumRows: number): void {
  const rows = rowCount(series);
  if (rows < minimumRows || rows > MOST_ROWS) {
    throw new InputError(
      rows < minimumRows ? "too-few-observations" : "too-many-observations",
      `"${series.names[0]}" has ${rows} rows, and these forecasts need from ${minimumRows} to ${MOST_ROWS}.`,
      rows < minimumRows
        ? "Include the earlier rows too: they set the lags and the volatility."
        : "Narrow the date range.",
    );
  }
  if (series.dates && rows > FEWEST_FOR_CALENDAR) checkCalendar(series.dates, series.provenance?.vouched?.allowGaps);
  series.columns.forEach((column, j) => {
    const missing = column.findIndex((value) => !Number.isFinite(value));
    if (missing < 0) return;
    throw new InputError(
      "missing-value",
      `"${series.names[j]}" has no value at ${rowLabel(series, missing)}.`,
      "Fill it in, or choose a date range without missing values.",
    );
  });
}

/** What is kept of the fitted data, to check new data against. */
export type SampleSummary = {
  /** The mean absolute value of each fitted column, the response first. */
  readonly sizes: readonly number[];
  /** Null where the data had no dates. */
  readonly calendar: { readonly lastDate: string; readonly frequency: string } | null;
  /** What the response held, such as "percent log returns", if it was made from prices. */
  readonly measure?: string;
  /** Whether the response looked like prices. An older fit does not say. */
  readonly isLevel?: boolean;
  /** The dates of the moves that the user confirmed, which new data need not confirm again. */
  readonly realMoves?: readonly string[];
  /** Left out where the data had no dates, and by an older fit. */
  readonly lastValues?: LastValues;
};

export const sampleSchema = z.object({
  sizes: z.array(z.number()).min(1),
  calendar: z.strictObject({ lastDate: z.iso.date(), frequency: z.string() }).nullable(),
  measure: z.string().optional(),
  isLevel: z.boolean().optional(),
  realMoves: z.array(z.string()).readonly().optional(),
  lastValues: lastValuesSchema.optional(),
});

export function summariseSample({ names, columns, dates, provenance }: Series): SampleSummary {
  const measure = provenance?.fromPrices?.[names[0]];
  const realMoves = (dates && provenance?.vouched?.realMoves) ?? [];
  return {
    ...(measure !== undefined && { measure }),
    ...(realMoves.length > 0 && { realMoves }),
    ...(dates && { lastValues: lastValuesOf(dates, columns[0]) }),
    isLevel: looksLikePrices(columns[0]),
    sizes: columns.map((column) => column.reduce((total, value) => total + Math.abs(value), 0) / column.length),
    calendar: dates && { lastDate: dates[dates.length - 1], frequency: calendarOf(dates).frequency },
  };
}

/** Refuses data at another frequency than the fitted ones, or in other units. */
export function checkLikeSample(series: Series, fitted: SampleSummary): void {
  const { sizes, calendar, measure } = summariseSample(series);
  const frequency = rowCount(series) > FEWEST_FOR_CALENDAR ? calendar?.frequency : undefined;
  if (frequency && fitted.calendar && frequency !== fitted.calendar.frequency) {
    throw new InputError(
      "other-frequency",
      `These data are ${frequency}, but the fit's were ${fitted.calendar.frequency}.`,
      `Give ${fitted.calendar.frequency} data, or fit these.`,
    );
  }
  if (measure !== undefined && fitted.measure !== undefined && measure !== fitted.measure) {
    throw new InputError(
      "other-units",
      `"${series.names[0]}" is in ${measure} in these data but was in ${fitted.measure} in the fit.`,
      "Prepare the prices as for the fit, with the same choice of `changes`.",
    );
  }
  const judged = new Set(withoutRangeColumns(series.names));
  sizes.forEach((size, j) => {
    // A range takes its unit from its series, and is zero wherever it is unknown.
    if (!judged.has(series.names[j])) return;
    const ratio = size / fitted.sizes[j];
    const isVaried = new Set(series.columns[j]).size >= FEWEST_TO_JUDGE_UNITS;
    if (!isVaried || (ratio < OTHER_UNITS && ratio > 1 / OTHER_UNITS)) return;
    throw new InputError(
      "other-units",
      `"${series.names[j]}" is typically ${size.toPrecision(3)} in these data but was ${fitted.sizes[j].toPrecision(3)} in the fit.`,
      "Give it in the fit's units, and as returns, with `prices: true`, if the fit had returns.",
    );
  });
}

export function refuseHindsight({ dates }: Series, { calendar }: SampleSummary): void {
  const origin = dates?.at(-1);
  if (!calendar || !origin || origin >= calendar.lastDate) return;
  throw new InputError(
    "fit-from-the-future",
    `The fit uses data to ${calendar.lastDate}, which a forecast made on ${origin} could not have known.`,
    `Fit the data to ${origin} instead, or use a backtest for past forecasts.`,
  );
}
