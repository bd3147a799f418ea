import type { Numbers } from "@eigenprice/core";
import { mean, normalCdf, randomStream, sum } from "@eigenprice/numerics";
import { fz0Losses, knownPeriods, lowerTail } from "./losses.js";
import { hitSampler, MANY_HITS, sampler, simulatedP } from "./monte-carlo.js";

/** One-sided: a small p-value says that the risk was understated. */
export type ShortfallTest = { readonly statistic: number; readonly pValue: number };

/** How well forecasts of one quantile and its expected shortfall did. */
export type ShortfallBacktest = {
  /** The mean FZ0 loss. Lower is better. */
  readonly fz0: number;
  /**
   * Are the outcomes beyond the quantile on average at the shortfall? The statistic is the mean share of the shortfall by
   * which they pass it. NaN if there are none. (McNeil and Frey, 2000)
   */
  readonly mcNeilFrey: ShortfallTest;
  /** Are their number and their size together right? It is negative where they are too great. (Acerbi and Székely, 2014) */
  readonly z2: ShortfallTest;
  /** Why every number is NaN, where the shortfalls cannot be scored. */
  readonly undefinedBecause?: string;
};

// A quantile and a shortfall fix the mean of a tail but not its shape. Simulations take a generalised Pareto tail of this
// shape, which lies between those of normal and of t(4) returns at the usual levels.
const TAIL_SHAPE = 0.1;
// Fewer residuals than this show too little of their own skew for a bootstrap to learn it.
const FEWEST_TO_RESAMPLE = 50;
// A tail of one outcome has its shortfall at its quantile, up to this relative error.
const ROUNDING = 1e-9;

/** The quantiles of an outcome's distance past the shortfall, in units of that from the quantile to the shortfall. */
const overshootAt = (probability: number): number =>
  ((1 - TAIL_SHAPE) / TAIL_SHAPE) * ((1 - probability) ** -TAIL_SHAPE - 1) - 1;

function tRatio(values: Float64Array, centre: number): number {
  let total = 0;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    total += values[i] - centre;
    squares += (values[i] - centre) ** 2;
  }
  return total / Math.sqrt(Math.max(0, squares - total ** 2 / values.length)) || 0;
}

/** `room` is the distance from each quantile to its shortfall, in the units of the residuals. */
function mcNeilFreyP(residuals: Float64Array, room: readonly number[]): number {
  const count = residuals.length;
  if (count === 0) return NaN;
  if (count > MANY_HITS) return normalCdf(-tRatio(residuals, 0));
  const random = randomStream("McNeil and Frey");
  if (count < FEWEST_TO_RESAMPLE) {
    const overshoot = sampler(random, overshootAt);
    return simulatedP(sum(residuals), () => room.reduce((total, each) => total + each * overshoot(), 0));
  }
  const centre = mean(residuals);
  const resample = new Float64Array(count);
  return simulatedP(tRatio(residuals, 0), () => {
    for (let i = 0; i < count; i++) resample[i] = residuals[random.integer(count)];
    return tRatio(resample, centre);
  });
}

/** `total` sums the outcomes beyond their quantiles, each over its shortfall. */
function z2P(total: number, room: readonly number[], chance: number): number {
  const expected = room.length * chance;
  if (expected > MANY_HITS) {
    const variances = room.map((each) => chance * (1 - chance + each ** 2 / (1 - 2 * TAIL_SHAPE)));
    return normalCdf((expected - total) / Math.sqrt(sum(variances)));
  }
  const random = randomStream("Acerbi and Székely");
  const hits = hitSampler(random, room.length, chance);
  const overshoot = sampler(random, overshootAt);
  return simulatedP(total, () => {
    let drawn = 0;
    for (const t of hits()) drawn += 1 + room[t] * overshoot();
    return drawn;
  });
}

function whyUndefined(
  known: readonly number[],
  quantiles: Numbers,
  shortfalls: Numbers,
  sign: number,
): string | undefined {
  const faults: [string, (t: number) => boolean][] = [
    ["are missing", (t) => !Number.isFinite(shortfalls[t])],
    [`are not ${sign > 0 ? "below" : "above"} zero`, (t) => sign * shortfalls[t] >= 0],
    [
      "are less extreme than their quantiles",
      (t) => sign * (shortfalls[t] - quantiles[t]) > ROUNDING * Math.abs(quantiles[t]),
    ],
  ];
  const counts = faults.map(([, holds]) => known.filter(holds).length);
  const first = counts.findIndex((count) => count > 0);
  return first < 0 ? undefined : `${counts[first]} of ${known.length} shortfalls ${faults[first][0]}`;
}

/**
 * Scores and tests forecasts of the expected shortfall at the level τ, signed as the outcomes are. Periods without an
 * outcome or a quantile are left out. The p-values are simulated from a fixed key, so they repeat.
 *
 * @example
 * const { fz0, mcNeilFrey, z2 } = backtestShortfalls(returns, quantiles, shortfalls, 0.025);
 */
export function backtestShortfalls(
  actual: Numbers,
  quantiles: Numbers,
  shortfalls: Numbers,
  tau: number,
): ShortfallBacktest {
  const { sign, chance } = lowerTail(tau);
  const losses = fz0Losses(actual, quantiles, shortfalls, tau);
  const known = knownPeriods(actual, quantiles);
  const undefinedBecause = whyUndefined(known, quantiles, shortfalls, sign);
  const none = { statistic: NaN, pValue: NaN };
  if (undefinedBecause) return { fz0: NaN, mcNeilFrey: none, z2: none, undefinedBecause };

  // The shortfall stands in for McNeil and Frey's volatility, which forecasts made elsewhere do not come with.
  const beyond = known.filter((t) => sign * actual[t] < sign * quantiles[t]);
  const residuals = Float64Array.from(beyond, (t) => actual[t] / shortfalls[t] - 1);
  const roomAt = (t: number): number => 1 - quantiles[t] / shortfalls[t];
  const total = sum(residuals) + beyond.length;
  return {
    fz0: mean(known.map((t) => losses[t])),
    mcNeilFrey: { statistic: mean(residuals), pValue: mcNeilFreyP(residuals, beyond.map(roomAt)) },
    z2: { statistic: 1 - total / (known.length * chance), pValue: z2P(total, known.map(roomAt), chance) },
  };
}
