import { isInputError } from "@eigenprice/core";

/** An error as data, which survives storage and the trip from a worker. */
export type Problem = {
  readonly name: "Problem";
  readonly message: string;
  readonly remedy: string;
};

export function problemOf(error: unknown): Problem {
  const { name } = Object(error) as { name?: string };
  if (name === "Problem") return error as Problem;
  if (isInputError(error)) return { name: "Problem", message: error.message, remedy: error.remedy };
  if (name === "QuotaExceededError") {
    const remedy = "Delete some fits or free some disk space, or use the command line.";
    return { name: "Problem", message: "The browser has no room left for this site's data.", remedy };
  }
  if (error instanceof Error && /out of memory|allocation failed/i.test(error.message)) {
    const remedy = "Use fewer threads, since each holds a copy of the data, or use the command line.";
    return { name: "Problem", message: "The browser has run out of memory.", remedy };
  }
  console.error(error);
  const message = "eigenprice failed, through no fault of your input.";
  return { name: "Problem", message, remedy: `Please report this: ${String(error)}` };
}
