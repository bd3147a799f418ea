import { defineComponent } from "@eigenprice/core";
import { z } from "zod";
import { release } from "./release.js";

const on = z.string().describe("A parameter or derived quantity, as named in the report");
const shared = { version: 1, kind: "prior", release } as const;

/** A normal belief about a quantity, in the report's units. */
export const normalPrior = defineComponent(
  {
    ...shared,
    use: "normal-prior",
    description: "A normal prior",
    options: z.strictObject({
      on,
      mean: z.number().describe("The value believed likeliest"),
      sd: z.number().positive().describe("Its standard deviation"),
    }),
  },
  ({ on, mean, sd }) => ({ on, logDensity: (value: number) => -0.5 * ((value - mean) / sd) ** 2 }),
);

/** Confines a quantity to an interval, in the report's units. */
export const uniformPrior = defineComponent(
  {
    ...shared,
    use: "uniform-prior",
    description: "A uniform prior",
    options: z
      .strictObject({
        on,
        lower: z.number().describe("The least value allowed"),
        upper: z.number().describe("The greatest"),
      })
      .refine(({ lower, upper }) => lower < upper, "The lower end must be below the upper one"),
  },
  ({ on, lower, upper }) => ({ on, logDensity: (value: number) => (value >= lower && value <= upper ? 0 : -Infinity) }),
);
