import { addMatrices, cholesky, dot, mean, multiplyVector, symmetricEigen, transpose } from "@eigenprice/numerics";
import type { Rows } from "@eigenprice/numerics";
import { secondMoments } from "./cross-section.js";
import { returnsIn } from "./managed.js";
import type { Networks } from "./networks.js";
import { encoderOf, type TrainingData } from "./reconstruction.js";

/** The tangency portfolio of some of a member's leading factors. */
export type Tangency = {
  /** The amount of each factor: θ = E[ff′]⁻¹ E[f], where all are held. */
  readonly amounts: Float64Array;
  /** E[ff′] θ. An asset's exposure to the portfolio is its betas times these. */
  readonly premia: Float64Array;
  /** Its return in each validation month that has any. */
  readonly validation: Float64Array;
};

// Betas are float32, so a factor with less than this share of the first one's second moment is rounding error.
const NEGLIGIBLE = 1e-10;

function meanProducts(months: Rows): number[][] {
  const series = transpose(months);
  return series.map((a) => series.map((b) => dot(a, b) / months.length));
}

/**
 * The portfolios of the leading factor, of the leading two, and so on. As in IPCA, the factors are first rotated so that
 * the betas are orthonormal and the factors orthogonal, and then ordered by how much of the returns they explain.
 */
export function tangencies(networks: Networks, weights: Float64Array, data: TrainingData): Tangency[] {
  const betas = networks.betas(weights, data);
  const encode = encoderOf(networks, weights, data);
  const training: Float64Array[] = [];
  const later: Float64Array[] = [];
  const overlaps: Rows[] = [];
  for (let t = 0; t + 1 < data.offsets.length; t++) {
    if (returnsIn(data, t).every(Number.isNaN)) continue;
    const month = betas.of(t);
    (t < data.trainMonths ? training : later).push(encode(t, month));
    if (t < data.trainMonths) overlaps.push(secondMoments(month));
  }
  const root = cholesky(overlaps.reduce((total, each) => addMatrices(total, each))) as number[][];
  const upper = transpose(root);
  const rotated = training.map((factors) => multiplyVector(upper, factors));
  const means = transpose(rotated).map(mean);
  const { values, vectors } = symmetricEigen(meanProducts(rotated));
  const moments = meanProducts(training);
  let held = new Float64Array(means.length);
  return [...values.keys()].reverse().map((k) => {
    const size = values[k] > NEGLIGIBLE * values[values.length - 1] ? dot(vectors[k], means) / values[k] : 0;
    held = held.map((value, j) => value + size * vectors[k][j]);
    const amounts = multiplyVector(root, held);
    return { amounts, premia: multiplyVector(moments, amounts), validation: multiplyVector(later, amounts) };
  });
}
