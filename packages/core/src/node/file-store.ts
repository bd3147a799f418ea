import { mkdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Store } from "../contracts/estimator.js";
import { writeWhole } from "./write-whole.js";

/** Keeps checkpoints as files in a folder, which is made when the first one is written. */
export function fileStore(folder: string): Store {
  const pathOf = (name: string): string => join(folder, `${name}.json`);
  return {
    get: (name) =>
      readFile(pathOf(name), "utf8").catch((error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT") return undefined;
        throw error;
      }),
    async put(name, text, options = { flush: false }) {
      await mkdir(folder, { recursive: true });
      await writeWhole(pathOf(name), text, options);
    },
    delete: (name) => rm(pathOf(name), { force: true }),
  };
}
