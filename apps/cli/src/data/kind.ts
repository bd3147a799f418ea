import { resolve } from "node:path";
import type { Plain } from "@eigenprice/core";
import { bundledSets, type BundledSet } from "@eigenprice/datasets";
import type { z } from "zod";

/** What the `data` part of every config has. `kind` says which reader the rest is for; the default is "series". */
export type Source = { readonly kind?: string; readonly file: string; readonly from?: string; readonly to?: string };

/** One way to turn files into an estimator's data. */
export interface DataKind<S extends Source = Source> {
  readonly schema: z.ZodType<S>;
  read(source: S): Promise<Plain>;
  /** The same source with every file's path made absolute, by `absolutePath`. */
  anchor(source: S, folder: string): S;
}

export function bundledSet(name: string): BundledSet | undefined {
  return bundledSets.find((set) => set.name === name);
}

export function absolutePath(file: string, folder: string): string {
  return bundledSet(file) ? file : resolve(folder, file);
}
