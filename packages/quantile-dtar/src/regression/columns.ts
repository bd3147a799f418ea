import type { Regression } from "@eigenprice/numerics/internal";

export { residualsOf } from "@eigenprice/numerics/internal";

/** The rows at or below the threshold, and those above it. */
export function regimeRows(z: Float64Array, threshold: number): [low: number[], high: number[]] {
  const rows: [number[], number[]] = [[], []];
  for (let t = 0; t < z.length; t++) rows[z[t] > threshold ? 1 : 0].push(t);
  return rows;
}

export function valuesAt(column: Float64Array, rows: readonly number[]): Float64Array {
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = column[rows[i]];
  return values;
}

export function subset({ y, x }: Regression, rows: readonly number[]): Regression {
  return { y: valuesAt(y, rows), x: x.map((column) => valuesAt(column, rows)) };
}

/** Each row over its own scale, which turns a weighted quantile regression into a plain one. */
export function divideRows({ y, x }: Regression, scales: Float64Array): Regression {
  const divide = (column: Float64Array): Float64Array => column.map((value, t) => value / scales[t]);
  return { y: divide(y), x: x.map(divide) };
}
