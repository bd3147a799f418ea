import { InputError, type Key } from "@eigenprice/core";
import { z } from "zod";
import { tailShare } from "../levels.js";

/** What is asked of a fitted model, beyond its levels. */
export type Outlook = {
  /** The periods that an outcome spans. */
  readonly horizon: number;
  readonly paths: number;
  /** Names the paths' random numbers. */
  readonly key: Key;
  /** How many of the latest rows a forecast reads, and its paths draw their days from. */
  readonly rows: number;
  /** Paths start on any day of the data, and not after the last. */
  readonly isStressed?: boolean;
};

export const outlookOutline = z.looseObject({ horizon: z.int(), paths: z.int(), key: z.string(), rows: z.int() });

// Four years of days hold ten outcomes below the 1% quantile. A longer window is steadier, and slower to forget.
export const USUAL_WINDOW = 1000;
// A year of days, Basel's longest liquidity horizon twice over.
const LONGEST_HORIZON = 260;
// The draws take eight bytes for each step of each path: 520 MB at both limits.
const MOST_PATHS = 250_000;

export const outlookOptions = {
  horizon: z
    .int()
    .min(1)
    .max(LONGEST_HORIZON)
    .default(1)
    .describe("The outcome is that of the next so many periods together")
    .meta({ prominent: true }),
  // The default puts 500 paths in the tail at 1%, where the usual window has ten days.
  paths: z
    .int()
    .min(1000)
    .max(MOST_PATHS)
    .default(50_000)
    .describe("The paths that are simulated for a longer horizon or a stressed period"),
};

// With fewer paths in its tail, a level's shortfall is mostly simulation error.
const FEWEST_IN_TAIL = 10;

/** Refuses too few paths for a level, where a longer horizon or a stressed period calls for any. */
export function checkPaths(
  levels: readonly number[],
  asked: Pick<Outlook, "horizon" | "paths"> & { readonly stress?: unknown },
): void {
  const { horizon, paths, stress } = asked;
  const tau = levels.find((level) => Math.round(paths * tailShare(level)) < FEWEST_IN_TAIL);
  if (tau === undefined || (horizon === 1 && !stress)) return;
  const needed = Math.round(FEWEST_IN_TAIL / tailShare(tau));
  throw new InputError(
    "too-few-paths",
    `At τ = ${tau}, fewer than ${FEWEST_IN_TAIL} of ${paths} paths are in the tail.`,
    needed > MOST_PATHS ? "Choose a less extreme `tau`." : `Raise \`paths\` to ${needed} or more.`,
  );
}

export const ONE_STEP: Outlook = { horizon: 1, paths: 0, key: "", rows: Infinity };

export const windowOption = z
  .int()
  .min(1)
  .optional()
  .describe("The latest periods, which each fit uses. Default: 1,000, or as many as there are")
  .meta({ prominent: true });
