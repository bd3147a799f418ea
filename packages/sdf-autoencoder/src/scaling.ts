import type { AssetPanel } from "@eigenprice/core";
import { mostRows } from "@eigenprice/neural";
import type { Regressors } from "./cross-section.js";

/** The part of a panel that is known before its returns. */
export type Assets = Pick<AssetPanel, "offsets" | "characteristics">;

/** (value − centre) × scale has mean 0 and variance 1 in the training months. A constant characteristic has scale 0. */
export type Scaling = { readonly centres: Float64Array; readonly scales: Float64Array };

export function scalingOf({ names, offsets, characteristics }: AssetPanel, months: number): Scaling {
  const width = names.length;
  const rows = offsets[months];
  const sums = new Float64Array(width);
  const squares = new Float64Array(width);
  // Measured from the first row, a constant characteristic has a variance of exactly zero.
  for (let at = 0; at < rows * width; at += width) {
    for (let k = 0; k < width; k++) {
      const gap = characteristics[at + k] - characteristics[k];
      sums[k] += gap;
      squares[k] += gap * gap;
    }
  }
  return {
    centres: sums.map((total, k) => characteristics[k] + total / rows),
    scales: squares.map((total, k) => (total > 0 ? (total / rows - (sums[k] / rows) ** 2) ** -0.5 : 0)),
  };
}

/** Gives a month's Z: a constant, and then the standardised characteristics. The next month's overwrites it. */
export function standardiser(assets: Assets, { centres, scales }: Scaling): (month: number) => Regressors {
  const { offsets, characteristics } = assets;
  const width = scales.length + 1;
  const values = new Float32Array(mostRows(assets) * width).fill(1);
  return (month) => {
    const rows = offsets[month + 1] - offsets[month];
    for (let i = 0, at = offsets[month] * scales.length; i < rows; i++)
      for (let k = 0; k < scales.length; k++)
        values[i * width + k + 1] = (characteristics[at++] - centres[k]) * scales[k];
    return { values, rows, width };
  };
}
