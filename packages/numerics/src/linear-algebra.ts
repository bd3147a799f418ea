import type { Numbers } from "@eigenprice/core";
import { EigenvalueDecomposition, LuDecomposition, Matrix, SingularValueDecomposition } from "ml-matrix";

/** A matrix as plain rows, which can be saved and sent between threads. */
export type Rows = readonly Numbers[];

function toMatrix(rows: Rows): Matrix {
  return new Matrix([...rows]);
}

export function dot(a: Numbers, b: Numbers): number {
  let sum = 0;
  // A loop that has met every kind of array is several times slower, so the kind that hot paths use has its own.
  if (a instanceof Float64Array && b instanceof Float64Array) for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  else for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function transpose(rows: Rows): number[][] {
  // Array.from with a callback is several times slower, and models transpose small matrices for every evaluation.
  const columns: number[][] = [];
  for (let column = 0; column < rows[0].length; column++) columns.push(rows.map((row) => row[column]));
  return columns;
}

export function multiply(a: Rows, b: Rows): number[][] {
  return a.map((row) => {
    const result = new Array<number>(b[0].length).fill(0);
    for (let k = 0; k < b.length; k++) for (let j = 0; j < result.length; j++) result[j] += row[k] * b[k][j];
    return result;
  });
}

export function diagonalMatrix(values: readonly number[]): number[][] {
  return values.map((value, i) => values.map((_, j) => (i === j ? value : 0)));
}

/** a + scale · b. */
export function addMatrices(a: Rows, b: Rows, scale = 1): number[][] {
  return a.map((row, i) => {
    const result: number[] = [];
    for (let j = 0; j < row.length; j++) result.push(row[j] + scale * b[i][j]);
    return result;
  });
}

/** X with a X = b, and the determinant of a. */
export function solveLinear(a: Rows, b: Rows): { solution: number[][]; determinant: number } {
  const decomposition = new LuDecomposition(toMatrix(a));
  if (decomposition.isSingular()) return { solution: b.map((row) => Array.from(row, () => NaN)), determinant: 0 };
  return { solution: decomposition.solve(toMatrix(b)).to2DArray(), determinant: decomposition.determinant };
}

/** exp(scale · matrix), by a Taylor series and repeated squaring. For small matrices. */
export function matrixExponential(matrix: Rows, scale: number): number[][] {
  if (matrix.length === 1) return [[Math.exp(scale * matrix[0][0])]];
  const norm = Math.abs(scale) * Math.sqrt(matrix.reduce((total, row) => total + dot(row, row), 0));
  const squarings = Number.isFinite(norm) ? Math.max(0, Math.ceil(Math.log2(8 * norm))) : 0;
  const identity = diagonalMatrix(matrix.map(() => 1));
  let result = identity;
  for (let order = 9; order > 0; order--)
    result = addMatrices(identity, multiply(matrix, result), scale / 2 ** squarings / order);
  for (let i = 0; i < squarings; i++) result = multiply(result, result);
  return result;
}

/** As one linear system in the lower triangle of X. */
function solveFullLyapunov(matrix: Rows, constant: Rows): number[][] {
  const pairs = matrix.flatMap((_, i) => matrix.slice(0, i + 1).map((__, j) => [i, j]));
  const place = (i: number, j: number): number => (Math.max(i, j) * (Math.max(i, j) + 1)) / 2 + Math.min(i, j);
  const system = pairs.map(([i, j]) => {
    const row = pairs.map(() => 0);
    for (let k = 0; k < matrix.length; k++) {
      row[place(k, j)] += matrix[i][k];
      row[place(i, k)] += matrix[j][k];
    }
    return row;
  });
  const { solution } = solveLinear(
    system,
    pairs.map(([i, j]) => [constant[i][j]]),
  );
  return matrix.map((_, i) => matrix.map((__, j) => solution[place(i, j)][0]));
}

export function isLowerTriangular(matrix: Rows): boolean {
  return matrix.every((row, i) => row.every((value, j) => j <= i || value === 0));
}

/** X with K X + X K′ = C, for a symmetric C and a K whose eigenvalues have positive real parts. */
export function solveLyapunov(matrix: Rows, constant: Rows): number[][] {
  const size = matrix.length;
  const isLower = isLowerTriangular(matrix);
  const isUpper = matrix.every((row, i) => row.every((value, j) => j >= i || value === 0));
  if (!isLower && !isUpper) return solveFullLyapunov(matrix, constant);
  const order = matrix.map((_, i) => (isLower ? i : size - 1 - i));
  const x = diagonalMatrix(order.map(() => 0));
  for (const i of order) {
    for (const j of order) {
      let rest = constant[i][j];
      // Entries not yet solved are still zero, or are multiplied by zero.
      for (let k = 0; k < size; k++) rest -= matrix[i][k] * x[k][j] + x[i][k] * matrix[j][k];
      x[i][j] = rest / (matrix[i][i] + matrix[j][j]);
    }
  }
  return x;
}

export function multiplyVector(rows: Rows, vector: Numbers): Float64Array {
  const result = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) result[i] = dot(rows[i], vector);
  return result;
}

/** The lower factor L with L L' equal to the matrix, or undefined unless it is positive definite. */
export function cholesky(symmetric: Rows): number[][] | undefined {
  // Written out, since forecasts factor thousands of small matrices, and ml-matrix spends longer on copying them.
  const lower: number[][] = [];
  for (let i = 0; i < symmetric.length; i++) {
    const row = new Array<number>(symmetric.length).fill(0);
    let squares = 0;
    for (let j = 0; j < i; j++) {
      let known = 0;
      for (let k = 0; k < j; k++) known += lower[j][k] * row[k];
      row[j] = (symmetric[i][j] - known) / lower[j][j];
      squares += row[j] * row[j];
    }
    const rest = symmetric[i][i] - squares;
    if (!(rest > 0 && rest < Infinity)) return undefined;
    row[i] = Math.sqrt(rest);
    lower.push(row);
  }
  return lower;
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
