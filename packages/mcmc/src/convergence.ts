import { mean, normalQuantile, quantiles, standardDeviation, sum, variance } from "@eigenprice/numerics";
import { autocovariances } from "./autocovariance.js";

// Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021). Constant or non-finite draws give NaN, never reassurance.

/** One quantity's draws: an array for each chain, all of one length. */
export type Chains = readonly Float64Array[];

/** The chains end to end. */
export function pooled(chains: Chains): Float64Array {
  const all = new Float64Array(chains.length * chains[0].length);
  chains.forEach((chain, index) => all.set(chain, index * chain.length));
  return all;
}

function isUninformative(chains: Chains): boolean {
  const first = chains[0][0];
  return (
    chains.some((chain) => !chain.every(Number.isFinite)) ||
    chains.every((chain) => chain.every((value) => value === first))
  );
}

/** Halves each chain, dropping the middle draw of an odd one, so that a drift shows as disagreement. */
function split(chains: Chains): Chains {
  const half = chains[0].length >> 1;
  return chains.flatMap((chain) => [chain.subarray(0, half), chain.subarray(chain.length - half)]);
}

function normalScores(chains: Chains): Chains {
  const sorted = pooled(chains).sort();
  const scores = new Map<number, number>();
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    while (sorted[end] === sorted[first]) end++;
    const averageRank = (first + 1 + end) / 2;
    scores.set(sorted[first], normalQuantile((averageRank - 3 / 8) / (sorted.length + 1 / 4)));
  }
  return chains.map((chain) => chain.map((value) => scores.get(value) as number));
}

function plainRHat(chains: Chains): number {
  if (isUninformative(chains)) return NaN;
  const length = chains[0].length;
  return Math.sqrt(variance(chains.map(mean)) / mean(chains.map(variance)) + (length - 1) / length);
}

function plainEss(chains: Chains): number {
  const length = chains[0].length;
  if (length < 3 || isUninformative(chains)) return NaN;
  const covariances = chains.map(autocovariances);
  const averageAt = (lag: number): number => mean(covariances.map((row) => row[lag]));
  const within = (averageAt(0) * length) / (length - 1);
  const overall = averageAt(0) + variance(chains.map(mean));
  const correlation = (lag: number): number => (lag === 0 ? 1 : 1 - (within - averageAt(lag)) / overall);

  // Geyer's rule: add pairs of lags while their sum is positive, and never let the sums rise.
  const pairs: number[] = [];
  let lag = 0;
  for (; lag < length - 5 && correlation(lag) + correlation(lag + 1) > 0; lag += 2) {
    pairs.push(Math.min(correlation(lag) + correlation(lag + 1), pairs.at(-1) ?? Infinity));
  }
  const draws = chains.length * length;
  const time = -1 + 2 * sum(pairs) + Math.max(0, correlation(lag));
  return draws / Math.max(time, 1 / Math.log10(draws));
}

/** Split R-hat on the draws themselves. */
export function rHatBasic(chains: Chains): number {
  return plainRHat(split(chains));
}

/** Rank-normalised split R-hat: the worse of those for location and for scale. */
export function rHat(chains: Chains): number {
  if (isUninformative(chains)) return NaN;
  const [median] = quantiles(pooled(chains), [0.5]);
  const folded = chains.map((chain) => chain.map((value) => Math.abs(value - median)));
  return Math.max(...[chains, folded].map((draws) => plainRHat(normalScores(split(draws)))));
}

/** The effective sample size of the rank-normalised draws, over all chains. */
export function essBulk(chains: Chains): number {
  return isUninformative(chains) ? NaN : plainEss(normalScores(split(chains)));
}

/** The smaller effective sample size of the 5% and 95% quantiles. */
export function essTail(chains: Chains): number {
  if (isUninformative(chains)) return NaN;
  const below = (limit: number): Chains => chains.map((chain) => chain.map((value) => Number(value <= limit)));
  return Math.min(...quantiles(pooled(chains), [0.05, 0.95]).map((limit) => essMean(below(limit))));
}

/** The effective sample size of the mean, over all chains. */
export function essMean(chains: Chains): number {
  return plainEss(split(chains));
}

/** The Monte Carlo standard error of the mean. */
export function mcseMean(chains: Chains): number {
  return standardDeviation(pooled(chains)) / Math.sqrt(essMean(chains));
}
