import { isInputError } from "@eigenprice/core";

/** An error as data, which survives storage and the trip from a worker. */
export type Problem = {
  readonly name: "Problem";
  readonly message: string;
  readonly remedy: string;
};

export const SERVER_GONE: Problem = {
  name: "Problem",
  message: "The workbench's server does not answer, so part of the page could not be loaded.",
  remedy:
    "Restart the server with `eigenprice workbench`, on the same port, and try again. If it was upgraded meanwhile, reload the page. Stored fits and their progress are kept.",
};

// The words of the pool of threads, and of the browsers.
const NOT_LOADED = /script could not be loaded|dynamically imported module|importing a module script failed/i;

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
  if (NOT_LOADED.test(String(error))) return SERVER_GONE;
  console.error(error);
  const message = "eigenprice failed, through no fault of your input.";
  return { name: "Problem", message, remedy: `Please report this: ${String(error)}` };
}
