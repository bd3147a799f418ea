import { z } from "zod";
import { InputError } from "./errors.js";

/** Validates options, turning the first problem into one error that names the option. */
export function parseOptions<S extends z.ZodType>(owner: string, schema: S, options: unknown): z.output<S> {
  const parsed = schema.safeParse(options, { reportInput: true });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  // A misspelt option also shows up as a missing one; the misspelling is the cause.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue.code === "unrecognized_keys") {
    const known = schema instanceof z.ZodObject && issue.path.length === 0 ? Object.keys(schema.shape) : [];
    throw new InputError(
      "unknown-option",
      `${owner} has no option "${[...issue.path, issue.keys[0]].join(".")}".`,
      known.length > 0 ? `Its options are ${known.join(", ")}.` : "Remove it or correct its spelling.",
    );
  }
  const subject = issue.path.length > 0 ? `Option "${issue.path.join(".")}" of ${owner}` : `The options of ${owner}`;
  if (issue.code === "invalid_type" && issue.input === undefined && issue.path.length > 0)
    throw new InputError("invalid-option", `${subject} is missing.`, "Give it a value: it has no default.");
  const received = ["string", "number", "boolean"].includes(typeof issue.input) ? ` (got ${String(issue.input)})` : "";
  throw new InputError("invalid-option", `${subject} cannot be used${received}.`, `${issue.message}.`);
}
