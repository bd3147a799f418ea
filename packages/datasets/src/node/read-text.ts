import { readFile, stat } from "node:fs/promises";
import { InputError } from "@eigenprice/core";
import { bundledSets } from "../bundled.js";

const LARGEST_MEGABYTES = 50;

function refuseUnreadable(path: string, error: NodeJS.ErrnoException): never {
  if (error.code === "ENOENT" || error.code === "ENOTDIR") {
    const remedy = `Check the path, or name a bundled data set: ${bundledSets.map(({ name }) => name).join(", ")}.`;
    throw new InputError("no-such-file", `There is no file "${path}".`, remedy);
  }
  throw new InputError(
    "unreadable-file",
    `"${path}" cannot be read (${error.code}).`,
    "Check its path and permissions.",
  );
}

/** A UTF-8 file's text. */
export async function readText(path: string): Promise<string> {
  const status = await stat(path).catch((error) => refuseUnreadable(path, error));
  if (!status.isFile()) {
    const kind = status.isDirectory() ? "a folder" : "a pipe or device";
    throw new InputError("not-a-file", `"${path}" is ${kind}, not a file.`, "Give the path of a CSV file.");
  }
  if (status.size > LARGEST_MEGABYTES * 1e6) {
    throw new InputError(
      "file-too-large",
      `"${path}" is ${Math.ceil(status.size / 1e6)} MB; a series is read from at most ${LARGEST_MEGABYTES} MB.`,
      "Save only the columns and dates that you need.",
    );
  }
  const bytes = await readFile(path).catch((error) => refuseUnreadable(path, error));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError("not-utf-8", `"${path}" is not UTF-8 text.`, 'Save it as "CSV UTF-8".');
  }
}
