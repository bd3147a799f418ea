import type { Numbers } from "@eigenprice/core";
import { normalDensity } from "./distributions.js";
import { dot, type Rows } from "./linear-algebra.js";

export function sum(values: Numbers): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: Numbers): number {
  return sum(values) / values.length;
}

/** Each value less the mean of those that are not NaN. */
export function centred(values: Numbers): Float64Array {
  const all = Float64Array.from(values);
  const centre = mean(all.filter((value) => !Number.isNaN(value)));
  return all.map((value) => value - centre);
}

export function rootMeanSquare(values: Numbers): number {
  return Math.sqrt(dot(values, values) / values.length);
}

/** With divisor n − 1. */
export function variance(values: Numbers): number {
  const centre = mean(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += (values[i] - centre) ** 2;
  return total / (values.length - 1);
}

/** With the divisor n − 1. */
export function standardDeviation(values: Numbers): number {
  return Math.sqrt(variance(values));
}

export function extent(values: Numbers): [minimum: number, maximum: number] {
  let minimum = Infinity;
  let maximum = -Infinity;
  for (let i = 0; i < values.length; i++) {
    minimum = Math.min(minimum, values[i]);
    maximum = Math.max(maximum, values[i]);
  }
  return [minimum, maximum];
}

// Up to this many quantiles, selecting each is quicker than sorting.
const MOST_SELECTIONS = 5;

/** The value that sorting would put at `rank`, by Hoare's selection. It reorders the values. */
function select(values: Float64Array, rank: number): number {
  for (let low = 0, high = values.length - 1, rounds = 0; low < high; rounds++) {
    // Some orders defeat the choice of pivot, and would take quadratic time.
    if (rounds > 4 * Math.log2(values.length)) return values.sort()[rank];
    const pivot = values[rank];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const value = values[left];
      values[left++] = values[right];
      values[right--] = value;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank];
}

/** By linear interpolation, R's default (type 7). */
export function quantiles(values: Numbers, probabilities: readonly number[]): number[] {
  const copy = new Float64Array(values);
  if (copy.includes(NaN)) return probabilities.map(() => NaN);
  const isSorted = probabilities.length > MOST_SELECTIONS;
  if (isSorted) copy.sort();
  const ranked = (rank: number): number => (isSorted ? copy[rank] : select(copy, rank));
  return probabilities.map((probability) => {
    const position = probability * (copy.length - 1);
    const below = ranked(Math.floor(position));
    const above = ranked(Math.ceil(position));
    return below === above ? below : below + (position % 1) * (above - below);
  });
}

/** About the whole sample's mean, and over its whole sum of squares. */
export function autocorrelation(values: Numbers, lag: number): number {
  const centre = mean(values);
  let total = 0;
  for (let t = lag; t < values.length; t++) total += (values[t] - centre) * (values[t - lag] - centre);
  return total / ((values.length - 1) * variance(values));
}

type Moments = { mean: number[]; covariance: number[][] };

function weightedMoments(flat: Float64Array, weights: Float64Array): Moments {
  const size = Math.round(flat.length / weights.length);
  const total = sum(weights);
  const centre = new Float64Array(size);
  const offsets = new Float64Array(size);
  const products = new Float64Array(size * size);
  for (let n = 0, start = 0; n < weights.length; n++, start += size) {
    const share = weights[n] / total;
    for (let i = 0; i < size; i++) centre[i] += share * flat[start + i];
  }
  for (let n = 0, start = 0; n < weights.length; n++, start += size) {
    const share = weights[n] / total;
    for (let i = 0; i < size; i++) {
      const scaled = share * (offsets[i] = flat[start + i] - centre[i]);
      for (let j = 0; j <= i; j++) products[i * size + j] += scaled * offsets[j];
    }
  }
  const mean = [...centre];
  return { mean, covariance: mean.map((_, i) => mean.map((_, j) => products[Math.max(i, j) * size + Math.min(i, j)])) };
}

/** `meanAndCovariance` of the same points under one set of weights after another. */
export function reweighable(points: Rows): (weights?: Numbers) => Moments {
  const size = points[0].length;
  // Flat arrays of one kind, since callers pass every kind and would make the loops several times slower.
  const flat = new Float64Array(points.length * size);
  points.forEach((point, n) => flat.set(point, n * size));
  return (weights) =>
    weightedMoments(flat, weights ? new Float64Array(weights) : new Float64Array(points.length).fill(1));
}

/** The mean and covariance of points, with the total weight as divisor. */
export function meanAndCovariance(points: Rows, weights?: Numbers): { mean: number[]; covariance: number[][] } {
  return reweighable(points)(weights);
}

/** `count` evenly spaced values, both ends included. */
export function grid(from: number, to: number, count: number): number[] {
  const points: number[] = [];
  for (let i = 0; i < count; i++) points.push(from + ((to - from) * i) / (count - 1));
  return points;
}

/** At most `count` evenly spaced items. */
export function thin<T>(items: ArrayLike<T>, count: number): T[] {
  const stride = Math.ceil(items.length / count);
  return Array.from({ length: Math.ceil(items.length / stride) }, (_, i) => items[i * stride]);
}

function silvermanBandwidth(values: Numbers): number {
  const [lower, upper] = quantiles(values, [0.25, 0.75]);
  const sd = standardDeviation(values);
  return 0.9 * (Math.min(sd, (upper - lower) / 1.34) || sd) * values.length ** -0.2;
}

/** A Gaussian kernel density, by default with Silverman's bandwidth. */
export function kernelDensity(
  values: Numbers,
  at: readonly number[],
  bandwidth = silvermanBandwidth(values),
): number[] {
  return at.map((x) => {
    let total = 0;
    for (let i = 0; i < values.length; i++) total += normalDensity((x - values[i]) / bandwidth);
    return total / (values.length * bandwidth);
  });
}

// A kernel has all but 0.1% of its mass within this many bandwidths of either side.
const KERNEL_REACH = 3;

/**
 * A kernel density as a line to draw, whose area is the share of the values in the range. Silverman's bandwidth collapses
 * where most values nearly tie, so it is kept wide enough for the points to trace each bump.
 */
export function densityCurve(
  values: Numbers,
  [from, to]: readonly number[],
  points: number,
): { x: number[]; y: number[] } {
  const bandwidth = Math.max(silvermanBandwidth(values), (to - from) / points);
  const x = grid(from - KERNEL_REACH * bandwidth, to + KERNEL_REACH * bandwidth, points);
  return { x, y: kernelDensity(values, x, bandwidth) };
}
