import {
  childKey,
  pathOf,
  type Diagnostic,
  type Figure,
  type Structure,
  type Table,
  type Values,
} from "@eigenprice/core";
import { describeColumn } from "@eigenprice/mcmc/internal";
import { extent, quantiles } from "@eigenprice/numerics";
import { densityCurve } from "@eigenprice/numerics/internal";
import { drawShocks } from "../criterion/shocks.js";
import type { Estimation } from "../estimation/estimation.js";

// Enough that five samples lie beyond the pass mark in each tail.
const SAMPLES = 1000;
// Bounds the memory that one simulation takes.
const PATHS_PER_BATCH = 40;
// With four statistics and two tails each, a true model fails at most 4% of the time for each series.
const PASS_MARK = 0.005;
// The table has them all.
const MOST_MISSES = 3;
const STATISTICS = { mean: "mean", sd: "standard deviation", minimum: "minimum", maximum: "maximum" } as const;

/** One statistic of the data, and its values in samples of the same length simulated from the model. */
export type Comparison = { readonly label: string; readonly observed: number; readonly simulated: number[] };

/** Empty if the model could not be simulated. */
export async function realityCheck(
  { run, observed }: Estimation,
  structure: Structure,
  values: Values,
): Promise<Comparison[]> {
  const { columns, observations } = observed.sample;
  const samples = columns.map(() => new Array<ReturnType<typeof describeColumn>>());
  for (let batch = 0; batch < SAMPLES / PATHS_PER_BATCH; batch++) {
    const plan = {
      key: childKey(run.key("reality-check"), batch),
      paths: PATHS_PER_BATCH,
      periods: observations,
      burnIn: 0,
    };
    const simulated = (await structure.simulator(drawShocks(plan, structure), run.backend))(values);
    if ("reason" in simulated) return [];
    for (let path = 0; path < PATHS_PER_BATCH; path++) {
      columns.forEach(({ name }, j) => samples[j].push(describeColumn(name, pathOf(simulated, path, j))));
    }
  }
  const keys = Object.keys(STATISTICS) as (keyof typeof STATISTICS)[];
  return columns.flatMap((column, j) =>
    keys.map((key) => ({
      label: `${STATISTICS[key]} of ${column.name}`,
      observed: column[key],
      simulated: samples[j].map((sample) => sample[key]),
    })),
  );
}

function shareBelow({ observed, simulated }: Comparison): number {
  return simulated.filter((value) => value < observed).length / simulated.length;
}

function tailShare(comparison: Comparison): number {
  const { observed, simulated } = comparison;
  return Math.min(shareBelow(comparison), simulated.filter((value) => value >= observed).length / simulated.length);
}

/** The smallest share of samples on the far side of any of the data's statistics. */
export function realityScore(comparisons: readonly Comparison[]): number {
  return comparisons.length > 0 ? Math.min(...comparisons.map(tailShare)) : NaN;
}

export function passesRealityCheck(comparisons: readonly Comparison[]): boolean {
  return realityScore(comparisons) >= PASS_MARK;
}

function missOf({ label, observed, simulated }: Comparison): string {
  const short = (value: number): number => Number(value.toPrecision(3));
  const [low, high] = quantiles(simulated, [PASS_MARK, 1 - PASS_MARK]).map(short);
  return `the ${label} is ${short(observed)}, where 99% of the model's samples give ${low} to ${high}`;
}

/** Those that fail come first. */
function failuresFirst(comparisons: readonly Comparison[]): Comparison[] {
  const passes = (comparison: Comparison): number => Number(tailShare(comparison) >= PASS_MARK);
  return comparisons.toSorted((a, b) => passes(a) - passes(b));
}

/** The first statistic that fails, in words. */
export const firstMiss = (comparisons: readonly Comparison[]): string => missOf(failuresFirst(comparisons)[0]);

export function realityDiagnostics(comparisons: readonly Comparison[], isAnchored: boolean): Diagnostic[] {
  if (passesRealityCheck(comparisons)) return [];
  const misses = comparisons.filter((comparison) => tailShare(comparison) < PASS_MARK);
  const others = misses.length > MOST_MISSES ? [`and ${misses.length - MOST_MISSES} more statistics fail`] : [];
  const listed = [...misses.slice(0, MOST_MISSES).map(missOf), ...others].join("; ");
  return [
    {
      code: "reality-check",
      severity: "unreliable",
      message: `The model does not produce data like these: ${listed || "it cannot be simulated on new shocks"}.`,
      remedy: `Try a richer model or a longer sample${isAnchored ? "" : ', with `criterion: "anchored"`'}.`,
    },
  ];
}

export function realityTable(comparisons: readonly Comparison[]): Table {
  return {
    id: "reality-check",
    title: "Reality check",
    note: `The data among ${SAMPLES} samples of their length from the model. A share within ${PASS_MARK} of 0 or 1 fails.`,
    columns: ["statistic", "data", "model 2.5%", "model median", "model 97.5%", "share below the data"],
    rows: comparisons.map((each) => [
      each.label,
      each.observed,
      ...quantiles(each.simulated, [0.025, 0.5, 0.975]),
      shareBelow(each),
    ]),
  };
}

export function realityFigure(comparisons: readonly Comparison[], unit: string): Figure {
  return {
    id: "reality-check",
    title: "Reality check",
    caption:
      "Each statistic over samples of the data's length simulated at the estimate. The data should not lie in a far tail, and each title gives the share of samples below them.",
    plots: failuresFirst(comparisons).map((comparison) => {
      const { label, observed, simulated } = comparison;
      const range = extent([observed, ...quantiles(simulated, [0.001, 0.999])]);
      return {
        title: `${label} (${(100 * shareBelow(comparison)).toFixed(1)}% lie below)`,
        x: { label: unit },
        y: { label: "density" },
        layers: [
          { mark: "line", name: "model", ...densityCurve(simulated, range, 300) },
          { mark: "rule", name: "data", axis: "x", value: observed },
        ],
      };
    }),
  };
}
