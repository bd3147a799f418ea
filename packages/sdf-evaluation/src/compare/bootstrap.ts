import type { Key, Numbers } from "@eigenprice/core";
import { autocorrelation, dot, quantiles, randomStream } from "@eigenprice/numerics";

/** With the ends of a 95% interval, which are NaN where the months are too few. */
export type Interval = {
  readonly estimate: number;
  readonly standardError: number;
  readonly lower: number;
  readonly upper: number;
};

// With the sample itself they make 2000, of which 95% is a whole number. More would only steady the last digit.
const RESAMPLES = 1999;
// Twelve months make six blocks, and fewer leave too few distinct resamples for a 95% point.
const FEWEST_MONTHS = 12;
const LEVEL = 0.95;

// Weights are float32, so two models that hold one portfolio differ by about this much.
const ROUNDING = 1e-5;

/** 1 or -1 where the whole interval is above or below zero, and otherwise 0. */
export function sideOf({ lower, upper }: Interval): number {
  return Number(lower > ROUNDING) - Number(upper < -ROUNDING);
}

/** T^(1/3), the rate at which the best block length for a variance grows. */
export function blockLength(months: number): number {
  return Math.max(1, Math.round(Math.cbrt(months)));
}

type Blocks = { readonly first: Float64Array; readonly second: Float64Array };

/** The means of returns and of their squares in the circular block that starts at each month. */
function blockMoments(returns: Numbers, length: number): Blocks {
  const [first, second] = [1, 2].map((power) =>
    Float64Array.from(returns, (_, start) => {
      let total = 0;
      for (let t = start; t < start + length; t++) total += returns[t % returns.length] ** power;
      return total / length;
    }),
  );
  return { first, second };
}

/** The Sharpe ratio, or the difference of two, on some blocks. It fills in each block's influence, and gives their root mean square. */
function statisticOn(
  blocks: readonly Blocks[],
  starts: Int32Array,
  influence: Float64Array,
): [value: number, deviation: number] {
  let value = 0;
  influence.fill(0);
  blocks.forEach(({ first, second }, s) => {
    let centre = 0;
    let square = 0;
    for (const start of starts) {
      centre += first[start] / starts.length;
      square += second[start] / starts.length;
    }
    const variance = square - centre ** 2;
    const scale = (s === 0 ? 1 : -1) / Math.sqrt(variance);
    value += scale * centre;
    for (let j = 0; j < starts.length; j++)
      influence[j] +=
        (scale * (square * (first[starts[j]] - centre) - (centre * (second[starts[j]] - square)) / 2)) / variance;
  });
  return [value, Math.sqrt(dot(influence, influence) / starts.length)];
}

// The correction grows without bound as the autocorrelation nears one, which a short sample can reach by chance.
const MOST_PERSISTENCE = 0.9;

/** Blocks miss the covariances that cross their ends. This is the ratio of the true variance to theirs for an AR(1). */
function varianceCorrection(influence: Float64Array, length: number): number {
  // The sample autocorrelation is too low by about 1/T.
  const unbiased = (autocorrelation(influence, 1) || 0) + 1 / influence.length;
  const persistence = Math.max(-MOST_PERSISTENCE, Math.min(MOST_PERSISTENCE, unbiased));
  let within = 1;
  for (let lag = 1; lag < length; lag++) within += 2 * (1 - lag / length) * persistence ** lag;
  return (1 + persistence) / (1 - persistence) / within;
}

/**
 * The Sharpe ratio of `returns`, less that of `rival` if one is given, over the months that both have. The interval
 * is Ledoit and Wolf's: a symmetric, studentised circular block bootstrap, which draws the same months for both.
 */
export function sharpeInterval(key: Key, returns: Numbers, rival?: Numbers): Interval {
  const given = rival ? [returns, rival] : [returns];
  const used = [...returns.keys()].filter((t) => given.every((each) => Number.isFinite(each[t])));
  const series = given.map((each) => used.map((t) => each[t]));
  const months = used.length;
  const length = blockLength(used.length);
  const blocks = series.map((each) => blockMoments(each, length));

  const everyStart = Int32Array.from(used.keys());
  const monthly = new Float64Array(months);
  const [estimate, deviation] = statisticOn(blocks, everyStart, new Float64Array(months));
  if (months < FEWEST_MONTHS || !Number.isFinite(estimate))
    return { estimate, standardError: NaN, lower: NaN, upper: NaN };
  const singles = series.map((each) => blockMoments(each, 1));
  statisticOn(singles, everyStart, monthly);
  const standardError = deviation * Math.sqrt((varianceCorrection(monthly, length) * length) / months);
  const random = randomStream(key);
  const count = Math.round(months / length);
  const starts = new Int32Array(count);
  const influence = new Float64Array(count);
  const pivots = new Float64Array(RESAMPLES).map(() => {
    for (let j = 0; j < count; j++) starts[j] = random.integer(months);
    const [value, own] = statisticOn(blocks, starts, influence);
    return (Math.abs(value - estimate) * Math.sqrt(count)) / own || 0;
  });
  const margin = quantiles(pivots, [LEVEL])[0] * standardError;
  return { estimate, standardError, lower: estimate - margin, upper: estimate + margin };
}
