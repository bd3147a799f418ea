import type { AssetPanel, Sensitivity } from "@eigenprice/core";
import { dot, invertPositiveDefinite, multiply, multiplyVector, transpose } from "@eigenprice/numerics";
import { z } from "zod";
import { featuresOf, type Basis } from "./features.js";
import { eachRow, momentsOf, type Month } from "./moments.js";

const numbers: z.ZodType<Float64Array> = z.instanceof(Float64Array).refine(({ length }) => length > 0);

export const policySchema = z.object({
  standard: z.object({ centres: numbers, scales: numbers }),
  /** For each column of Z, its coefficients on the context: a month's weights are Z × heads × context / N. */
  heads: z.array(numbers).min(1),
  /** Takes a portfolio's coefficients on Z to those of the assets' exposures to it. */
  exposure: z.array(numbers).min(1),
  share: z.number(),
  penalty: z.number(),
});

/** A fitted model, with the settings that gave it. */
export type Policy = z.output<typeof policySchema>;

/** The primal coefficients of a dual solution, on Z′R / N and the context themselves. */
export function headsOf(training: readonly Month[], basis: Basis, dual: Float64Array, share: number): Float64Array[] {
  const { hedge, usual, spread } = basis;
  const heads = hedge.map(() => new Float64Array(usual.length));
  const own = new Float64Array(heads.length);
  const back = transpose(hedge);
  training.forEach((month, t) => {
    const { portfolios, shifts } = featuresOf(month, basis);
    multiplyVector(back, portfolios).forEach((value, k) => {
      own[k] += (1 - share) * dual[t] * value;
      const size = (share * dual[t] * value) / Math.sqrt(spread);
      const head = heads[k];
      for (let i = 0; i < shifts.length; i++) head[i] += size * shifts[i];
    });
  });
  // The context's first entry is always one, and so carries all that does not depend on it.
  heads.forEach((head, k) => (head[0] += own[k] - dot(head, usual)));
  return heads;
}

// Keeps the regression on Z defined where characteristics are constant or collinear.
const COLLINEAR = 1e-6;

/** E[Z′Z]⁻¹ E[Z′R R′Z]: the regression on Z of each return times each portfolio's. */
export function exposureOf(training: readonly Month[], { usual }: Basis): Float64Array[] {
  const series = transpose(training.map(({ portfolios }) => portfolios));
  const products = series.map((a) => series.map((b) => dot(a, b) / training.length));
  // Only the lower triangle is read.
  const gram = series.map((_, j) =>
    series.map((_, k) => (k <= j ? usual[(j * (j + 1)) / 2 + k] : 0) + (k === j ? COLLINEAR : 0)),
  );
  return multiply(invertPositiveDefinite(gram) as number[][], products).map((row) => Float64Array.from(row));
}

// Often enough that Ctrl-C is heard promptly, and seldom enough that the timers cost little.
const ROWS_BETWEEN_PAUSES = 50_000;

/** Each month's coefficients on Z of its weights. They use none of its returns. */
export async function coefficientsOf({ standard, heads }: Policy, panel: AssetPanel): Promise<Float64Array[]> {
  const { offsets, dates } = panel;
  const months: Float64Array[] = [];
  let paused = 0;
  for (const t of dates.keys()) {
    const rows = Math.max(1, offsets[t + 1] - offsets[t]);
    months.push(multiplyVector(heads, momentsOf(panel, t, standard).context).map((value) => value / rows));
    if (offsets[t] - paused < ROWS_BETWEEN_PAUSES) continue;
    paused = offsets[t];
    await new Promise((resolve) => setTimeout(resolve));
  }
  return months;
}

/** Z times each month's coefficients. */
export function valuesOf({ standard }: Policy, panel: AssetPanel, months: readonly Float64Array[]): Float32Array {
  const values = new Float32Array(panel.returns.length);
  months.forEach((coefficients, t) => eachRow(panel, t, standard, (z, row) => (values[row] = dot(z, coefficients))));
  return values;
}

/** Of a weight to the asset's own characteristics, with the context held fixed. */
export function sensitivityOf(
  { standard }: Policy,
  { offsets, returns }: AssetPanel,
  months: readonly Float64Array[],
  from: number,
): Sensitivity {
  const characteristics = standard.scales.map((scale, k) => {
    let total = 0;
    for (let t = from; t < months.length; t++) total += (offsets[t + 1] - offsets[t]) * Math.abs(months[t][k + 1]);
    return (scale * total) / (returns.length - offsets[from]);
  });
  return { characteristics };
}
