import { InputError } from "@eigenprice/core";
import { windowSpans } from "@eigenprice/core/internal";
import { z } from "zod";
import { FEWEST_MONTHS, type Splits } from "../prepare/splits.js";

export const walkForwardSchema = z.strictObject({
  refitEvery: z.int().min(1).describe("Walk forward: refit every model after this many test months"),
  window: z
    .int()
    .min(FEWEST_MONTHS.train + FEWEST_MONTHS.validation)
    .optional()
    .describe(
      "The months that each refit trains and validates on. Default: as many as come before the first test month",
    ),
  expanding: z.boolean().default(false).describe("Keep the first window's start, so that windows grow"),
});
export type WalkForward = z.output<typeof walkForwardSchema>;

/** The months of the panel that a fit saw: it trained from `start` up to `trainEnd`, and validated from there up to `end`. */
export type SeenMonths = { readonly start: number; readonly trainEnd: number; readonly end: number };

export function windowLength({ window }: WalkForward, { train, test }: Splits): number {
  const available = test.from - train.from;
  if (window === undefined || window <= available) return window ?? available;
  throw new InputError(
    "window-too-long",
    `A window of ${window} months is longer than the ${available} that come before the test months.`,
    "Lower `window`, or move `validateTo` later.",
  );
}

/** How many of a window's `count` months with returns train. `used` lists all the panel's months with returns. */
export function trainingCount(count: number, used: readonly number[], { train, validation }: Splits): number {
  const [training, seen] = [train, validation].map(({ to }) => used.filter((t) => t < to).length);
  // Two months are left to validate on, the fewest that have a Sharpe ratio.
  return Math.min(Math.round((training / seen) * count), count - 2);
}

/** What the fit that served the last test month saw. */
export function lastScored(used: readonly number[], splits: Splits, refits?: WalkForward): SeenMonths {
  const { train, validation, test } = splits;
  if (!refits) return { start: 0, trainEnd: train.to, end: validation.to };
  const spans = windowSpans(test.to, { ...refits, window: windowLength(refits, splits), last: test.to - test.from });
  const { start, first: end } = spans[spans.length - 1];
  const months = used.filter((t) => t >= start && t < end);
  return { start, trainEnd: months[trainingCount(months.length, used, splits) - 1] + 1, end };
}

/** Where a final fit starts. Under walk-forward refits it is the next window, since that is the rule that was scored. */
export function finalStart(splits: Splits, refits?: WalkForward): number {
  if (!refits) return 0;
  return (refits.expanding ? splits.test.from : splits.test.to) - windowLength(refits, splits);
}
