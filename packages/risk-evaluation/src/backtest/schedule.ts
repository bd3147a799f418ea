import { InputError } from "@eigenprice/core";
import { windowOptions, type WindowOptions } from "@eigenprice/core/internal";
import type { z } from "zod";
import { outlookOptions, USUAL_WINDOW, windowOption } from "../scenarios/outlook.js";

export const backtestOptions = {
  ...outlookOptions,
  ...windowOptions,
  window: windowOption,
  // A model follows the volatility between refits, and 50 new rows are only a twentieth of the window.
  refitEvery: windowOptions.refitEvery.default(50).meta({ prominent: true }),
};
export type BacktestOptions = z.output<z.ZodObject<typeof backtestOptions>>;

/** The windows of a backtest of the data's first `rows` rows. The rest are too few for one more outcome. */
export type Schedule = WindowOptions & { readonly horizon: number; readonly last: number; readonly rows: number };

// A file that leaves fewer periods than this to test after the usual window is a short one.
const FEWEST_TESTED = 100;
// A short file is tested on its last year of days, or on its second half if that is less.
const SHORT_TEST = 250;

export function periodsToTest(rows: number, window: number | undefined): number {
  if (window !== undefined) return Math.max(1, rows - window);
  return rows >= USUAL_WINDOW + FEWEST_TESTED ? rows - USUAL_WINDOW : Math.min(SHORT_TEST, Math.floor(rows / 2));
}

/** Outcomes do not overlap, so both the periods tested and those between refits are multiples of the horizon. */
export function scheduleOf(rows: number, options: BacktestOptions): Schedule {
  const { window, refitEvery, expanding, horizon, last = periodsToTest(rows, window) } = options;
  if (last < horizon && last + (window ?? 0) <= rows) {
    throw new InputError(
      "too-few-observations",
      `There are ${last} periods to forecast, which is less than one horizon of ${horizon}.`,
      "Give more rows, a larger `last`, or a shorter `window` or `horizon`.",
    );
  }
  const spare = last < horizon ? 0 : last % horizon;
  return {
    horizon,
    expanding,
    window: window ?? USUAL_WINDOW,
    mayShorten: window === undefined,
    refitEvery: Math.ceil(refitEvery / horizon) * horizon,
    last: last - spare,
    rows: rows - spare,
  };
}
