import { InputError, parseOptions } from "@eigenprice/core";
import { readingOptions } from "@eigenprice/datasets";
import { MODELS, YIELD_TYPES, yieldModels, yieldSource } from "@eigenprice/jobs";
import { z } from "zod";
import { supplied } from "../forms/parts.js";
import { registry, type Options, type Recipe } from "../registry.js";
import type { Method } from "./method.js";

/** Years are missing, or text, until they have been typed properly. */
export type Maturity = { readonly column: string; readonly years?: number | string };

// Past this many the default model is the same.
const SEVERAL = [0.5, 3, 10];

const inputs = z.object({
  unit: z.enum(["percent", "decimal"]).optional().describe("Needed unless the yields can only be in percent"),
  yieldType: z.enum(YIELD_TYPES).optional().describe("How they are quoted. Default: zero, continuously compounded"),
  periodsPerYear: z.int().min(1).max(366).optional().describe("For a file without dates"),
});

export const maturitiesIn = (given: Options): Maturity[] => (given.maturities ?? []) as Maturity[];

function checkedMaturities(given: Options): Map<string, number> {
  const pairs = maturitiesIn(given).map(({ column, years }): [string, number] => {
    if (typeof years === "number") return [column, years];
    const message = years === undefined ? `"${column}" has no maturity.` : `"${years}" is not a number.`;
    throw new InputError("no-maturities", message, "Give maturities in years, with 0.5 for six months.");
  });
  if (pairs.length > 0) return new Map(pairs);
  const remedy = "Tick each column and give its years, with 0.5 for six months.";
  throw new InputError("no-maturities", "Say which columns to fit, and their maturities.", remedy);
}

/** The command line's model of this name, for as many yields as are ticked. */
function usualModel(use: string, given: Options): Recipe | undefined {
  const model = MODELS.filter((name) => name === use);
  const maturities = SEVERAL.slice(0, Math.max(1, maturitiesIn(given).length));
  // `prepare` puts in the real maturities and unit.
  return model.length > 0
    ? (yieldModels(registry, { model }, { maturities, unit: "percent" })[0].spec as Recipe)
    : undefined;
}

export const yields: Method = {
  id: "yields",
  title: "Pricing kernel",
  needs: "One or more bond yields",
  estimators: ["emm"],
  inputs,
  hasMaturities: true,
  known({ maturities = {} }) {
    const all = Object.entries(maturities).map(([column, years]) => ({ column, years }));
    return { inputs: { maturities: all.length <= SEVERAL.length ? all : [] } };
  },
  start: (_, given) => ({ model: usualModel("kernel", given) }),
  startPart: usualModel,
  advice: () => ({ hidden: ["maturities", "unit", "forScores", "warmStart"], shown: ["unit", "yieldType"] }),
  async prepare({ file, reading, inputs: given, estimator }, files) {
    const options = { ...parseOptions("the yields", inputs, given), maturities: checkedMaturities(given) };
    const { source, maturities, unit } = await yieldSource(
      file,
      { ...readingOptions(reading), ...options, forEmm: true },
      files,
    );
    return { data: source, estimator: supplied(estimator, { maturities, unit }) };
  },
};
