import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cholesky, invertPositiveDefinite, multiply, multiplyVector, singularValues } from "../src/index.js";
import { solveLower, symmetricEigen, transpose } from "../src/index.js";
import { expectClose, identity } from "./close.js";

const entry = fc.integer({ min: -300, max: 300 }).map((value) => value / 100);
const tall = fc
  .integer({ min: 1, max: 6 })
  .chain((size) => fc.array(fc.array(entry, { minLength: size, maxLength: size }), { minLength: size, maxLength: 8 }));
const definite = tall.map((rows) =>
  multiply(transpose(rows), rows).map((row, i) => row.map((value, j) => value + Number(i === j))),
);
const forAll = (matrices: fc.Arbitrary<number[][]>, check: (matrix: number[][]) => void) =>
  fc.assert(fc.property(matrices, check), { seed: 1, numRuns: 50 });
const scaleRows = (rows: number[][], by: number[]) => rows.map((row, i) => row.map((value) => value * by[i]));

describe("linear algebra", () => {
  it("multiplies plain and typed rows", () => {
    expect(multiply([Float64Array.of(1, 2), Float64Array.of(3, 4)], [[5], [6]])).toEqual([[17], [39]]);
  });

  it("factors, solves and inverts a positive definite matrix", () =>
    forAll(definite, (matrix) => {
      const lower = cholesky(matrix)!;
      expectClose(multiply(lower, transpose(lower)), matrix);
      expectClose(multiplyVector(lower, solveLower(lower, matrix[0])), matrix[0]);
      expectClose(multiply(matrix, invertPositiveDefinite(matrix)!), identity(matrix.length));
    }));

  it.each([1, 2, NaN])("refuses a correlation of %d", (correlation) => {
    const matrix = identity(2).map((row) => row.map((value) => value || correlation));
    expect([cholesky(matrix), invertPositiveDefinite(matrix)]).toEqual([undefined, undefined]);
  });

  it("tolerates asymmetry from rounding", () => {
    expect(cholesky([Float64Array.of(1, 0.1 + 0.2), Float64Array.of(0.3, 1)])).toBeDefined();
  });

  it("rebuilds a matrix from ascending eigenvalues", () =>
    forAll(definite, (matrix) => {
      const { values, vectors } = symmetricEigen(matrix);
      expect(values).toEqual(values.toSorted((a, b) => a - b));
      expectClose(multiply(transpose(vectors), scaleRows(vectors, values)), matrix);
      expectClose(multiply(vectors, transpose(vectors)), identity(matrix.length));
    }));

  it("rebuilds a matrix from descending singular values", () =>
    forAll(tall, (matrix) => {
      const { values, left, right } = singularValues(matrix);
      expect(values).toEqual(values.toSorted((a, b) => b - a));
      expectClose(multiply(transpose(left), scaleRows(right, values)), matrix);
    }));
});
