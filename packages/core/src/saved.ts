import { z } from "zod";
import type { Fit, SavedFit } from "./contracts/estimator.js";
import { InputError } from "./errors.js";
import { isRecord } from "./plain.js";
import { createRegistry, type Plugin } from "./registry.js";
import { deserialise, serialise } from "./serialise.js";

const list = z.array(z.looseObject({}));
const savedFit = z.object({
  format: z.literal(1),
  spec: z.object({ use: z.string(), version: z.int() }),
  report: z.object({
    name: z.string(),
    answer: z
      .object({ status: z.enum(["pass", "caution", "fail"]), text: z.string(), tables: list.optional() })
      .optional(),
    statistics: z.looseObject({}),
    labels: z.looseObject({}),
    terms: list,
    diagnostics: list,
    tables: list,
    figures: list,
  }),
});

/** A fit as JSON text, for `loadFit`. */
export function saveFit({ saved }: Fit): string {
  return serialise(saved);
}

/** Reads what `saveFit` wrote. Its report can be shown without any plugin. `source` names the text in errors. */
export function parseSavedFit(text: string, source = "The text"): SavedFit {
  const refusal = (why: string): InputError =>
    new InputError(
      "not-a-saved-fit",
      `${source} is not a saved fit: ${why}.`,
      "Give a .fit.json file as it was written.",
    );
  let value: unknown;
  try {
    value = deserialise(text);
  } catch {
    throw refusal("it is not complete JSON");
  }
  if (isRecord(value) && typeof value.format === "number" && value.format > 1) {
    throw new InputError(
      "newer-format",
      `${source} has format ${value.format}, and this release reads format 1.`,
      "Upgrade eigenprice to open it.",
    );
  }
  const problem = savedFit.safeParse(value).error?.issues[0];
  if (problem) throw refusal(`it lacks a valid "${problem.path.join(".") || "format"}"`);
  return value as SavedFit;
}

/** Restores a saved fit with its methods, using the plugins that define its components. */
export function loadFit<F extends Fit>(text: string, plugins: readonly Plugin[]): F {
  return createRegistry(plugins).restore(parseSavedFit(text));
}
