import type { AssetPanel } from "@eigenprice/core";
import { dot, type Rows } from "@eigenprice/numerics";

/** All that a linear model needs of one month, over the rows with a return. Z is the characteristics and then a constant. */
export type MonthMoments = {
  /** Z′Z, one row after another. Its last entry is the number of rows. */
  readonly gram: Float64Array;
  /** Z′R. */
  readonly products: Float64Array;
  /** The returns of the managed portfolios: each characteristic's leg above zero, then each one's leg below. */
  readonly managed: Float64Array;
};

export type MomentsInput = Pick<AssetPanel, "offsets" | "returns" | "characteristics"> & { readonly width: number };

export function monthMoments({ offsets, returns, characteristics, width }: MomentsInput, month: number): MonthMoments {
  const size = width + 1;
  const [gram, products, managed] = [size * size, size, 2 * width].map((length) => new Float64Array(length));
  const row = new Float64Array(size).fill(1);
  const held = offsets[month + 1] - offsets[month];
  for (let at = offsets[month]; at < offsets[month + 1]; at++) {
    const earned = returns[at];
    if (Number.isNaN(earned)) continue;
    for (let i = 0; i < width; i++) {
      row[i] = characteristics[at * width + i];
      managed[row[i] > 0 ? i : width + i] += (row[i] * earned) / held;
    }
    for (let i = 0; i < size; i++) {
      const value = row[i];
      products[i] += value * earned;
      for (let j = 0, start = i * size; j <= i; j++) gram[start + j] += value * row[j];
    }
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) gram[j * size + i] = gram[i * size + j];
  return { gram, products, managed };
}

export function rowsIn({ gram }: Pick<MonthMoments, "gram">): number {
  return gram[gram.length - 1];
}

/** Z′Z as rows, without copying. */
export function gramRows({ gram, products: { length } }: Pick<MonthMoments, "gram" | "products">): Float64Array[] {
  return Array.from({ length }, (_, i) => gram.subarray(i * length, (i + 1) * length));
}

export function pooledGram(moments: readonly Omit<MonthMoments, "managed">[]): Float64Array[] {
  const gram = new Float64Array(moments[0].gram.length);
  for (const month of moments) for (let i = 0; i < gram.length; i++) gram[i] += month.gram[i];
  return gramRows({ gram, products: moments[0].products });
}

// Data are float32, so a column with less than this share of its squares left is a repeat of others.
const REDUNDANT = 1e-9;

/** The places, taken in `order`, of the columns that earlier ones do not span, from their cross-products. */
export function independentColumns(gram: Rows, order: readonly number[] = [...gram.keys()]): number[] {
  const kept: number[] = [];
  const lower: number[][] = [];
  for (const column of order) {
    const row: number[] = [];
    kept.forEach((other, i) => row.push((gram[column][other] - dot(row, lower[i])) / lower[i][i]));
    const rest = gram[column][column] - dot(row, row);
    if (!(rest > REDUNDANT * gram[column][column])) continue;
    kept.push(column);
    lower.push([...row, Math.sqrt(rest)]);
  }
  return kept;
}
