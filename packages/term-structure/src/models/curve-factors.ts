import type { GaussianForm, Parameter, SampleSummary, Values } from "@eigenprice/core";
import { diagonalMatrix, matrixExponential, multiply, solveLinear, type Rows } from "@eigenprice/numerics";
import { z } from "zod";
import { hundredPercentIn } from "../units.js";
import { yieldOptions, type YieldOptions } from "./yield-sample.js";

const FACTOR_NAMES = ["level", "slope", "curvature", "twist"];
const CURVATURE = FACTOR_NAMES.indexOf("curvature");
// Level, slope and curvature: the convention for a yield curve.
const USUAL_FACTORS = 3;
// The factors are read off the curve between these maturities, in years, where every market has liquid bonds.
const SHORTEST_ANCHOR = 0.25;
const LONGEST_ANCHOR = 10;
// Half-lives of about 20 years, 2 years, 6 months and 2 months.
const PRICING_SPEEDS = [0.03, 0.35, 1.4, 4];
// No bond can tell slower speeds from these, and prices lose their digits where two speeds are both near zero.
const SLOWEST_SPEEDS = [0.001, 0.05, 0.05, 0.05];
// A faster factor would move the shortest yield alone, and explain its quirks by a wild short rate.
const FASTEST = { most: 6, perShortest: 4, least: 1 };
// As a decimal. Over decades the level of rates moves by at least this much, however calm a short sample is.
const LEAST_SPREAD = 0.015;
// A column with this share of the fullest one's values spans the same years.
const FULL_SHARE = 0.9;
// Half-lives of about 17 years, 2 years, 8 months and 4 months: each factor reverts faster than the one before.
const REAL_SPEEDS = [0.04, 0.3, 1, 2];
// The centres of the volatilities' priors, per √year, as shares of the level's spread. Later factors move the curve less.
const VOLATILITY_SHARES = [0.35, 0.35, 0.15, 0.07];
// A sample shorter than two cycles of rates would take its one episode for the rule, so its pulls are held nearer zero.
const PULL_YEARS = 15;
// Where curvature and twist are read, as shares of the way between the anchors in log maturity. For three months and ten
// years these are about two years and eight months.
const INNER_ANCHORS = { curvature: 0.55, twist: 0.25 };

/** The options of every model on the curve's own factors. */
export const curveFactorOptions = {
  ...yieldOptions,
  factors: z
    .int()
    .min(1)
    .max(FACTOR_NAMES.length)
    .optional()
    .describe(
      "The number of Gaussian factors: level, slope, curvature and twist, in that order. Default: three, or one for each yield if there are fewer",
    ),
  measurementError: z
    .union([z.literal(true), z.literal("common")])
    .default("common")
    .describe(
      'The standard deviation of the pricing errors: one that is "common" to all the yields, or with true one for each',
    ),
};

/** A Gaussian state, and the index `origin` + `loadings`′x from which a model makes its short rate. */
export type FactorModel = {
  readonly loadings: number[];
  readonly origin: number;
  /** The risk-neutral drift is `drift` − `speeds` x. */
  readonly drift: Float64Array;
  readonly speeds: Rows;
  readonly realWorld: GaussianForm;
};

export interface CurveFactors {
  readonly names: readonly string[];
  /** The mean of the shortest full column, about which the index is measured. */
  readonly origin: number;
  /** How far the level of rates usually strays. */
  readonly spread: number;
  readonly parameters: readonly Parameter[];
  at(values: Values): FactorModel;
  /** The same model with its pricing speeds, whose order changes nothing, ascending: `values` itself if they are. */
  sort(values: Values, fixed: Values): Values;
}

/** Each factor reverts to the one before, and the index is the last. Unlike a diagonal matrix, it is regular at equal speeds. */
function cascade(speeds: readonly number[]): number[][] {
  return speeds.map((speed, i) => speeds.map((_, j) => (j === i ? speed : j === i - 1 ? -speed : 0)));
}

/** The loadings of the index's expected average over `years`: the last row of (1 − exp(−Kτ)) / Kτ. */
function averageLoadings(speeds: number[][], years: number): number[] {
  const decayed = matrixExponential(speeds, -years)[speeds.length - 1];
  const loadings = decayed.map((value, j) => (Number(j === speeds.length - 1) - value) / years);
  for (let j = loadings.length - 1; j >= 0; j--)
    loadings[j] = (loadings[j] - (j + 1 < loadings.length ? loadings[j + 1] * speeds[j + 1][j] : 0)) / speeds[j][j];
  return loadings;
}

/** A lower factor of the shocks' covariance, from their volatilities and the inverse tanh of their partial correlations. */
function diffusionOf(values: Values, names: readonly string[]): number[][] {
  return names.map((name, i) => {
    let rest = values[`${name}.volatility`];
    return names.map((other, j) => {
      if (j >= i) return j === i ? rest : 0;
      const link = values[`${name}.link.${other}`];
      const entry = rest * Math.tanh(link);
      rest /= Math.cosh(link);
      return entry;
    });
  });
}

/**
 * A hump in the curve shows that the market expects rates to move, so curvature pulls the level and the slope. Nothing
 * pulls it back, so the state is stationary whatever the pulls are.
 */
