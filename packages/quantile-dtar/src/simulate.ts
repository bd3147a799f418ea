import { createSeries, InputError, parseOptions, rowCount, type Numbers, type Series } from "@eigenprice/core";
import { dot, mean, normalQuantile, randomStream, type Random } from "@eigenprice/numerics";
import { MOST_ROWS, checkComplete } from "@eigenprice/core/internal";
import { columnOf, quoted, Track } from "@eigenprice/risk-evaluation/internal";
import { z } from "zod";
import { recursionsOf, type LevelRule, type Rule } from "./rule.js";
import { skewedLaplace } from "./skewed-laplace.js";
import type { Structure } from "./structure.js";

/** A model of one level that can generate data, in the data's units. */
export type Process = {
  readonly structure: Structure;
  readonly firstStep: Rule["firstStep"];
  readonly level: LevelRule;
  /** The published form's ω, α and β in each regime. */
  readonly scales: readonly (readonly number[])[];
  readonly archLags: number;
  /** The errors ε = (y − q) / √h: a named shape with τ-quantile 0, or values to resample. */
  readonly errors: "skewed-laplace" | "normal" | Numbers;
};

const series = z.custom<Series>(
  (value) => typeof value === "object" && value !== null && "columns" in value,
  "Give a Series",
);
const simulationShape = {
  periods: z.int().min(1).max(MOST_ROWS).describe("The rows to simulate"),
  outside: series
    .optional()
    .describe("The path of every column but the response, with at least `periods` rows. Default: none"),
  seed: z.int().default(1).describe("The seed of the random errors"),
};
export const simulationOptions = z.strictObject(simulationShape);
export type SimulationOptions = z.input<typeof simulationOptions>;

// At a persistence of 0.99, this leaves under 1% of the start at zero.
const BURN_IN = 500;

function errorDraw({ errors, level: { tau } }: Process, random: Random): () => number {
  if (typeof errors !== "string") return () => errors[random.integer(errors.length)];
  const shift = normalQuantile(tau);
  const { meanLoss } = skewedLaplace(tau);
  if (errors === "normal") return () => random.normal() - shift;
  return () => meanLoss * (Math.log(random.uniform()) / (1 - tau) - Math.log(random.uniform()) / tau);
}

function outsideColumns(
  { response, lags, thresholdVariable }: Structure,
  { periods, outside }: SimulationOptions,
): Map<string, Float64Array> {
  const names = [...new Set([...lags.map(({ column }) => column), thresholdVariable ?? response])].filter(
    (name) => name !== response,
  );
  if (names.length === 0) return new Map();
  if (!outside || rowCount(outside) < periods) {
    throw new InputError(
      "no-outside-series",
      `The model does not describe ${quoted(names)}, so it cannot simulate them.`,
      `Give ${periods} rows of them as \`outside\`.`,
    );
  }
  const columns = names.map((name) => columnOf(outside, name).subarray(0, periods));
  checkComplete({ ...outside, dates: null, names, columns }, 1);
  // The burn-in replays the given path, so that the first rows have lags like the rest.
  const replay = (values: Float64Array): Float64Array =>
    Float64Array.from({ length: BURN_IN + periods }, (_, t) => values[t < BURN_IN ? t % periods : t - BURN_IN]);
  return new Map(names.map((name, j) => [name, replay(columns[j])]));
}

