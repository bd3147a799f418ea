import type { Numbers } from "@eigenprice/core";
import type { Floats } from "@eigenprice/neural";
import { cholesky, solveLower } from "@eigenprice/numerics";

/** One month's regressors, one row after another, each with a mean square near one. */
export type Regressors = { readonly values: Floats; readonly rows: number; readonly width: number };

/** Keeps a month's regression defined when it has few assets or collinear regressors, and is too small to matter otherwise. */
export const RIDGE = 1e-3;

/** X′X / n plus the ridge, as its lower triangle. Given returns, it counts only the rows that have one. */
export function secondMoments({ values, rows, width }: Regressors, returns?: Float32Array): Float64Array[] {
  const flat = new Float64Array(width * width);
  let count = 0;
  for (let i = 0, at = 0; i < rows; i++, at += width) {
    if (returns && Number.isNaN(returns[i])) continue;
    count++;
    for (let j = 0; j < width; j++) {
      const value = values[at + j];
      for (let k = 0; k <= j; k++) flat[j * width + k] += value * values[at + k];
    }
  }
  const moments: Float64Array[] = [];
  for (let j = 0; j < width; j++) {
    for (let k = 0; k <= j; k++) flat[j * width + k] = flat[j * width + k] / (count || 1) + (k === j ? RIDGE : 0);
    moments.push(flat.subarray(j * width, (j + 1) * width));
  }
  return moments;
}

/** NaN where the moments are not finite, so that training sees that it has diverged. */
export function solveMoments(moments: readonly Numbers[], right: Numbers): Float64Array {
  const lower = cholesky(moments);
  if (!lower) return new Float64Array(right.length).fill(NaN);
  const solution = solveLower(lower, right);
  for (let j = solution.length - 1; j >= 0; j--) {
    for (let k = j + 1; k < solution.length; k++) solution[j] -= lower[k][j] * solution[k];
    solution[j] /= lower[j][j];
  }
  return solution;
}

/** The slopes of a month's returns on its regressors, each of which is a portfolio's return. */
export function slopesOn(regressors: Regressors, returns: Float32Array): Float64Array {
  const { values, rows, width } = regressors;
  const products = new Float64Array(width);
  let count = 0;
  for (let i = 0; i < rows; i++) {
    if (Number.isNaN(returns[i])) continue;
    count++;
    for (let k = 0; k < width; k++) products[k] += values[i * width + k] * returns[i];
  }
  for (let k = 0; k < width; k++) products[k] /= count || 1;
  return solveMoments(secondMoments(regressors, returns), products);
}

/** The coefficients on the regressors of the weights that hold `amounts` of those portfolios. It needs no returns. */
export function holding(regressors: Regressors, amounts: Numbers): Float64Array {
  return solveMoments(secondMoments(regressors), amounts).map((value) => value / regressors.rows);
}

/** Adds X × coefficients to `totals`. */
export function addCombination(totals: Floats, { values, rows, width }: Regressors, coefficients: Numbers): void {
  for (let i = 0; i < rows; i++) {
    let total = 0;
    for (let k = 0; k < width; k++) total += values[i * width + k] * coefficients[k];
    totals[i] += total;
  }
}
