import { dataNote, InputError, type Diagnostic, type Output, type Series } from "@eigenprice/core";
import { dataWarning, daysBetween, someOf } from "@eigenprice/core/internal";
import { columnOf, dateIn, findName, monthNumber, nameIn } from "@eigenprice/sdf-evaluation/internal";
import { weightsOf } from "./hedge.js";
import { weightsOutput } from "./outputs.js";
import type { PortfolioPayload } from "./payload.js";

// By default the test refits once a year, so it says nothing of weights that are older.
const STALE_DAYS = 366;
const SATURDAY = 6;
const SUNDAY = 0;

/** For trading days it is the next weekday, which may be a holiday. */
function nextDate(date: string, periodsPerYear: number): string {
  if (periodsPerYear <= 12) return dateIn(monthNumber(date) + Math.round(12 / periodsPerYear), date);
  const next = new Date(date);
  next.setUTCDate(next.getUTCDate() + Math.round(365 / periodsPerYear));
  const skipsWeekends = periodsPerYear > 200 && periodsPerYear < 300;
  while (skipsWeekends && [SATURDAY, SUNDAY].includes(next.getUTCDay())) next.setUTCDate(next.getUTCDate() + 1);
  return next.toJSON().slice(0, 10);
}

/** The last date of a table that must be of the fitted portfolios. Any that came from a further file may be absent. */
function lastDateOf(data: Series, { names }: PortfolioPayload, notes: Diagnostic[]): string {
  const last = data.dates?.at(-1);
  if (last === undefined) throw new InputError("no-dates", "The returns have no dates.", "Add a column of dates.");
  if (!names.some((name) => findName(data.names, name))) nameIn(data.names, names[0], "a portfolio of the fit");
  const ended = names.filter(
    (name) => !findName(data.names, name) || Number.isNaN(columnOf(data, name, "a portfolio").at(-1)),
  );
  if (ended.length > 0) {
    const message = `These have weights, but the table has no return for them at ${last}: ${someOf(ended)}.`;
    notes.push(dataWarning("ended", message, "If they have ended, fit again without them."));
  }
  return last;
}

/** Weights for the period after the table's last, or after the fit's if there is no table. */
export function nextWeights(payload: PortfolioPayload, data?: Series): Output & { readonly notes: Diagnostic[] } {
  const { hedge, models, periodsPerYear, testDates } = payload;
  const fitted = testDates[testDates.length - 1];
  const notes: Diagnostic[] = [];
  const last = data ? lastDateOf(data, payload, notes) : fitted;
  // One file may date a month by its first day, and another by its last.
  const isEarlier = periodsPerYear <= 12 ? monthNumber(last) < monthNumber(fitted) : last < fitted;
  if (isEarlier) {
    throw new InputError(
      "look-ahead",
      `The table ends at ${last}, and the fit has seen the returns up to ${fitted}.`,
      "Give a table that reaches that date. For weights at an earlier one, fit again with `to`.",
    );
  }
  const date = nextDate(last, periodsPerYear);
  const note = daysBetween(fitted, last) > STALE_DAYS ? dataWarning : dataNote;
  const message = `The weights are for ${date}, and were estimated from the returns up to ${fitted}.`;
  notes.unshift(note("fitted-to", message, "Fit again to use later returns."));
  const holdings = models.map(({ label, solution }) => ({
    label,
    date,
    weights: weightsOf(hedge, solution.coefficients),
  }));
  return { ...weightsOutput(payload, holdings), notes };
}
