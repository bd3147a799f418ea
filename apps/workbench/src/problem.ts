import { isInputError } from "@eigenprice/core";

/** An error as data, which survives storage and the trip from a worker. */
export type Problem = {
  readonly name: "Problem";
  readonly message: string;
  readonly remedy: string;
  /** Whether the input was refused, so that trying it again would not help. */
  readonly refused: boolean;
};

export function problemOf(error: unknown): Problem {
  const { name } = Object(error) as { name?: string };
  if (name === "Problem") return error as Problem;
  if (isInputError(error)) return { name: "Problem", message: error.message, remedy: error.remedy, refused: true };
  if (name === "QuotaExceededError") {
    const remedy = "Delete some fits or free some disk space, or use the command line.";
    return { name: "Problem", message: "The browser has no room left for this site's data.", remedy, refused: false };
  }
  console.error(error);
  const message = "eigenprice failed, through no fault of your input.";
  return { name: "Problem", message, remedy: `Please report this: ${String(error)}`, refused: false };
}
