import { InputError } from "@eigenprice/core";
import { tailShare } from "../levels.js";

/** A quantile, and the mean outcome beyond it on the side of its nearer tail. */
export type Tail = { readonly quantile: number; readonly shortfall: number };

// The shape of the generalised Pareto tail is pulled toward that of standardised market returns, by the weight of 50
// points. Its own estimate from 100 points has an error of 0.1, which is as large as the differences between markets.
const SHAPE = { usual: 0.1, weight: 50, lightest: -0.5, heaviest: 0.6 };
// A level is not extrapolated to more than four times the rarity of the sample's worst outcome.
const FEWEST_EXPECTED = 0.25;

/** Refuses a level that is too far beyond a sample of this size even for a fitted tail. */
export function checkReach(name: string, rows: number, levels: readonly number[]): void {
  const tau = levels.find((level) => rows * tailShare(level) < FEWEST_EXPECTED - 1e-9);
  if (tau === undefined) return;
  throw new InputError(
    "too-few-tail-points",
    `At τ = ${tau}, ${rows} rows of "${name}" are too few to fit a tail to, which needs ${Math.ceil(FEWEST_EXPECTED / tailShare(tau) - 1e-9)}.`,
    "Use more rows, with a longer `window` if need be, or a `tau` nearer 0.5.",
  );
}

// A shock counts for at most 15 volatilities, or five times the 99th percentile of their sizes if that is more.
const LARGEST_SHOCK = { least: 15, multiple: 5, share: 0.01, fewestBeyond: 3 };

/** The break of a peg is hundreds of volatilities. At the volatility that follows it, that would be a move without precedent. */
export function cappedShocks(shocks: Float64Array): Float64Array {
  const { least, multiple, share, fewestBeyond } = LARGEST_SHOCK;
  if (shocks.every((shock) => Math.abs(shock) <= least)) return shocks;
  const beyond = Math.max(fewestBeyond, Math.round(share * shocks.length));
  const limit = Math.max(least, multiple * (shocks.map(Math.abs).sort().at(-beyond) ?? 0));
  return shocks.map((shock) => Math.max(-limit, Math.min(limit, shock)));
}

function lowerSampleTail(ascending: Float64Array, share: number): Tail {
  const rows = ascending.length;
  // The k-th smallest of n values has, on average, a share k / (n + 1) of new values below it.
  const position = Math.min(rows - 1, Math.max(0, share * (rows + 1) - 1));
  const below = Math.floor(position);
  const quantile = ascending[below] + (position - below) * (ascending[Math.ceil(position)] - ascending[below]);
  let excess = 0;
  for (let i = 0; i <= below; i++) excess += quantile - ascending[i];
  return { quantile, shortfall: quantile - excess / (share * rows) };
}

/** By Hosking and Wallis's (1987) probability-weighted moments of the n^(2/3) lowest values: 100 of 1,000. */
function lowerFittedTail(ascending: Float64Array, share: number): Tail {
  const count = Math.round(ascending.length ** (2 / 3));
  const threshold = ascending[count];
  const rarity = (count + 1) / (share * (ascending.length + 1));
  let meanExcess = 0;
  let weighted = 0;
  for (let i = 0; i < count; i++) {
    meanExcess += (threshold - ascending[i]) / count;
    weighted += ((threshold - ascending[i]) * i) / (count * (count - 1));
  }
  if (rarity <= 1 || !(meanExcess > 0)) return lowerSampleTail(ascending, share);
  const own = Math.max(SHAPE.lightest, 2 - meanExcess / (meanExcess - 2 * weighted));
  const shape = Math.min(SHAPE.heaviest, (count * own + SHAPE.weight * SHAPE.usual) / (count + SHAPE.weight));
  const scale = meanExcess * (1 - shape);
  const excess = scale * (shape === 0 ? Math.log(rarity) : Math.expm1(shape * Math.log(rarity)) / shape);
  const quantile = threshold - excess;
  return { quantile, shortfall: quantile - (scale + shape * excess) / (1 - shape) };
}

function tailsBy(lowerTail: typeof lowerSampleTail, values: Float64Array, levels: readonly number[]): Tail[] {
  const ascending = values.toSorted();
  return levels.map((tau) => {
    if (tau <= 0.5) return lowerTail(ascending, tau);
    const mirrored = ascending.toReversed().map((value) => -value);
    const { quantile, shortfall } = lowerTail(mirrored, 1 - tau);
    return { quantile: -quantile, shortfall: -shortfall };
  });
}

/** The sample's own quantiles and tail means. */
export function sampleTails(values: Float64Array, levels: readonly number[]): Tail[] {
  return tailsBy(lowerSampleTail, values, levels);
}

/** The same from a generalised Pareto tail, which is steadier and reaches beyond the sample (McNeil and Frey, 2000). */
export function fittedTails(values: Float64Array, levels: readonly number[]): Tail[] {
  return tailsBy(lowerFittedTail, values, levels);
}
