import type { Series } from "@eigenprice/core";
import { checkComplete } from "@eigenprice/core/internal";
import { z } from "zod";
import { selectColumns } from "../columns.js";

/** The options of a rival that reads the response alone. */
export const oneColumnOptions = {
  tau: z
    .array(z.number().gt(0).lt(1))
    .min(1)
    .refine((tau) => tau.every((level, i) => level > (tau[i - 1] ?? 0)), "Give each level once, in ascending order")
    .default([0.01, 0.05])
    .describe("The quantile levels, ascending. Default: 0.01 and 0.05"),
  response: z.string().optional().describe("The column to forecast. Default: the first"),
};

/** The response's values. It refuses missing ones, and too few. */
export function responseOf(data: Series, response: string | undefined, fewestRows: number): Float64Array {
  const series = selectColumns(data, [response ?? data.names[0]]);
  checkComplete(series, fewestRows);
  return series.columns[0];
}
