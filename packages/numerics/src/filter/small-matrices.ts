// Flat, square and in place: the filter factors several tiny matrices a row, and allocating them would be most of its time.

/** Writes the inverse of a positive definite matrix, and returns its determinant; NaN for any other matrix. */
export function invertInto(matrix: Float64Array, size: number, inverse: Float64Array): number {
  for (let n = 0; n < size * size; n++) inverse[n] = matrix[n];
  let determinant = 1;
  // Gauss-Jordan elimination, which needs no pivoting here.
  for (let pivot = 0; pivot < size; pivot++) {
    const row = pivot * size;
    const value = inverse[row + pivot];
    if (!(value > 0)) return NaN;
    determinant *= value;
    const reciprocal = 1 / value;
    inverse[row + pivot] = 1;
    for (let j = 0; j < size; j++) inverse[row + j] *= reciprocal;
    for (let i = 0; i < size; i++) {
      if (i === pivot) continue;
      const multiple = inverse[i * size + pivot];
      inverse[i * size + pivot] = 0;
      for (let j = 0; j < size; j++) inverse[i * size + j] -= multiple * inverse[row + j];
    }
  }
  return determinant;
}

/** Writes noise + slope · covariance · slope′, exactly symmetric. `work` has a matrix's size. */
export function propagateInto(
  slope: Float64Array,
  covariance: Float64Array,
  noise: Float64Array,
  size: number,
  work: Float64Array,
  result: Float64Array,
): void {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      let total = 0;
      for (let k = 0; k < size; k++) total += slope[i * size + k] * covariance[k * size + j];
      work[i * size + j] = total;
    }
  }
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let total = noise[i * size + j];
      for (let k = 0; k < size; k++) total += work[i * size + k] * slope[j * size + k];
      result[i * size + j] = total;
      result[j * size + i] = total;
    }
  }
}

export function flatten(rows: readonly ArrayLike<number>[]): Float64Array {
  const flat = new Float64Array(rows.length * rows.length);
  rows.forEach((row, i) => flat.set(row, i * rows.length));
  return flat;
}

export function rowsOf(flat: Float64Array, size: number): Float64Array[] {
  return Array.from({ length: size }, (_, i) => flat.subarray(i * size, (i + 1) * size));
}
