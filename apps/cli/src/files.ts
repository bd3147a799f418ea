import { readFile } from "node:fs/promises";
import { InputError } from "@eigenprice/core";

/** Whether the operating system refused a file operation: the user's to put right, and no fault of ours. */
export function isFileError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

export async function readTextFile(path: string): Promise<string> {
  try {
    return new TextDecoder().decode(await readFile(path));
  } catch (error) {
    throw new InputError(
      "unreadable-file",
      `Cannot read ${path} (${(error as Error).message}).`,
      "Give the path of an existing file.",
    );
  }
}
