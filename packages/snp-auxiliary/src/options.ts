import { InputError } from "@eigenprice/core";
import { z } from "zod";
import { layoutOf } from "./density/layout.js";
import { ordersSchema, rowsOfLags } from "./orders.js";

export const optionsSchema = z.strictObject({
  orders: ordersSchema.optional().describe("The size of the density. Default: chosen by BIC"),
  squash: z.enum(["spline", "logistic", "none"]).default("spline").describe("How extreme lags are pulled in"),
  squashThreshold: z.number().positive().default(2).describe("Where squashing sets in, in standard deviations"),
  drop: z.int().min(0).default(14).describe("Leading rows that only supply lags and warm up the variance"),
  initialVariance: z.number().min(0).default(0).describe("The variance before the sample, as a share of the data's"),
  normalWeight: z.number().min(0).max(1).default(1e-3).describe("The normal mixed into the innovation (eps0)"),
  starts: z.int().min(1).max(10_000).optional().describe("Starts for each density. Default: 16 to 64, by length"),
  minimumScores: z.int().min(1).optional().describe("Go past BIC's choice until this many scores are usable"),
  warmStart: z
    .strictObject({ centre: z.number(), scale: z.number().positive(), theta: z.array(z.number()) })
    .optional()
    .describe("Keep this scaling, search from these parameters alone, and report no intervals or figures"),
});

export type SnpOptions = z.input<typeof optionsSchema>;
export type ParsedOptions = z.output<typeof optionsSchema>;

/** What defines the likelihood besides the orders. */
export type Settings = Readonly<
  Pick<ParsedOptions, "squash" | "squashThreshold" | "drop" | "initialVariance" | "normalWeight">
>;

export function settingsOf({ squash, squashThreshold, drop, initialVariance, normalWeight }: Settings): Settings {
  return { squash, squashThreshold, drop, initialVariance, normalWeight };
}

/** Refuses options that are valid alone but not together. */
export function checkOptions({ orders, drop, minimumScores, warmStart, starts }: ParsedOptions): void {
  if (orders && rowsOfLags(orders) > drop) {
    throw new InputError(
      "invalid-option",
      `These orders look ${rowsOfLags(orders)} rows back, but "drop" reserves only ${drop}.`,
      `Set drop to at least ${rowsOfLags(orders)}.`,
    );
  }
  if (orders && minimumScores !== undefined) {
    throw new InputError(
      "invalid-option",
      `"minimumScores" steers the choice of orders, but "orders" fixes them.`,
      "Give one or the other.",
    );
  }
  if (warmStart && (!orders || warmStart.theta.length !== layoutOf(orders).size || starts !== undefined)) {
    throw new InputError(
      "invalid-option",
      `"warmStart" has ${warmStart.theta.length} parameters; it needs "orders" with as many, and no "starts".`,
      "Call forReprojection() on a fit to get a model with a warm start.",
    );
  }
}
