import { z } from "zod";
import { designSchema } from "./design.js";

const common = {
  learningRate: z.number(),
  dropout: z.number(),
  /** Multiplies the last layer's starting weights. */
  headScale: z.number(),
  /** With 0 there are no validation months, and a phase keeps its last weights. */
  validateEvery: z.int(),
  patience: z.int().optional(),
};

export const gameOptions = z.strictObject({
  ...common,
  sdf: designSchema,
  adversary: designSchema,
  /** The steps of the three phases. With no steps for the adversary, the third has the unconditional loss. */
  steps: z.array(z.int()).length(3),
  rounds: z.int(),
  /** The steps at the start of a phase that cannot give its checkpoint. */
  burnIn: z.int(),
});
export type GameOptions = z.output<typeof gameOptions>;

export function gameSteps({ steps: [first, second, third], rounds }: Pick<GameOptions, "steps" | "rounds">): number {
  return first + rounds * (second + third);
}

export const regressionOptions = z.strictObject({ ...common, design: designSchema, steps: z.int() });
export type RegressionOptions = z.output<typeof regressionOptions>;
