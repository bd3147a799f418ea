import type { Panel, Plain, Series } from "@eigenprice/core";
import type { PanelOptions, Reader } from "@eigenprice/datasets";
import type { z } from "zod";

/** What the `data` part of every config has. `kind` says which reader the rest is for; the default is "series". */
export type Source = { readonly kind?: string; readonly file: string; readonly from?: string; readonly to?: string };

/** Where a job's files come from: a disk, or a page's uploads. */
export interface Files extends Reader {
  /** Reads a folder in the authors' layout. Undefined for anything but a folder. */
  readFolder?(
    name: string,
    options: PanelOptions,
  ): Promise<{ panel: Panel; macro: Series | null; trainTo: string; validateTo: string } | undefined>;
  /** Tells the user something that does not stop the job. */
  note(message: string): void;
}

/** One way to turn files into an estimator's data. */
export interface DataKind<S extends Source = Source> {
  readonly schema: z.ZodType<S>;
  read(source: S, files: Files): Promise<Plain>;
  /** The same source with every file's name passed through `place`, which may make it an absolute path. */
  anchor(source: S, place: (file: string) => string): S;
}
