import { InputError } from "@eigenprice/core";
import { createSpace } from "@eigenprice/mcmc";
import { passesRealityCheck, realityCheck } from "../assessment/reality-check.js";
import type { Job } from "./job.js";
import type { Optimum } from "./polish.js";

export const byValue = (a: Optimum, b: Optimum): number => (a.value < b.value ? -1 : Number(a.value > b.value));

// A search ranks the same optima again and again.
const verdicts = new WeakMap<Optimum, boolean>();

/** The `count` lowest optima; under the anchored criterion, those that pass the reality check come first. */
export async function choose<T extends Optimum>(job: Job, optima: readonly T[], count = 1): Promise<T[]> {
  const { model, fixed } = job.problem;
  const sorted = optima.filter(({ value }) => value < Infinity).sort(byValue);
  if (sorted.length === 0) {
    const held = Object.entries(fixed).map(([name, value]) => `${name} = ${value}`);
    throw new InputError(
      "no-admissible-parameters",
      `The data pull ${model.name} far outside the range of its parameters${held.length > 0 ? `, given ${held.join(" and ")}` : ""}.`,
      held.length > 0
        ? "Check the fixed values and their units."
        : "Check that the columns hold what the model describes, or choose another model.",
    );
  }
  if (job.settings.criterion === "scores" || sorted.length === 1) return sorted.slice(0, count);
  const { structure, valuesAt } = createSpace(job.problem, job.evidence.sample);
  const passing: T[] = [];
  for (const optimum of sorted) {
    if (passing.length === count) break;
    if (!verdicts.has(optimum))
      verdicts.set(optimum, passesRealityCheck(await realityCheck(job, structure, valuesAt(optimum.point))));
    if (verdicts.get(optimum)) passing.push(optimum);
  }
  return [...passing, ...sorted.filter((optimum) => !passing.includes(optimum))].slice(0, count);
}
