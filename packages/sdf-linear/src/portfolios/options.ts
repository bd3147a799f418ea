import { digest, roleOption } from "@eigenprice/core";
import { sdfOptions } from "@eigenprice/sdf-evaluation/internal";
import { isIsoDate } from "@eigenprice/core/internal";
import { z } from "zod";
import type { PortfolioModel } from "./model.js";

const { unit, riskFree, riskFreeUnit, missingReturns, accept } = sdfOptions.shape;

export const portfolioModels = z
  .array(roleOption<PortfolioModel>("sdf", ["label", "onPortfolios"], "Choose from kns, kns-sparse and rp-pca"))
  .min(1)
  .refine((models) => new Set(models.map(({ spec }) => digest(spec))).size === models.length, "Give each model once");

export const portfolioShape = {
  columns: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("The portfolios. Default: every column but the market, a second index of it and a risk-free rate"),
  market: z
    .string()
    .optional()
    .describe("The column of market returns, on which each portfolio is hedged. Default: none, and no hedge"),
  folds: z.int().min(2).max(20).default(3).describe("The number of contiguous folds in which settings are chosen"),
  testFrom: z
    .string()
    .refine(
      (text) => [4, 7, 10].includes(text.length) && isIsoDate(`${text}-01-01`.slice(0, 10)),
      "Write a year, a month or a day, such as 2005, 2005-06 or 2005-06-30",
    )
    .optional()
    .describe("The first year, month or day that is scored out of sample. Default: half way through the sample"),
  refitEvery: z
    .int()
    .min(1)
    .optional()
    .describe("The test periods from one refit to the next, each on all earlier periods. Default: a year"),
  unit: unit.describe("The unit of the returns. Default: decimal, unless they can only be percent"),
  riskFree: riskFree.describe(
    "A column with a rate to subtract from returns, or none for excess returns. Default: none, but it must be stated where the table has a rate such as RF",
  ),
  riskFreeUnit,
  missingReturns,
  accept,
};

export type PortfolioSettings = z.output<z.ZodObject<typeof portfolioShape>>;
