import { z } from "zod";
import { coefficients } from "../outline.js";
import type { Hedge } from "./hedge.js";
import type { PortfolioSolution } from "./model.js";

export type PortfolioPayload = {
  readonly names: readonly string[];
  readonly market: string | null;
  readonly periodsPerYear: number;
  /** From all the periods, as the models' solutions are. */
  readonly hedge: Hedge;
  readonly models: readonly { readonly label: string; readonly solution: PortfolioSolution }[];
  /** They end with the sample. */
  readonly testDates: readonly string[];
  readonly refitDates: readonly string[];
  /** The models, the rivals and the market, with their weights from each refit on. */
  readonly tested: readonly {
    readonly label: string;
    readonly returns: Float64Array;
    readonly weights: readonly Float64Array[];
  }[];
};

const texts = z.array(z.string()).min(1);
const solution = z.looseObject({
  coefficients,
  standardErrors: coefficients,
  setting: z.string(),
  trials: z.array(z.looseObject({ setting: z.number() })).min(1),
});

export const portfolioOutline = z.looseObject({
  names: texts,
  market: z.string().nullable(),
  periodsPerYear: z.number(),
  hedge: z.looseObject({ betas: coefficients, scales: coefficients }),
  models: z.array(z.looseObject({ label: z.string(), solution })).min(1),
  testDates: texts,
  refitDates: texts,
  tested: z.array(z.looseObject({ label: z.string(), returns: coefficients, weights: z.array(coefficients) })).min(1),
});
