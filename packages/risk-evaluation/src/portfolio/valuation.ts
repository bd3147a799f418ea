import { InputError, rowCount, type Series } from "@eigenprice/core";
import { traced } from "@eigenprice/core/internal";
import { z } from "zod";
import { columnOf } from "../columns.js";

/** Each asset's share of the portfolio's value, by its column's name. */
export type Weights = Readonly<Record<string, number>>;

/** The column that a portfolio's own returns are given. */
export const PORTFOLIO = "portfolio";

// Several times the largest index that a desk models name by name. Time and memory grow in proportion.
const MOST_ASSETS = 5000;

export const weightsOption = z
  .record(z.string(), z.number())
  .refine((weights) => Object.values(weights).some((weight) => weight !== 0), "Give at least one asset a weight")
  .refine((weights) => Object.keys(weights).length <= MOST_ASSETS, `Give at most ${MOST_ASSETS} assets`)
  .refine(
    (weights) => !Object.hasOwn(weights, PORTFOLIO),
    `Rename the asset "${PORTFOLIO}", which is the name of the whole`,
  );

export const portfolioOption = weightsOption
  .optional()
  .describe("A portfolio: each asset's share of its value, by column. Default: the models' own response is forecast");

export const assetsOf = (weights: Weights): string[] => Object.keys(weights).filter((name) => weights[name] !== 0);

/** What one unit of an asset's log returns is worth: 100 in percent. Null for simple returns and changes, which just add up. */
export function logUnitOf({ provenance }: Series, asset: string): number | null {
  const measure = provenance?.fromPrices?.[asset] ?? "";
  if (!measure.includes("log")) return null;
  return measure.includes("percent") ? 100 : 1;
}

/** Adds a holding's gain to `total`, given the sums of its returns. */
export function addGains(total: Float64Array, sums: Float64Array, weight: number, logUnit: number | null): void {
  for (let i = 0; i < total.length; i++)
    total[i] += weight * (logUnit ? logUnit * Math.expm1(sums[i] / logUnit) : sums[i]);
}

function sumsFrom(values: Float64Array, horizon: number): Float64Array {
  return values.map((_, row) => {
    let total = 0;
    for (let step = 0; step < horizon; step++) total += values[row + step] ?? NaN;
    return total;
  });
}

/**
 * For each row, the outcome of the `horizon` periods that start with it, or NaN where the data end too soon. It is the
 * sum of the first column, or the gain of a portfolio that is bought at those weights and then held.
 */
export function outcomesOf(
  data: Series,
  { horizon = 1, weights }: { horizon?: number; weights?: Weights },
): Float64Array {
  if (!weights) return sumsFrom(data.columns[0], horizon);
  const total = new Float64Array(rowCount(data));
  for (const asset of assetsOf(weights)) {
    addGains(total, sumsFrom(columnOf(data, asset), horizon), weights[asset], logUnitOf(data, asset));
  }
  return total;
}

/** The data with the portfolio's one-period returns as their first column. */
export function withPortfolio(data: Series, weights: Weights | undefined): Series {
  if (!weights) return data;
  const measures = new Set(assetsOf(weights).map((asset) => data.provenance?.fromPrices?.[asset]));
  if (measures.size > 1) {
    throw new InputError(
      "mixed-units",
      "The assets' returns were made in different ways.",
      "Make them all in one call.",
    );
  }
  const isOther = (_: unknown, column: number): boolean => data.names[column] !== PORTFOLIO;
  // Its measure lets a saved fit refuse new data that were prepared otherwise.
  const [measure] = measures;
  const fromPrices = measure && { ...data.provenance?.fromPrices, [PORTFOLIO]: measure.replace("log", "simple") };
  return {
    ...(fromPrices ? traced(data, { fromPrices }) : data),
    names: [PORTFOLIO, ...data.names.filter(isOther)],
    columns: [outcomesOf(data, { weights }), ...data.columns.filter(isOther)],
  };
}

/** The unit of a portfolio's gains, given that of its assets' returns. */
export const portfolioUnit = (unit: string | undefined): string | undefined =>
  unit?.replace("log returns", "of its value");
