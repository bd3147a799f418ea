import { multiply, symmetricEigen, transpose, type Rows } from "@eigenprice/numerics";

/** The symmetric matrix with the same axes, and each one's eigenvalue changed. */
export function mapEigenvalues(matrix: Rows, change: (value: number, axis: readonly number[]) => number): number[][] {
  const { values, vectors } = symmetricEigen(matrix);
  const scaled = vectors.map((axis, n) => {
    const changed = change(values[n], axis);
    return axis.map((entry) => entry * changed);
  });
  return multiply(transpose(vectors), scaled);
}