function realSpeedsOf(values: Values, names: readonly string[]): number[][] {
  const speeds = diagonalMatrix(names.map((name) => values[`${name}.realSpeed`]));
  pulledOf(names).forEach((name, i) => (speeds[i][CURVATURE] = values[`${name}.realPull`]));
  return speeds;
}

const pulledOf = (names: readonly string[]): string[] => (names.length > CURVATURE ? names.slice(0, CURVATURE) : []);

/**
 * Gaussian factors that are the level, slope and curvature of the index's own curve, in the yields' unit. The data show
 * these whatever the pricing speeds are, so the speeds hardly interact with the other parameters (Joslin, Singleton and
 * Zhu, 2011), and nothing is singular where a speed is near zero or two are equal.
 */
export function curveFactors(
  { maturities, unit, factors = Math.min(USUAL_FACTORS, maturities.length) }: YieldOptions & { factors?: number },
  { columns, observations, periodsPerYear }: SampleSummary,
): CurveFactors {
  const names = FACTOR_NAMES.slice(0, factors);
  const shortest = Math.min(...maturities);
  const longest = Math.max(...maturities);
  const short = Math.max(shortest, SHORTEST_ANCHOR);
  // The anchors are kept well apart, or the slope between them would be mostly noise.
  const long = Math.max(Math.min(longest, LONGEST_ANCHOR), 4 * short);
  const between = (share: number): number => short * (long / short) ** share;
  const anchors = [long, short, between(INNER_ANCHORS.curvature), between(INNER_ANCHORS.twist)].slice(0, factors);
  const combinations = [
    [1, 0, 0, 0],
    [1, -1, 0, 0],
    [-0.5, -0.5, 1, 0],
    [0, -0.5, -0.5, 1],
  ]
    .slice(0, factors)
    .map((row) => row.slice(0, factors));

  // The means of columns that start late are those of another era.
  const filled = columns.map(({ empty = 0 }) => observations - empty);
  const full = maturities.filter((_, j) => filled[j] >= FULL_SHARE * Math.max(...filled));
  const origin = columns[maturities.indexOf(Math.min(...full))].mean;
  const { mean: longMean, sd } = columns[maturities.indexOf(Math.max(...full))];
  const spread = Math.max(sd, LEAST_SPREAD * hundredPercentIn(unit));
  const typicalMeans = [longMean - origin, longMean - origin, 0, 0];
  const pullPrior = { mean: 0, sd: Math.min(1, observations / periodsPerYear / PULL_YEARS) };
  const parameters = [
    ...names.map((_, i): Parameter => ({
      name: `speed${i + 1}`,
      scale: "log",
      offset: SLOWEST_SPEEDS[i],
      ceiling: Math.max(FASTEST.least, Math.min(FASTEST.most, FASTEST.perShortest / shortest)),
      prior: { mean: Math.log(PRICING_SPEEDS[i]), sd: i === 0 ? 1.5 : 1 },
    })),
    { name: "pricingDrift", scale: "linear", prior: { mean: 0, sd: 0.2 * spread } } as const,
    ...names.flatMap((name, i): Parameter[] => [
      { name: `${name}.volatility`, scale: "log", prior: { mean: Math.log(VOLATILITY_SHARES[i] * spread), sd: 1.5 } },
      ...names
        .slice(0, i)
        .map((other): Parameter => ({ name: `${name}.link.${other}`, scale: "linear", prior: { mean: 0, sd: 1 } })),
      { name: `${name}.realMean`, scale: "linear", prior: { mean: typicalMeans[i], sd: (i === 0 ? 1 : 0.5) * spread } },
      { name: `${name}.realSpeed`, scale: "log", prior: { mean: Math.log(REAL_SPEEDS[i]), sd: 1 } },
    ]),
    ...pulledOf(names).map((name): Parameter => ({
      name: `${name}.realPull`,
      scale: "linear",
      prior: pullPrior,
    })),
  ];

  function at(values: Values): FactorModel {
    const speeds = cascade(names.map((_, i) => values[`speed${i + 1}`]));
    const rotation = multiply(
      combinations,
      anchors.map((years) => averageLoadings(speeds, years)),
    );
    const inverse = solveLinear(rotation, diagonalMatrix(names.map(() => 1))).solution;
    return {
      origin,
      loadings: inverse[factors - 1],
      drift: Float64Array.from(rotation, ([first]) => (first / rotation[0][0]) * values.pricingDrift),
      speeds: multiply(rotation, multiply(speeds, inverse)),
      realWorld: {
        speeds: realSpeedsOf(values, names),
        diffusion: diffusionOf(values, names),
        mean: names.map((name) => values[`${name}.realMean`]),
      },
    };
  }
  function sort(values: Values, fixed: Values): Values {
    const speeds = names.map((_, i) => `speed${i + 1}`);
    const sorted = speeds.map((name) => values[name]).sort((a, b) => a - b);
    if (speeds.some((name) => name in fixed) || speeds.every((name, i) => values[name] === sorted[i])) return values;
    return { ...values, ...Object.fromEntries(speeds.map((name, i) => [name, sorted[i]])) };
  }
  return { names, origin, spread, parameters, at, sort };
}
