import type { AssetPanel, SavedFit, Statistics } from "@eigenprice/core";
import { dot, multiplyVector } from "@eigenprice/numerics";
import type { SdfModelFit } from "@eigenprice/sdf-evaluation";
import { rowsIn, type MonthMoments, savedAndReport } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { coefficients } from "./outline.js";
import { bestElasticNet, elasticNet, solveSymmetric, type Penalty } from "./solve.js";

export type LinearPayload = {
  /** On the managed portfolios: the legs above zero, then those below. */
  readonly theta: Float64Array;
  /** On the characteristics, then a constant. */
  readonly loadings: Float64Array;
  /** What the validation months chose for penalised loadings, for each row. */
  readonly loadingPenalty?: Penalty;
};

export const linearOutline = z.looseObject({ theta: coefficients, loadings: coefficients });

/** Each row's Σ θ × leg, before it is divided by the month's number of assets. */
function legWeights(characteristics: Float32Array, theta: Float64Array): Float32Array {
  const width = theta.length / 2;
  return new Float32Array(characteristics.length / width).map((_, row) => {
    let weight = 0;
    for (let k = 0; k < width; k++) {
      const x = characteristics[row * width + k];
      weight += x * theta[x > 0 ? k : width + k];
    }
    return weight;
  });
}

/** Each row's value of a linear function, whose coefficients are on the characteristics and then a constant. */
export function affine(characteristics: Float32Array, coefficients: Float64Array): Float32Array {
  const width = coefficients.length - 1;
  return new Float32Array(characteristics.length / width).map((_, row) => {
    let value = coefficients[width];
    for (let k = 0; k < width; k++) value += coefficients[k] * characteristics[row * width + k];
    return value;
  });
}

export function linearWeights(panel: AssetPanel, theta: Float64Array): Float32Array {
  return perAsset(panel, legWeights(panel.characteristics, theta));
}

/** Divides each weight, in place, by its month's number of assets. */
export function perAsset({ offsets }: AssetPanel, weights: Float32Array): Float32Array {
  for (let t = 0; t + 1 < offsets.length; t++)
    for (let row = offsets[t]; row < offsets[t + 1]; row++) weights[row] /= offsets[t + 1] - offsets[t];
  return weights;
}

/** The pooled normal equations of return × factor on the characteristics and a constant. */
function normalEquations(
  moments: readonly MonthMoments[],
  factor: Float64Array,
): { gram: Float64Array[]; right: Float64Array } {
  const size = moments[0].products.length;
  const flat = new Float64Array(size * size);
  const right = new Float64Array(size);
  moments.forEach((month, t) => {
    if (rowsIn(month) === 0) return;
    month.gram.forEach((value, i) => (flat[i] += value));
    month.products.forEach((value, i) => (right[i] += value * factor[t]));
  });
  return { gram: Array.from(right, (_, i) => flat.subarray(i * size, (i + 1) * size)), right };
}

/** By least squares. */
export function fitLoadings(moments: readonly MonthMoments[], factor: Float64Array, trainMonths: number): Float64Array {
  const { gram, right } = normalEquations(moments.slice(0, trainMonths), factor);
  return solveSymmetric(gram, right).solution;
}

/** By an elastic net that leaves the constant free. The validation months tune it, unless its penalty is `chosen`. */
export function penalisedLoadings(
  moments: readonly MonthMoments[],
  factor: Float64Array,
  trainMonths: number,
  chosen?: Penalty,
): Omit<LinearPayload, "theta"> {
  const { gram, right } = normalEquations(moments.slice(0, trainMonths), factor);
  const last = right.length - 1;
  const rows = gram[last][last];
  const means = gram[last].slice(0, last).map((total) => total / rows);
  const centredGram = gram.slice(0, last).map((row) => means.map((centre, j) => row[j] - row[last] * centre));
  const centredRight = means.map((centre, i) => right[i] - right[last] * centre);
  const withConstant = (slopes: Float64Array): Float64Array =>
    Float64Array.of(...slopes, right[last] / rows - dot(slopes, means));
  if (chosen) {
    const slopes = elasticNet(centredGram, centredRight, { lasso: chosen.lasso * rows, ridge: chosen.ridge * rows });
    return { loadings: withConstant(slopes), loadingPenalty: chosen };
  }
  const later = normalEquations(moments.slice(trainMonths), factor.subarray(trainMonths));
  const { theta, lasso, ridge } = bestElasticNet(centredGram, centredRight, (slopes) => {
    const all = withConstant(slopes);
    return 2 * dot(all, later.right) - dot(all, multiplyVector(later.gram, all));
  });
  return { loadings: withConstant(theta), loadingPenalty: { lasso: lasso / rows, ridge: ridge / rows } };
}

export function restoreLinear<Own extends Statistics>(saved: SavedFit): SdfModelFit<Own> {
  const { theta, loadings } = saved.payload as LinearPayload;
  const width = theta.length / 2;
  return {
    ...savedAndReport<Own>(saved),
    scaled: true,
    weights: async (panel) => linearWeights(panel, theta),
    loadings: async ({ characteristics }) => affine(characteristics, loadings),
    async sensitivity({ offsets, characteristics, returns }, from) {
      const totals = new Float64Array(width);
      for (let t = from; t + 1 < offsets.length; t++) {
        const share = 1 / (offsets[t + 1] - offsets[t]) / (returns.length - offsets[from]);
        for (let row = offsets[t]; row < offsets[t + 1]; row++)
          for (let k = 0; k < width; k++)
            totals[k] += share * Math.abs(theta[characteristics[row * width + k] > 0 ? k : width + k]);
      }
      return { characteristics: totals };
    },
    response: async (characteristics) => legWeights(characteristics, theta),
  };
}
