import { defineComponent } from "@eigenprice/core";
import { z } from "zod";

/** A model whose weights are `weightsOf(panel)`, whatever it is fitted to. `members` are more such functions. */
export function standIn(label, weightsOf, members = [], traits = {}) {
  const definition = { use: label, version: 1, kind: "estimator", role: "sdf", description: "A stand-in" };
  return defineComponent(
    { ...definition, release: { name: "test", version: "0" }, payload: z.null(), options: z.strictObject({}) },
    () => ({
      label,
      ...traits,
      estimate: async () => ({ report: { name: label }, payload: null }),
      restore: (saved) => ({
        saved,
        report: saved.report,
        scaled: false,
        weights: async (panel) => weightsOf(panel),
        loadings: async (panel) => weightsOf(panel),
        async *memberWeights(panel) {
          for (const member of members) yield member(panel);
        },
      }),
    }),
  )();
}

export const evenly = ({ returns }) => returns.map(() => 1);
export const byCharacteristic =
  (k) =>
  ({ returns, names, characteristics }) =>
    returns.map((_, row) => characteristics[row * names.length + k]);
