import { InputError } from "@eigenprice/core";
import type { DataKind } from "./kind.js";
import * as panel from "./panel.js";
import * as returns from "./returns.js";
import * as series from "./series.js";

const KINDS = new Map(Object.entries({ ...series.kinds, ...returns.kinds, ...panel.kinds }) as [string, DataKind][]);

/** What validates and reads a config's `data`. The kind defaults to `series`. */
export function kindOf({ kind = "series" }: { kind?: string }): DataKind {
  const found = KINDS.get(kind);
  if (found) return found;
  throw new InputError(
    "unknown-data-kind",
    `There is no kind of data "${kind}".`,
    `Choose from ${[...KINDS.keys()].join(", ")}.`,
  );
}
