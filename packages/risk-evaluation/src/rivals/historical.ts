import { defineComponent } from "@eigenprice/core";
import type { Component, Diagnostic, Series, TailForecaster } from "@eigenprice/core";
import { z } from "zod";
import { columnOf } from "../columns.js";
import { release } from "../release.js";
import { when } from "../when.js";
import { tailShare } from "../levels.js";
import { untested } from "../wording.js";
import { oneColumnOptions, responseOf } from "./one-column.js";

// The fewest rows that show a 5% quantile.
const FEWEST_DAYS = 20;
// Forty years of trading days. Each forecast moves up to this many values.
const MOST_DAYS = 10_000;

/** Reads one number from a window's values, given by their rank from the tail's end, counting from 0. */
type Reading = (ranked: (rank: number) => number, days: number, share: number) => number;

/** The k-th worst of n days is passed with probability k/(n + 1), so this rank has the right hit rate. */
const quantileOf: Reading = (ranked, days, share) => {
  const position = Math.max((days + 1) * share - 1, 0);
  const outer = ranked(Math.floor(position));
  return outer + (position % 1) * (ranked(Math.ceil(position)) - outer);
};

/** The mean of the worst days, the last of which counts in part. */
const shortfallOf: Reading = (ranked, days, share) => {
  const count = Math.max(days * share, 1);
  const quantile = quantileOf(ranked, days, share);
  let excess = 0;
  for (let rank = 0; rank < count; rank++) excess += Math.min(count - rank, 1) * (ranked(rank) - quantile);
  return quantile + excess / count;
};

/** Swaps one value of a sorted window for another, which is far quicker than sorting it again. */
function replaceSorted(sorted: Float64Array, leaving: number, entering: number): void {
  let place = sorted.indexOf(leaving);
  for (; place > 0 && sorted[place - 1] > entering; place--) sorted[place] = sorted[place - 1];
  for (; place < sorted.length - 1 && sorted[place + 1] < entering; place++) sorted[place] = sorted[place + 1];
  sorted[place] = entering;
}

function roll(y: Float64Array, first: number, days: number, tau: readonly number[], read: Reading): Float64Array[] {
  const levels = tau.map(() => new Float64Array(y.length + 1 - first).fill(NaN));
  const start = Math.max(first, days);
  const sorted = y.slice(start - days, start).sort();
  const fromBelow = (rank: number): number => sorted[rank];
  const fromAbove = (rank: number): number => sorted[days - 1 - rank];
  if (sorted.some(Number.isNaN)) return levels;
  for (let row = start; row <= y.length; row++) {
    tau.forEach((level, i) => {
      levels[i][row - first] = read(level > 0.5 ? fromAbove : fromBelow, days, tailShare(level));
    });
    if (!Number.isFinite(y[row])) break;
    replaceSorted(sorted, y[row - days], y[row]);
  }
  return levels;
}

function caveatsOf(tau: readonly number[], used: number, asked: number): Diagnostic[] {
  const unseen = tau.filter((level) => (used + 1) * tailShare(level) < 1);
  const needed = Math.ceil(1 / Math.min(...tau.map(tailShare)));
  return [
    ...when(
      used < asked,
      "note",
      "fewer-days",
      `Historical simulation uses the last ${used} rows and not ${asked}, since it was given no more.`,
      "Give it more rows, or lower `days`.",
    ),
    ...when(
      unseen.length > 0,
      "warning",
      "level-beyond-sample",
      `${used} rows cannot show the level ${unseen.join(" or ")}. Historical simulation gives the worst of them as both ` +
        `quantile and shortfall, which understates the risk: it is passed about once in ${used + 1} periods.`,
      `Give it ${needed} rows or more with \`days\`, or use a model with a fitted tail.`,
    ),
  ];
}

/**
 * Plain historical simulation: the quantile and the tail mean of the latest rows, each with the same weight.
 *
 * @example
 * const { report } = await fit(riskBacktest({ models: [historical({ tau: [0.01], days: 500 })] }), returns);
 */
export const historical = defineComponent(
  {
    use: "historical",
    version: 1,
    kind: "estimator",
    role: "tail",
    data: "series",
    payload: z.looseObject({ days: z.int().min(FEWEST_DAYS) }),
    release,
    description: "Plain historical simulation",
    options: z.strictObject({
      ...oneColumnOptions,
      days: z
        .int()
        .min(FEWEST_DAYS)
        .max(MOST_DAYS)
        .default(250)
        .describe("The latest rows that historical simulation draws on"),
    }),
  },
  ({ tau, response, days: asked }): Omit<TailForecaster, keyof Component> => ({
    name: "historical",
    title: "Historical simulation",
    tau,
    forecastsInOnePass: true,
    columns: (names) => [response ?? names[0]],
    async estimate(data) {
      const days = Math.min(asked, responseOf(data, response, FEWEST_DAYS).length);
      const summary = `Historical simulation over the last ${days} rows.`;
      const diagnostics = caveatsOf(tau, days, asked);
      return {
        report: {
          name: "Historical simulation",
          summary,
          answer: untested("Historical simulation", days),
          diagnostics,
        },
        payload: { days },
      };
    },
    restore(saved) {
      const { days } = saved.payload as { readonly days: number };
      const rolling = (read: Reading) => (data: Series, first: number) =>
        roll(columnOf(data, response ?? data.names[0]), first, days, tau, read);
      return {
        saved,
        report: saved.report,
        firstRow: days,
        fewestRows: days,
        caveats: saved.report.diagnostics,
        quantiles: rolling(quantileOf),
        shortfalls: rolling(shortfallOf),
      };
    },
  }),
);
