import { extent, mean, quantiles, standardDeviation, sum, variance } from "@eigenprice/numerics";
import { autocovarianceOf } from "./autocovariance.js";
import { normalScores } from "./normal-scores.js";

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
  const [lowest, highest] = extent(chains.flatMap(extent));
  return !(lowest > -Infinity && lowest < highest && highest < Infinity);
}

/** Halves each chain, dropping the middle draw of an odd one, so that a drift shows as disagreement. */
function split(chains: Chains): Chains {
  const half = chains[0].length >> 1;
  return chains.flatMap((chain) => [chain.subarray(0, half), chain.subarray(chain.length - half)]);
}

function splitAndRanked(chains: Chains): Chains {
  const halves = split(chains);
  const scores = normalScores(pooled(halves));
  return halves.map(({ length }, index) => scores.subarray(index * length, (index + 1) * length));
}

function distancesFrom(centre: number, chain: Float64Array): Float64Array {
  const distances = new Float64Array(chain.length);
  for (let n = 0; n < chain.length; n++) distances[n] = Math.abs(chain[n] - centre);
  return distances;
}

function indicatorsBelow(limit: number, chain: Float64Array): Float64Array {
  const indicators = new Float64Array(chain.length);
  for (let n = 0; n < chain.length; n++) indicators[n] = +(chain[n] <= limit);
  return indicators;
}

function plainRHat(chains: Chains): number {
  if (isUninformative(chains)) return NaN;
  const length = chains[0].length;
  return Math.sqrt(variance(chains.map(mean)) / mean(chains.map(variance)) + (length - 1) / length);
}

function plainEss(chains: Chains): number {
  const length = chains[0].length;
  if (length < 3 || isUninformative(chains)) return NaN;
  const averageAt = autocovarianceOf(chains);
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

/** `rHat` and `essBulk`, from one ranking of the draws. */
export function rankStatistics(chains: Chains): { rHat: number; essBulk: number } {
  if (isUninformative(chains)) return { rHat: NaN, essBulk: NaN };
  const [median] = quantiles(pooled(chains), [0.5]);
  const ranked = splitAndRanked(chains);
  const folded = splitAndRanked(chains.map((chain) => distancesFrom(median, chain)));
  return { rHat: Math.max(plainRHat(ranked), plainRHat(folded)), essBulk: plainEss(ranked) };
}

/** Rank-normalised split R-hat: the worse of those for location and for scale. */
export function rHat(chains: Chains): number {
  return rankStatistics(chains).rHat;
}

/** The effective sample size of the rank-normalised draws, over all chains. */
export function essBulk(chains: Chains): number {
  return isUninformative(chains) ? NaN : plainEss(splitAndRanked(chains));
}

/** The smaller effective sample size of the 5% and 95% quantiles. */
export function essTail(chains: Chains): number {
  if (isUninformative(chains)) return NaN;
  const below = (limit: number): Chains => chains.map((chain) => indicatorsBelow(limit, chain));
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
