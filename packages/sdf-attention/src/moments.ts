import { defineComponent, type AssetPanel, type Stepper } from "@eigenprice/core";
import { z } from "zod";
import { release } from "./release.js";

/** Z is a constant, and then each characteristic's (value − centre) × scale. */
export type Standard = { readonly centres: Float64Array; readonly scales: Float64Array };

type Rows = Pick<AssetPanel, "offsets" | "characteristics" | "returns">;

/** All that the model needs of one month. */
export type Month = {
  /** The lower triangle of Z′Z / N, one row after another. It counts every asset, since all are known before the month. */
  readonly context: Float64Array;
  /** Z′R / N, in which an asset without a return earns nothing. The first is the equal-weighted market's. */
  readonly portfolios: Float64Array;
};

/** Gives each characteristic a mean of zero and a variance of one in the first months, or zeros if it never changes. */
export function standardOf({ names, offsets, characteristics }: AssetPanel, months: number): Standard {
  const values = characteristics.subarray(0, offsets[months] * names.length);
  const centres = new Float64Array(names.length);
  const squares = new Float64Array(names.length);
  // Welford's updates, which leave a constant exactly zero.
  for (let at = 0, count = 1; at < values.length; count++) {
    for (let k = 0; k < names.length; k++, at++) {
      const gap = values[at] - centres[k];
      centres[k] += gap / count;
      squares[k] += gap * (values[at] - centres[k]);
    }
  }
  return { centres, scales: squares.map((total) => (total > 0 ? Math.sqrt(offsets[months] / total) : 0)) };
}

/** Shows `visit` each row of a month's Z, in an array that the next row overwrites. */
export function eachRow(
  { offsets, characteristics }: Rows,
  month: number,
  { centres, scales }: Standard,
  visit: (z: Float64Array, row: number) => void,
): void {
  const width = scales.length;
  const z = new Float64Array(width + 1).fill(1);
  for (let row = offsets[month]; row < offsets[month + 1]; row++) {
    for (let k = 0; k < width; k++) z[k + 1] = (characteristics[row * width + k] - centres[k]) * scales[k];
    visit(z, row);
  }
}

export function momentsOf(panel: Rows, month: number, standard: Standard): Month {
  const size = standard.scales.length + 1;
  const weight = 1 / (panel.offsets[month + 1] - panel.offsets[month]);
  const context = new Float64Array((size * (size + 1)) / 2);
  const portfolios = new Float64Array(size);
  eachRow(panel, month, standard, (z, row) => {
    const earned = panel.returns[row] || 0;
    for (let j = 0, at = 0; j < size; j++) {
      const part = weight * z[j];
      portfolios[j] += part * earned;
      for (let k = 0; k <= j; k++) context[at++] += part * z[k];
    }
  });
  return { context, portfolios };
}

export const momentsTask = defineComponent(
  {
    use: "attention-moments",
    version: 1,
    kind: "task",
    release,
    description: "The characteristics' cross-products and portfolios, a month a step",
    options: z.strictObject({}),
  },
  () => ({
    open: async (input: Rows & { readonly standard: Standard }): Promise<Stepper<number, Month>> => ({
      init: () => 0,
      step: (month) => ({ state: month + 1, chunk: momentsOf(input, month, input.standard) }),
    }),
  }),
);
