// A column is often just "Close", so a fit knows its own series by the last values that it saw.
import { z } from "zod";
import { InputError } from "../../errors.js";
import type { Series } from "../../series.js";

// Enough to tell apart two assets that move together, and small beside the rest of a saved fit.
const KEPT_ROWS = 30;
const KEPT_DIGITS = 6;
// On fewer dates, a few corrected prices could pass for another series.
const FEWEST_SHARED = 10;
// Of the values' mean absolute deviation. Rounding and adjustments for dividends change a return by far less.
const PLAINLY = 0.2;

/** The response's last values, by date. */
export const lastValuesSchema = z.record(z.string(), z.number());
export type LastValues = z.output<typeof lastValuesSchema>;

export function lastValuesOf(dates: readonly string[], values: Float64Array): LastValues {
  const kept = values.subarray(-KEPT_ROWS);
  const entries = dates.slice(-KEPT_ROWS).map((date, i) => [date, Number(kept[i].toPrecision(KEPT_DIGITS))] as const);
  return Object.fromEntries(entries.filter(([, value]) => Number.isFinite(value)));
}

/** Refuses a response that plainly differs from the fitted one on most of the dates that both have. */
export function checkSameSeries({ dates, names, columns }: Series, fitted: LastValues = {}): void {
  const shared = (dates ?? []).flatMap((date, row) =>
    date in fitted ? [{ date, now: columns[0][row], then: fitted[date] }] : [],
  );
  if (shared.length < FEWEST_SHARED) return;
  const meanOf = (at: (then: number) => number): number =>
    shared.reduce((total, { then }) => total + at(then), 0) / shared.length;
  const centre = meanOf((then) => then);
  const tolerance = PLAINLY * meanOf((then) => Math.abs(then - centre));
  const differing = shared.filter(({ now, then }) => Math.abs(now - then) > tolerance);
  if (tolerance === 0 || differing.length <= shared.length / 2) return;
  const { date, now, then } = differing[differing.length - 1];
  throw new InputError(
    "other-series",
    `"${names[0]}" is not the series that was fitted: it differs on ${differing.length} of the fit's last ${shared.length} dates. ` +
      `On ${date} it is ${now.toPrecision(3)}, and was ${then.toPrecision(3)} in the fit.`,
    "Give the fitted series, or fit these data afresh.",
  );
}
