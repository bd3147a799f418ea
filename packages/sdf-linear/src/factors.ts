import { InputError, type Diagnostic, type Estimate, type SdfSample, type Table } from "@eigenprice/core";
import { someOf } from "@eigenprice/core/internal";
import { mean, multiplyVector, transpose, type Rows } from "@eigenprice/numerics";
import { sharpeRatio } from "@eigenprice/sdf-evaluation";
import { crossMeans, independentColumns, pooledGram, type MonthMoments } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { solveSymmetric } from "./solve.js";

/** θ = E[ff′]⁻¹ E[f], so that 1 − θ′f prices the factors. Each row is a month. */
export function tangencyWeights(months: Rows): ReturnType<typeof solveSymmetric> {
  const series = transpose(months);
  return solveSymmetric(crossMeans(series), series.map(mean));
}

export const sharpeOf = (months: Rows, theta: Float64Array): number => sharpeRatio(multiplyVector(months, theta));

/** The first of those with the highest score. */
export function bestOf<T extends { readonly score: number }>(tried: readonly T[]): T {
  return tried.reduce((best, each) => (each.score > best.score || Number.isNaN(best.score) ? each : best));
}

export function tuningTable(setting: string, rows: Table["rows"]): Table {
  return { id: "tuning", title: "The choice on the validation months", columns: [setting, "Sharpe ratio"], rows };
}

/** A refit has no validation months, and so no choice to show. */
export function withoutTuning({ report, payload }: Estimate): Estimate {
  return { report: { ...report, tables: report.tables?.filter(({ id }) => id !== "tuning") }, payload };
}

/** The scales that give each characteristic a mean square of one in the training months, and then 1 for the constant. */
export function unitScales({ panel: { names, offsets, characteristics }, trainMonths }: SdfSample): Float64Array {
  const rows = offsets[trainMonths];
  const width = names.length;
  const squares = new Float64Array(width);
  for (let row = 0; row < rows; row++)
    for (let k = 0; k < width; k++) squares[k] += characteristics[row * width + k] ** 2;
  return Float64Array.of(...squares.map((total) => (total > 0 ? Math.sqrt(rows / total) : 0)), 1);
}

/** The scales, with 0 for each characteristic that the constant and those before it span, and a warning that names them. */
export function usableScales(
  sample: SdfSample,
  moments: readonly MonthMoments[],
): { scales: Float64Array; diagnostics: Diagnostic[] } {
  const { names } = sample.panel;
  const kept = independentColumns(pooledGram(moments.slice(0, sample.trainMonths)), [names.length, ...names.keys()]);
  const redundant = names.filter((_, k) => !kept.includes(k));
  const message = `Characteristics that are constant or collinear in the training months were left out: ${someOf(redundant)}.`;
  return {
    scales: unitScales(sample).map((scale, k) => (kept.includes(k) ? scale : 0)),
    diagnostics:
      redundant.length > 0
        ? [{ code: "collinear", severity: "warning", message, remedy: "Leave them out of `characteristics`." }]
        : [],
  };
}

export const factorCount = z
  .int()
  .min(1)
  .max(50)
  .optional()
  .describe("The number of latent factors. Default: the best in the validation months, up to 10");

// Each count costs a fit, and one more factor matters less the more there are, so the grid thins out.
const COUNTS = [1, 2, 3, 4, 5, 6, 8, 10];

/** The numbers of factors to try, where the data allow `most`. */
export function countsToTry(given: number | undefined, most: number): number[] {
  if (given === undefined) return COUNTS.filter((count) => count <= Math.max(1, most));
  if (given <= most) return [given];
  throw new InputError(
    "too-many-factors",
    `${given} factors were asked for, and these characteristics, assets and training months allow ${Math.floor(most)}.`,
    "Lower `factors`, or leave it out so that the validation months choose.",
  );
}

export function directionsTable(title: string, names: readonly string[], directions: Rows): Table {
  return {
    id: "directions",
    title,
    note: "For characteristics scaled to a mean square of one.",
    columns: ["Characteristic", ...directions.map((_, k) => `Factor ${k + 1}`)],
    rows: [...names, "Constant"].map((name, i) => [name, ...directions.map((direction) => direction[i])]),
  };
}

/** The eigenvectors' or columns' arbitrary signs, settled so that each factor's mean return is positive. */
export function withPositiveMean(direction: readonly number[] | Float64Array, meanReturn: number): Float64Array {
  return Float64Array.from(direction, (value) => (meanReturn < 0 ? -value : value));
}
