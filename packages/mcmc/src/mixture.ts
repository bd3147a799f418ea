import type { Numbers } from "@eigenprice/core";
import { cholesky, sum, type Random } from "@eigenprice/numerics";
import { reweighable } from "@eigenprice/numerics/internal";
import type { Proposal } from "./metropolis.js";

// Tails heavier than the target's keep an independence sampler from sticking.
const DEGREES_OF_FREEDOM = 5;
// A proposal need only resemble the target, so EM is not run to convergence.
const EM_ITERATIONS = 25;
// A component with fewer points than this for each dimension would have a noisy covariance.
const POINTS_PER_DIMENSION = 10;

type Student = {
  readonly weight: number;
  readonly centre: Float64Array;
  /** The rows of the scale's lower factor, end to end. */
  readonly factor: Float64Array;
  readonly logPeak: number;
};

/** A mixture of multivariate Student t densities. */
export type Mixture = readonly Student[];

function student(weight: number, centre: Numbers, scale: number[][]): Student {
  // The ridge, and the floor under it, keep points that lie in a subspace usable.
  const ridged = scale.map((row, i) => row.with(i, row[i] * (1 + 1e-9) + 1e-24 * (1 + centre[i] ** 2)));
  const factor = cholesky(ridged);
  if (!factor) throw new RangeError("A mixture can only be fitted to finite points.");
  const logPeak = Math.log(weight) - sum(factor.map((row, i) => Math.log(row[i])));
  return { weight, centre: new Float64Array(centre), factor: new Float64Array(factor.flat()), logPeak };
}

let scratch = new Float64Array(0);

function squaredDistance({ centre, factor }: Student, point: Float64Array): number {
  if (scratch.length < point.length) scratch = new Float64Array(point.length);
  let total = 0;
  for (let i = 0, row = 0; i < point.length; i++, row += point.length) {
    let rest = point[i] - centre[i];
    for (let j = 0; j < i; j++) rest -= factor[row + j] * scratch[j];
    scratch[i] = rest / factor[row + i];
    total += scratch[i] * scratch[i];
  }
  return total;
}

function logComponent(component: Student, distance: number): number {
  return (
    component.logPeak - 0.5 * (DEGREES_OF_FREEDOM + component.centre.length) * Math.log1p(distance / DEGREES_OF_FREEDOM)
  );
}

function logSumExp(logs: Float64Array): number {
  let largest = -Infinity;
  let total = 0;
  for (let k = 0; k < logs.length; k++) largest = Math.max(largest, logs[k]);
  for (let k = 0; k < logs.length; k++) total += Math.exp(logs[k] - largest);
  return largest + Math.log(total);
}

/** Up to a constant that depends only on the dimension. */
export function mixtureLogDensity(mixture: Mixture, point: Float64Array): number {
  if (mixture.length === 1) return logComponent(mixture[0], squaredDistance(mixture[0], point));
  const logs = new Float64Array(mixture.length);
  for (let k = 0; k < logs.length; k++) logs[k] = logComponent(mixture[k], squaredDistance(mixture[k], point));
  return logSumExp(logs);
}

export function drawFromMixture(mixture: Mixture, random: Random): Float64Array {
  let rest = random.uniform();
  const { centre, factor } = mixture.find(({ weight }) => (rest -= weight) < 0) ?? mixture[0];
  const spread = Math.sqrt(DEGREES_OF_FREEDOM / (2 * random.gamma(DEGREES_OF_FREEDOM / 2)));
  const point = random.normals(centre.length);
  // From the last row up, so that each row still finds the normals that it needs.
  for (let i = point.length - 1; i >= 0; i--) {
    let offset = 0;
    for (let j = 0; j <= i; j++) offset += factor[i * point.length + j] * point[j];
    point[i] = centre[i] + spread * offset;
  }
  return point;
}

/** Proposes from the mixture, whatever the current point. */
export function independence(mixture: Mixture): Proposal {
  return (current, random) => {
    const point = drawFromMixture(mixture, random);
    return { point, logRatio: mixtureLogDensity(mixture, current) - mixtureLogDensity(mixture, point) };
  };
}

/** EM's expectation step: each component's share of each point, and the point's weight in that component's moments. */
function apportion(
  mixture: Mixture,
  points: readonly Float64Array[],
  shares: readonly Float64Array[],
  weights: readonly Float64Array[],
): void {
  const size = points[0].length;
  const distances = new Float64Array(mixture.length);
  const logs = new Float64Array(mixture.length);
  for (let n = 0; n < points.length; n++) {
    for (let k = 0; k < logs.length; k++) {
      distances[k] = squaredDistance(mixture[k], points[n]);
      logs[k] = logComponent(mixture[k], distances[k]);
    }
    const total = logSumExp(logs);
    for (let k = 0; k < logs.length; k++) {
      shares[k][n] = Math.exp(logs[k] - total) + Number.MIN_VALUE;
      weights[k][n] = (shares[k][n] * (DEGREES_OF_FREEDOM + size)) / (DEGREES_OF_FREEDOM + distances[k]) + 1e-12;
    }
  }
}

/** Fits up to `components` densities by EM; fewer where there are too few points for each to be estimated. */
export function fitMixture(points: readonly Float64Array[], components: number, random: Random): Mixture {
  const size = points[0].length;
  const momentsUnder = reweighable(points);
  const overall = momentsUnder();
  const count = Math.min(components, Math.floor(points.length / (POINTS_PER_DIMENSION * size)));
  if (count <= 1) return [student(1, overall.mean, overall.covariance)];

  const startAt = (): Student => student(1 / count, points[random.integer(points.length)], overall.covariance);
  let mixture: Mixture = Array.from({ length: count }, startAt);
  const shares = mixture.map(() => new Float64Array(points.length));
  const weights = mixture.map(() => new Float64Array(points.length));
  for (let iteration = 0; iteration < EM_ITERATIONS; iteration++) {
    apportion(mixture, points, shares, weights);
    mixture = mixture.map((_, k) => {
      const members = sum(shares[k]);
      const totalWeight = sum(weights[k]);
      const { mean, covariance } = momentsUnder(weights[k]);
      // One imaginary point with the overall spread stops a component from collapsing onto repeated points.
      const scale = covariance.map((row, i) =>
        row.map((value, j) => (totalWeight * value + overall.covariance[i][j]) / (members + 1)),
      );
      return student((members + 1) / (points.length + count), mean, scale);
    });
  }
  return mixture;
}
