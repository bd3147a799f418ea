// The algebra of `kns` and `rpPca`, which is the same on managed portfolios and on given ones.
import type { Numbers } from "@eigenprice/core";
import { dot, sum, symmetricEigen, type Rows } from "@eigenprice/numerics";
import { withPositiveMean } from "./factors.js";

const traceOf = (matrix: Rows): number => sum(matrix.map((row, i) => row[i]));

/** The covariance of n portfolios over T periods, pulled toward (tr S / n) I with the weight n / (n + T). */
export function shrunkCovariance(covariance: Rows, periods: number, count = covariance.length): number[][] {
  const intensity = count / (count + periods);
  const target = (intensity * traceOf(covariance)) / count;
  return covariance.map((row, i) => Array.from(row, (value, j) => (1 - intensity) * value + (i === j ? target : 0)));
}

/** γ, for a prior that expects the annual Sharpe ratio κ. */
export function ridgeFor(kappa: number, covariance: Rows, periods: number, periodsPerYear: number): number {
  return (periodsPerYear * traceOf(covariance)) / (periods * kappa ** 2);
}

/** The smallest lasso penalty that keeps nothing. */
export const lassoCeiling = (mean: Numbers): number => 2 * Math.max(...Array.from(mean, Math.abs));

/** As shares of that ceiling: from keeping a portfolio or two to keeping nearly all. */
export const LASSO_SHARES = [0.8, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02];

/** The eigenvectors of E[FF′] + `meanWeight` m m′, the leading one first. */
export function riskPremiumComponents(mean: Numbers, covariance: Rows, meanWeight: number): Float64Array[] {
  const target = covariance.map((row, i) => row.map((value, j) => value + (1 + meanWeight) * mean[i] * mean[j]));
  return symmetricEigen(target)
    .vectors.toReversed()
    .map((vector) => withPositiveMean(vector, dot(vector, mean)));
}
