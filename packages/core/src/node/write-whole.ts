import { randomUUID } from "node:crypto";
import { rename, rm, writeFile } from "node:fs/promises";

/** Writes all of a file or none of it, on a full disk too. `flush` waits until the content would outlive a power cut. */
export async function writeWhole(
  path: string,
  content: string | Uint8Array | Iterable<string>,
  { flush = true } = {},
): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await writeFile(partial, content, { flush });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw error;
  }
}
