import { defineComponent } from "@eigenprice/core";
import type { Component, Diagnostic, Series, TailForecaster, Task, Term } from "@eigenprice/core";
import { mean } from "@eigenprice/numerics";
import { z } from "zod";
import { columnOf } from "../columns.js";
import { release } from "../release.js";
import { when } from "../when.js";
import { caviarPath, fitCaviar, type CaviarEquation } from "./caviar-equation.js";
import { tailShare, tailSign } from "../levels.js";
import { untested } from "../wording.js";
import { oneColumnOptions, responseOf } from "./one-column.js";

// With fewer expected hits than this, four coefficients only trace the worst days.
const FEWEST_HITS = 5;
// Enough for those hits at the 5% level.
const FEWEST_ROWS = 100;
// New data must be long enough for the start's weight to fall to this.
const FORGOTTEN = 0.05;

type Level = CaviarEquation & {
  /** The equation's own level: the one asked for, or the farthest that the rows can show. */
  readonly fittedTau: number;
  /** The mean distance of a hit from the quantile. */
  readonly excess: number;
  /** The same as a share of the quantile's size. Null where the quantile changes sign, as it may near the median. */
  readonly excessShare: number | null;
};

type LevelInput = { readonly y: Float64Array; readonly tau: number };

function fitLevel({ y, tau }: LevelInput): Level {
  const farthest = FEWEST_HITS / y.length;
  const fittedTau = Math.min(Math.max(tau, farthest), 1 - farthest);
  const equation = fitCaviar(y, fittedTau);
  const sign = tailSign(tau);
  const depths = caviarPath(equation, y.subarray(0, -1)).map((quantile) => sign * quantile);
  // The fit passes through some rows, so it has fewer hits than expected. The expected count is the divisor.
  const excess = mean(depths.map((depth, t) => Math.max(sign * y[t] - depth, 0))) / tailShare(fittedTau);
  const excessShare = depths.every((depth) => depth > 0) ? excess / mean(depths) : null;
  return { ...equation, fittedTau, excess, excessShare };
}

export const caviarLevel = defineComponent(
  {
    use: "caviar-level",
    version: 1,
    kind: "task",
    release,
    description: "Fits CAViaR at one level",
    options: z.strictObject({}),
  },
  (): Omit<Task<LevelInput, null, Level>, keyof Component> => ({
    open: async (input) => ({ init: () => null, step: () => ({ state: null, chunk: fitLevel(input) }) }),
  }),
);

/** Each row's quantile, moved outwards by this many mean excesses. The tail beyond the fitted level is exponential. */
function pathBeyond(level: Level, tau: number, y: Float64Array, first: number, excesses: number): Float64Array {
  const sign = tailSign(tau);
  const steps = excesses + Math.log(tailShare(level.fittedTau) / tailShare(tau));
  const { excess, excessShare } = level;
  return caviarPath(level, y)
    .subarray(first)
    .map((quantile) => {
      const depth = sign * quantile;
      return quantile + sign * steps * (excessShare !== null && depth > 0 ? excessShare * depth : excess);
    });
}

/** Sorts each row's values across the levels, which are fitted apart and so may cross. */
function uncross(levels: Float64Array[]): Float64Array[] {
  const row = new Float64Array(levels.length);
  for (let t = 0; t < (levels[0]?.length ?? 0); t++) {
    levels.forEach((values, i) => (row[i] = values[t]));
    row.sort().forEach((value, i) => (levels[i][t] = value));
  }
  return levels;
}

const COEFFICIENTS = ["intercept", "persistence", "rise", "fall"] as const;

function termsOf(level: Level, tau: number): Term[] {
  const group = `Quantile at ${tau}`;
  return COEFFICIENTS.map((name) => ({
    name: `${name} at ${tau}`,
    group,
    estimate: level[name],
    lower: NaN,
    upper: NaN,
  }));
}

function caveatsOf(tau: readonly number[], levels: readonly Level[]): Diagnostic[] {
  const extended = tau.filter((level, i) => level !== levels[i].fittedTau);
  return when(
    extended.length > 0,
    "warning",
    "level-beyond-sample",
    `The rows hold fewer than ${FEWEST_HITS} expected hits at the level ${extended.join(" or ")}. CAViaR is fitted at the ` +
      "farthest level that has so many, and extended by an exponential tail.",
    "Give it more rows, or use a model with a fitted tail.",
  );
}

const levelOutline = z.looseObject({
  ...Object.fromEntries([...COEFFICIENTS, "start", "fittedTau", "excess"].map((name) => [name, z.number()])),
  excessShare: z.number().nullable(),
});

/**
 * Engle and Manganelli's (2004) asymmetric-slope CAViaR, in which the quantile follows its own last value and the last
 * rise or fall. The shortfall is a multiple of the quantile, as in Taylor (2019).
 *
 * @example
 * const { report } = await fit(riskBacktest({ models: [caviar({ tau: [0.01, 0.05] })] }), returns);
 */
export const caviar = defineComponent(
  {
    use: "caviar",
    version: 1,
    kind: "estimator",
    role: "tail",
    data: "series",
    payload: z.looseObject({ rows: z.int(), levels: z.array(levelOutline).min(1) }),
    release,
    description: "Engle and Manganelli's asymmetric-slope CAViaR",
    options: z.strictObject(oneColumnOptions),
  },
  ({ tau, response }): Omit<TailForecaster, keyof Component> => ({
    name: "caviar",
    title: "CAViaR",
    tau,
    forecastsInOnePass: true,
    columns: (names) => [response ?? names[0]],
    async estimate(data, run) {
      const y = responseOf(data, response, FEWEST_ROWS);
      const done = await Promise.all(
        tau.map((level) => run.task(`levels/${level}`, caviarLevel(), { y, tau: level }, 1)),
      );
      const levels = done.map(({ chunks }) => chunks[0]);
      const summary = `Asymmetric-slope CAViaR, fitted to ${y.length} rows by the check loss.`;
      const terms = levels.flatMap((level, i) => termsOf(level, tau[i]));
      return {
        report: {
          name: "CAViaR",
          summary,
          answer: untested("CAViaR", y.length),
          terms,
          diagnostics: caveatsOf(tau, levels),
        },
        payload: { rows: y.length, levels },
      };
    },
    restore(saved) {
      const { rows, levels } = saved.payload as { readonly rows: number; readonly levels: readonly Level[] };
      const paths = (data: Series, first: number, excesses: number): Float64Array[] =>
        levels.map((level, i) => pathBeyond(level, tau[i], columnOf(data, response ?? data.names[0]), first, excesses));
      const slowest = Math.max(...levels.map(({ persistence }) => persistence));
      return {
        saved,
        report: saved.report,
        fewestRows: Math.min(rows, 1 + Math.floor(Math.log(FORGOTTEN) / Math.log(slowest))),
        caveats: saved.report.diagnostics,
        quantiles: (data, first) => uncross(paths(data, first, 0)),
        // Sorting moves no lower shortfall above its quantile, and no upper one below.
        shortfalls: (data, first) => uncross(paths(data, first, 1)),
      };
    },
  }),
);
