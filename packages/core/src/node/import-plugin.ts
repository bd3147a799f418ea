import { InputError } from "../errors.js";
import type { Plugin } from "../registry.js";

/** The `plugin` export of the module at a URL. */
export async function importPlugin(url: string): Promise<Plugin> {
  const { plugin } = (await import(url).catch((error: unknown) => {
    throw new InputError(
      "unloadable-plugin",
      `The plugin ${url} cannot be loaded (${String(error)}).`,
      "Build it, and install what it depends on.",
    );
  })) as { plugin?: Plugin };
  if (plugin) return plugin;
  throw new InputError("not-a-plugin", `${url} has no export named "plugin".`, "List only modules that export one.");
}
