import { z } from "zod";
import { adversarialShape, networkShape, searchOption } from "./settings.js";

export const ganOptions = z.strictObject({
  ...networkShape,
  ...adversarialShape,
  macro: z
    .enum(["states", "none", "all"])
    .default("states")
    .describe("How macro series reach the networks: through LSTM states, not at all, or all of them directly"),
  conditional: z
    .boolean()
    .default(true)
    .describe("Whether there is an adversary. Without one, the loss is the unconditional one throughout"),
  search: searchOption,
});

/** The options of `gan`. */
export type GanOptions = z.input<typeof ganOptions>;
export type Options = z.output<typeof ganOptions>;

/** What sets a variant apart, for its name. */
export function qualifiers({ macro, conditional }: Options): string[] {
  return [...{ states: [], none: ["no macro"], all: ["all macro"] }[macro], ...(conditional ? [] : ["unconditional"])];
}
