import { defineComponent, type AssetPanel, type Run, type Stepper } from "@eigenprice/core";
import { z } from "zod";
import { release } from "./release.js";

/** All that a linear model needs of one month, over the rows with a return. Z is the characteristics and then a constant. */
export type MonthMoments = {
  /** Z′Z, one row after another. Its last entry is the number of rows. */
  readonly gram: Float64Array;
  /** Z′R. */
  readonly products: Float64Array;
  /** The returns of the managed portfolios: each characteristic's leg above zero, then each one's leg below. */
  readonly managed: Float64Array;
};

type Input = Pick<AssetPanel, "offsets" | "returns" | "characteristics"> & { readonly width: number };

function monthMoments({ offsets, returns, characteristics, width }: Input, month: number): MonthMoments {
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

export const momentsTask = defineComponent(
  {
    use: "monthly-moments",
    version: 1,
    kind: "task",
    release,
    description: "Cross-products of characteristics and returns, a month a step",
    options: z.strictObject({}),
  },
  () => ({
    open: async (input: Input): Promise<Stepper<number, MonthMoments>> => ({
      init: () => 0,
      step: (month) => ({ state: month + 1, chunk: monthMoments(input, month) }),
    }),
  }),
);

export function rowsIn({ gram }: MonthMoments): number {
  return gram[gram.length - 1];
}

export async function monthlyMoments(
  run: Run,
  { offsets, returns, characteristics, names, dates }: AssetPanel,
): Promise<MonthMoments[]> {
  return (
    await run.task("moments", momentsTask(), { offsets, returns, characteristics, width: names.length }, dates.length)
  ).chunks;
}
