import type { Term, Values } from "@eigenprice/core";
import type { Space } from "./space.js";
import type { DrawSummary } from "./summary.js";

/** A report's terms: the parameters and derived quantities at the estimate, with the draws' intervals. */
export function termsOf(
  { structure }: Space,
  quantities: Values,
  { summaries }: { summaries: readonly Pick<DrawSummary, "name" | "lower" | "upper" | "sd">[] },
): Term[] {
  const parameters = structure.parameters.map(({ name }) => name);
  return [...new Set([...parameters, ...Object.keys(quantities)])].map((name) => {
    const summary = summaries.find((each) => each.name === name);
    const group = !parameters.includes(name) ? "derived" : summary ? "parameters" : "fixed";
    const { lower = NaN, upper = NaN, sd = NaN } = summary ?? {};
    return { name, group, estimate: quantities[name], lower, upper, standardError: sd };
  });
}