/** The response and then the outside columns, after a burn-in. */
export function simulateProcess(process: Process, given: SimulationOptions): Series {
  const options = parseOptions("simulate", simulationOptions, given);
  const { structure, firstStep, level, scales, archLags } = process;
  if (structure.readsRanges) {
    throw new InputError(
      "cannot-simulate",
      "The fit reads the day's range, which a path of the response alone does not have.",
      "Fit it to the closes alone, or forecast at a `horizon`, which draws ranges too.",
    );
  }
  const tracks = (firstStep ? recursionsOf(firstStep) : []).map((each) => new Track(each, BURN_IN + options.periods));
  const [y, shocks, h] = [0, 1, 2].map(() => new Float64Array(BURN_IN + options.periods));
  const columns = new Map([[structure.response, y], ...outsideColumns(structure, options)]);
  const at = (name: string, t: number): number => columns.get(name)?.[t] ?? 0;
  const draw = errorDraw(process, randomStream(`${options.seed}/simulate`));

  for (let t = 0; t < y.length; t++) {
    const { split } = level;
    const regime = split && at(structure.thresholdVariable as string, t - split.delay) > split.threshold ? 1 : 0;
    const x = [...(structure.intercept ? [1] : []), ...structure.lags.map(({ column, lag }) => at(column, t - lag))];
    const inputOf = (i: number): number => (i > archLags ? (h[t - i + archLags] ?? 0) : (shocks[t - i] ?? 0) ** 2);
    h[t] = firstStep
      ? mean(tracks.map((track) => track.volatility(t))) ** 2
      : scales[regime].reduce((total, term, i) => total + term * inputOf(i));
    const quantile = dot(level.regimes[regime].coefficients, x) + level.regimes[regime].volatility * Math.sqrt(h[t]);
    y[t] = quantile + Math.sqrt(h[t]) * draw();
    shocks[t] = y[t] - (firstStep ? dot(firstStep.mean, x) : quantile);
    for (const track of tracks) track.observe(t, shocks[t], Math.abs(shocks[t]), 0);
    if (!Number.isFinite(y[t])) {
      throw new InputError(
        "explosive",
        "The simulation grew without bound.",
        "Use coefficients and scale terms that are stationary.",
      );
    }
  }
  return createSeries({ columns: new Map([...columns].map(([name, values]) => [name, values.subarray(BURN_IN)])) });
}

const weights = z.array(z.number().min(0)).default([]);
const regime = z.strictObject({
  intercept: z.number().default(0).describe("The quantile's constant"),
  lags: z
    .record(z.string(), z.array(z.number()))
    .default({})
    .describe('By column, the coefficients at lags 1, 2 and so on. The response is "y"'),
  omega: z.number().positive().describe("The scale's constant ω, in squared units of the response"),
  alpha: weights.describe("The scale's coefficients α of the squared residual, by lag"),
  beta: weights.describe("The scale's coefficients β of its own past, by lag"),
});

const dtarOptions = z.strictObject({
  ...simulationShape,
  tau: z.number().gt(0).lt(1).describe("The level of the quantile that the coefficients describe"),
  regimes: z.array(regime).min(1).max(2).describe("One regime, or the low and the high one"),
  thresholdVariable: z.string().default("y").describe("The column whose delayed value sets the regime"),
  threshold: z.number().default(0).describe("The low regime holds where that value is at or below this"),
  delay: z.int().min(1).default(1).describe("The delay of the threshold variable, in periods"),
  errors: z
    .enum(["skewed-laplace", "normal"])
    .default("skewed-laplace")
    .describe("The shape of the errors, which have variance 1 and τ-quantile 0"),
});

/**
 * Simulates the published form at given parameters.
 *
 * @example
 * const regimes = [{ lags: { y: [0.4] }, omega: 0.1, alpha: [0.1], beta: [0.8] }];
 * const series = simulateDtar({ tau: 0.5, regimes, periods: 1000 });
 */
export function simulateDtar(options: z.input<typeof dtarOptions>): Series {
  const { tau, regimes, thresholdVariable, threshold, delay, errors, ...rest } = parseOptions(
    "simulateDtar",
    dtarOptions,
    options,
  );
  const longest = (of: (each: z.output<typeof regime>) => readonly number[] | undefined): number =>
    Math.max(...regimes.map((each) => of(each)?.length ?? 0));
  const lags = [...new Set(regimes.flatMap((each) => Object.keys(each.lags)))].flatMap((column) =>
    Array.from({ length: longest((each) => each.lags[column]) }, (_, index) => ({ column, lag: index + 1 })),
  );
  const archLags = longest(({ alpha }) => alpha);
  const isSplit = regimes.length > 1;
  const rules = regimes.map((each) => ({
    coefficients: [each.intercept, ...lags.map(({ column, lag }) => each.lags[column]?.[lag - 1] ?? 0)],
    volatility: 0,
  }));
  const process = {
    structure: {
      response: "y",
      intercept: true,
      lags,
      thresholdVariable: isSplit ? thresholdVariable : null,
      firstRow: 0,
    },
    firstStep: null,
    level: { tau, split: isSplit ? { delay, threshold } : null, regimes: rules },
    scales: regimes.map(({ omega, alpha, beta }) => [
      omega,
      ...Array.from({ length: archLags }, (_, i) => alpha[i] ?? 0),
      ...beta,
    ]),
    archLags,
    errors,
  };
  return simulateProcess(process, rest);
}
