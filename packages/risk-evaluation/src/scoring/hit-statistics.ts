// The statistics of coverage-tests.ts, from the ascending periods of the hits alone, so that thousands can be simulated.
import { mean, standardDeviation } from "@eigenprice/numerics";
import { HIT_LAGS, likelihoodRatio, transitionRatio } from "../backtest/coverage-tests.js";

type Hits = readonly number[];

// A regressor is redundant when the earlier ones leave less than this share of its sum of squares.
const REDUNDANT = 1e-9;

function adjacentPairs(hits: Hits): number {
  let pairs = 0;
  for (let i = 1; i < hits.length; i++) pairs += Number(hits[i] - hits[i - 1] === 1);
  return pairs;
}

/** The hits that follow a hit, plus a fraction that grows as the hits lie closer together and so settles ties. */
export function clustering(hits: Hits): number {
  let logGaps = 0;
  for (let i = 1; i < hits.length; i++) logGaps += Math.log(hits[i] - hits[i - 1]);
  return adjacentPairs(hits) + 1 / (2 + logGaps);
}

export function conditionalCoverage(hits: Hits, periods: number, chance: number): number {
  const both = adjacentPairs(hits);
  const into = hits.length - both - Number(hits[0] === 0);
  const outOf = hits.length - both - Number(hits.at(-1) === periods - 1);
  const coverage = likelihoodRatio([
    [hits.length, periods * chance],
    [periods - hits.length, periods * (1 - chance)],
  ]);
  return coverage + transitionRatio([periods - 1 - both - into - outOf, into, outOf, both]);
}

/** The last variable's sum of squares that the others explain, from the upper triangle of their products, which it overwrites. */
function explainedSquares(products: Float64Array, size: number, scales: Float64Array): number {
  let explained = 0;
  for (let i = 0; i < size; i++) scales[i] = products[i * size + i];
  for (let i = 0; i < size - 1; i++) {
    const pivot = products[i * size + i];
    if (!(pivot > REDUNDANT * scales[i])) continue;
    explained += products[i * size + size - 1] ** 2 / pivot;
    for (let j = i + 1; j < size - 1; j++)
      for (let k = j; k < size; k++)
        products[j * size + k] -= (products[i * size + j] * products[i * size + k]) / pivot;
  }
  return explained;
}

/** Engle and Manganelli's statistic for any hits of these forecasts. */
export function dynamicQuantileOf(quantiles: Float64Array, chance: number): (hits: Hits) => number {
  const periods = quantiles.length;
  const rows = periods - HIT_LAGS;
  // The variables are the constant, the forecast, the hit at each lag from the longest, and last the hit itself.
  const size = HIT_LAGS + 3;
  const atLag = (lag: number): number => size - 1 - lag;
  if (rows < size) return () => NaN;

  const used = quantiles.subarray(HIT_LAGS);
  const varies = used.some((value) => value !== used[0]);
  const centre = mean(used);
  const spread = standardDeviation(used);
  const forecast = quantiles.map((value) => (varies ? (value - centre) / spread : 0));
  const products = new Float64Array(size * size);
  const scales = new Float64Array(size);

  return (hits) => {
    products.fill(0);
    products[0] = rows;
    products[size + 1] = varies ? rows - 1 : 0;
    for (let i = 0; i < hits.length; i++) {
      for (let lag = Math.max(0, HIT_LAGS - hits[i]); lag <= HIT_LAGS && hits[i] + lag < periods; lag++) {
        const row = hits[i] + lag;
        products[atLag(lag)]++;
        products[size + atLag(lag)] += forecast[row];
        for (let j = i; j >= 0 && row - hits[j] <= HIT_LAGS; j--) products[atLag(row - hits[j]) * size + atLag(lag)]++;
      }
    }
    // The response is the hit less its chance.
    for (let j = 0; j < size - 1; j++) products[j * size + size - 1] -= chance * products[j];
    return explainedSquares(products, size, scales) / (chance * (1 - chance));
  };
}
