import type { Numbers } from "@eigenprice/core";
import { dot, invertPositiveDefinite, multiplyVector, solveLower } from "./linear-algebra.js";

/** A response and its regressors, a column each. An intercept is a column of ones. */
export type Regression = { readonly y: Float64Array; readonly x: readonly Float64Array[] };

// A column is redundant when the earlier ones leave less than this share of its sum of squares.
const REDUNDANT = 1e-11;

/** `dot` for long columns. That one also meets plain arrays, which makes it several times slower. */
export function inner(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let t = 0; t < a.length; t++) total += a[t] * b[t];
  return total;
}

export function addMultiple(total: Float64Array, column: Float64Array, multiple: number): void {
  for (let t = 0; t < total.length; t++) total[t] += multiple * column[t];
}

export function residualsOf({ y, x }: Regression, coefficients: Numbers): Float64Array {
  const residuals = y.slice();
  x.forEach((column, j) => addMultiple(residuals, column, -coefficients[j]));
  return residuals;
}

export function gram(columns: readonly Float64Array[]): number[][] {
  const lower = columns.map((a, i) => columns.slice(0, i + 1).map((b) => inner(a, b)));
  return lower.map((row, i) => lower.map((other, j) => (j <= i ? row[j] : other[i])));
}

/** The positions of the columns that are not combinations of earlier ones. */
export function independentColumns(columns: readonly Float64Array[]): number[] {
  const kept: number[] = [];
  const factor: number[][] = [];
  columns.forEach((column, index) => {
    const squares = inner(column, column);
    const explained = solveLower(
      factor,
      kept.map((earlier) => inner(columns[earlier], column)),
    );
    const rest = squares - dot(explained, explained);
    if (!(rest > REDUNDANT * squares)) return;
    kept.push(index);
    factor.push([...explained, Math.sqrt(rest)]);
  });
  return kept;
}

/** The inverse of a symmetric matrix, steadied by a tiny ridge. All NaN if it is far from positive definite. */
export function invert(symmetric: number[][]): number[][] {
  if (symmetric.length === 0) return [];
  const ridged = symmetric.map((row, i) => row.with(i, row[i] * (1 + 1e-12)));
  return invertPositiveDefinite(ridged) ?? symmetric.map((row) => row.map(() => NaN));
}

/** The columns must be independent. */
export function leastSquares({ y, x }: Regression): Float64Array {
  return multiplyVector(invert(gram(x)), multiplyVector(x, y));
}
