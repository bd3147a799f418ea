import { readingOptions } from "@eigenprice/datasets";
import { PORTFOLIOS, type PanelSource } from "@eigenprice/jobs";
import { z } from "zod";
import type { Method } from "./method.js";

export const discountFactors: Method = {
  id: "sdf",
  title: "Stochastic discount factor",
  needs: "A panel of asset returns",
  estimators: ["sdf"],
  inputs: z.object({}),
  aboutData: ["timing", "returns", "unit", "riskFree", "size", "characteristics", "ranks"],
  others: {
    macro: { label: "Macro series", hint: "One column a series, by date.", bundled: "us-macro", canNarrow: true },
    factors: {
      label: "Factor returns",
      hint: "For the tangency model, the classical tests and each model's alpha.",
      canNarrow: true,
    },
  },
  known: ({ name }) => (name === PORTFOLIOS ? { options: { riskFree: "RF" } } : {}),
  start: () => ({ models: [{ use: "gan" }] }),
  advice: ({ names, isLong }, { factors }) => ({
    // A wide table holds only returns, so it has no timing to state.
    shown: ["unit", "riskFree", "preset", ...(isLong ? ["timing", "returns"] : [])],
    columns: {
      riskFree: [...new Set(["none", ...names, ...(factors?.series ?? [])])],
      ...(isLong && { returns: names, size: names, characteristics: names }),
    },
  }),
  async prepare({ file, reading, others: { macro, factors }, inputs, estimator }) {
    const chosen = inputs as Record<string, string[] | undefined>;
    const riskFree = estimator.options?.riskFree as string | undefined;
    const data: PanelSource = {
      kind: "panel",
      file,
      // Returns stated to be in percent are divided by 100 later, so their signs are only dropped.
      ...(estimator.options?.unit === "percent" && { percentAs: "percent" }),
      ...readingOptions(reading),
      macro: macro === undefined ? undefined : { file: macro, columns: chosen.macro },
      factors: factors === undefined ? undefined : { file: factors, columns: chosen.factors, riskFree },
    };
    return { data, estimator };
  },
};
