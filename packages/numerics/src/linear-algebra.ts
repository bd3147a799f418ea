import type { Numbers } from "@eigenprice/core";
import { CholeskyDecomposition, EigenvalueDecomposition, Matrix, SingularValueDecomposition } from "ml-matrix";

/** A matrix as plain rows, which can be saved and sent between threads. */
export type Rows = readonly Numbers[];

function toMatrix(rows: Rows): Matrix {
  return new Matrix([...rows]);
}

export function dot(a: Numbers, b: Numbers): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function transpose(rows: Rows): number[][] {
  return Array.from(rows[0], (_, column) => rows.map((row) => row[column]));
}

export function multiply(a: Rows, b: Rows): number[][] {
  return toMatrix(a).mmul(toMatrix(b)).to2DArray();
}

export function multiplyVector(rows: Rows, vector: Numbers): Float64Array {
  const result = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) result[i] = dot(rows[i], vector);
  return result;
}

/** The lower factor L with L L' equal to the matrix, or undefined unless it is positive definite. */
export function cholesky(symmetric: Rows): number[][] | undefined {
  // ml-matrix insists on exact symmetry, which rounding spoils.
  const mirrored = symmetric.map((row, i) => Array.from(row, (value, j) => (j <= i ? value : symmetric[j][i])));
  if (!mirrored.every((row) => row.every(Number.isFinite))) return undefined;
  const decomposition = new CholeskyDecomposition(mirrored);
  return decomposition.isPositiveDefinite() ? decomposition.lowerTriangularMatrix.to2DArray() : undefined;
}

/** L⁻¹ b, for lower triangular L. */
export function solveLower(lower: Rows, b: Numbers): Float64Array {
  const x = new Float64Array(b.length);
  for (let i = 0; i < x.length; i++) {
    let rest = b[i];
    for (let j = 0; j < i; j++) rest -= lower[i][j] * x[j];
    x[i] = rest / lower[i][i];
  }
  return x;
}

/** The inverse of a positive definite matrix, or undefined for any other. */
export function invertPositiveDefinite(symmetric: Rows): number[][] | undefined {
  const lower = cholesky(symmetric);
  if (!lower) return undefined;
  const columns = lower.map((row, i) =>
    solveLower(
      lower,
      row.map((_, j) => Number(i === j)),
    ),
  );
  return columns.map((a) => columns.map((b) => dot(a, b)));
}

/** Eigenvalues in ascending order, and an eigenvector for each. */
export function symmetricEigen(symmetric: Rows): { values: number[]; vectors: number[][] } {
  const decomposition = new EigenvalueDecomposition(toMatrix(symmetric), { assumeSymmetric: true });
  return { values: decomposition.realEigenvalues, vectors: decomposition.eigenvectorMatrix.transpose().to2DArray() };
}

/** Singular values in descending order, with the left and right vector of each. Needs no more columns than rows. */
export function singularValues(rows: Rows): { values: number[]; left: number[][]; right: number[][] } {
  const { diagonal, leftSingularVectors, rightSingularVectors } = new SingularValueDecomposition(toMatrix(rows));
  return {
    values: diagonal,
    left: leftSingularVectors.transpose().to2DArray(),
    right: rightSingularVectors.transpose().to2DArray(),
  };
}
