import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { SetupError } from "../errors.js";
import type { Plugin } from "../registry.js";

/** The `plugin` export of the module at a URL, with the `build` of that file. */
export async function importPlugin(url: string): Promise<Plugin> {
  const { plugin } = (await import(url).catch((error: unknown) => {
    throw new SetupError(
      "unloadable-plugin",
      `The plugin ${url} cannot be loaded (${String(error)}).`,
      "Build it, and install what it depends on.",
    );
  })) as { plugin?: Plugin };
  if (!plugin)
    throw new SetupError("not-a-plugin", `${url} has no export named "plugin".`, "List only modules that export one.");
  if (!url.startsWith("file:")) return plugin;
  const code = await readFile(new URL(url));
  return { ...plugin, build: createHash("sha256").update(code).digest("hex").slice(0, 12) };
}
