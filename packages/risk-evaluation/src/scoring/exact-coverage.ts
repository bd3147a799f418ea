import type { Numbers } from "@eigenprice/core";
import { logGamma, randomStream, type Random } from "@eigenprice/numerics";
import { backtestQuantiles } from "../backtest/coverage-tests.js";
import { clustering, conditionalCoverage, dynamicQuantileOf } from "./hit-statistics.js";
import { knownPeriods, lowerTail } from "./losses.js";
import { hitSampler, MANY_HITS, simulatedP, TIED } from "./monte-carlo.js";

/** The p-values of the tests in `Backtest`, from their distributions in a sample of this size. */
export type ExactCoverage = {
  /** The binomial probability of a count of hits less likely than this one, and half that of one as likely. */
  readonly kupiec: number;
  /** Do hits follow hits more often than if they were shuffled? NaN with fewer than two in the tail. */
  readonly independence: number;
  readonly christoffersen: number;
  readonly dynamicQuantile: number;
};

function binomialMidP(count: number, periods: number, chance: number): number {
  const logAt = (k: number): number =>
    k * Math.log(chance) + (periods - k) * Math.log1p(-chance) - logGamma(k + 1) - logGamma(periods - k + 1);
  const observed = logAt(count);
  const orderings = logGamma(periods + 1);
  let total = 0;
  for (let k = 0; k <= periods; k++) {
    const log = logAt(k);
    if (log <= observed + TIED) total += Math.exp(log + orderings) * (log < observed - TIED ? 1 : 0.5);
  }
  return total;
}

/** `count` different periods, ascending, with every choice as likely. */
function shuffler(random: Random, periods: number, count: number): () => number[] {
  const order = Int32Array.from({ length: periods }, (_, t) => t);
  const chosen = new Int32Array(count);
  const hits = new Array<number>(count).fill(0);
  return () => {
    for (let i = 0; i < count; i++) {
      const other = i + random.integer(periods - i);
      chosen[i] = order[other];
      order[other] = order[i];
      order[i] = chosen[i];
    }
    chosen.sort();
    for (let i = 0; i < count; i++) hits[i] = chosen[i];
    return hits;
  };
}

/**
 * The tests of `backtestQuantiles` with p-values that hold where hits are few, as χ² ones do not. Three are simulated
 * from a fixed key, so they repeat, and are never below 0.0005. Periods with a NaN are left out.
 *
 * @example
 * const { kupiec, dynamicQuantile } = exactCoverageTests(returns, quantiles, 0.01);
 */
export function exactCoverageTests(actual: Numbers, quantiles: Numbers, tau: number): ExactCoverage {
  const { sign, chance } = lowerTail(tau);
  const known = knownPeriods(actual, quantiles);
  const periods = known.length;
  const hits = [...known.keys()].filter((i) => actual[known[i]] < quantiles[known[i]] === sign > 0);
  const kupiec = binomialMidP(hits.length, periods, chance);
  if (Math.max(hits.length, periods * chance) > MANY_HITS) {
    const { independence, christoffersen, dynamicQuantile } = backtestQuantiles(actual, quantiles, tau);
    return {
      kupiec,
      independence: independence.pValue,
      christoffersen: christoffersen.pValue,
      dynamicQuantile: dynamicQuantile.pValue,
    };
  }
  const random = randomStream("exact coverage tests");
  const test = (statistic: (hits: number[]) => number, draw = hitSampler(random, periods, chance)): number =>
    simulatedP(statistic(hits), () => statistic(draw()));
  const forecasts = Float64Array.from(known, (t) => quantiles[t]);
  return {
    kupiec,
    christoffersen: test((each) => conditionalCoverage(each, periods, chance)),
    dynamicQuantile: test(dynamicQuantileOf(forecasts, chance)),
    independence: hits.length < 2 ? NaN : test(clustering, shuffler(random, periods, hits.length)),
  };
}
