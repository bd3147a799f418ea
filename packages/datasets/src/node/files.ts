import { open, stat } from "node:fs/promises";
import { InputError } from "@eigenprice/core";
import { bundledSets } from "../bundled.js";
import { seekableInput, type Input } from "../formats/input.js";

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

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() === true;
}

/** Keeps a file open while `use` reads it. */
export async function withFile<T>(path: string, use: (input: Input) => Promise<T>, source = `"${path}"`): Promise<T> {
  const status = await stat(path).catch((error) => refuseUnreadable(path, error));
  if (!status.isFile()) {
    const kind = status.isDirectory() ? "a folder" : "a pipe or device";
    throw new InputError(
      "not-a-file",
      `"${path}" is ${kind}, not a file.`,
      "Give the path of a file that holds a table.",
    );
  }
  const handle = await open(path).catch((error) => refuseUnreadable(path, error));
  async function read(start: number, end: number): Promise<Uint8Array> {
    const { buffer, bytesRead } = await handle
      .read(new Uint8Array(end - start), 0, end - start, start)
      .catch((error) => refuseUnreadable(path, error));
    return buffer.subarray(0, bytesRead);
  }
  try {
    return await use(seekableInput(source, { size: status.size, read }));
  } finally {
    await handle.close();
  }
}
