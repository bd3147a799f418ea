import { createRegistry, type Definition, type Plain } from "@eigenprice/core";
import { plugin as builtIn } from "@eigenprice/jobs";
import { added } from "./added-plugins.js";

export type Options = { readonly [name: string]: Plain | undefined };

/** Without the options that were cleared, so that they cannot overwrite defaults. */
export const whereSet = (options: Options = {}): Options =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));

/** A component's spec while it is being edited. */
export type Recipe = { readonly use: string; readonly options?: Options };

export const plugins = [builtIn, ...added];
export const registry = createRegistry(plugins);

/** Tells builds with plugins apart, since a plugin may be edited under one version. This file's name holds a digest. */
export const build = added.length > 0 ? import.meta.url : "";

export function definitionOf(use: string): Definition | undefined {
  return registry.definitions.find((definition) => definition.use === use);
}
