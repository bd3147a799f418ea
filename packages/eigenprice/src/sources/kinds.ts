import { InputError } from "@eigenprice/core";
import { assetsKind } from "./assets.js";
import type { SourceKind } from "./files.js";
import { panelKind } from "./panel.js";
import { portfolioKind } from "./portfolio.js";
import { returnsKind } from "./returns.js";
import { seriesKind } from "./series.js";

export const SOURCE_KINDS = new Map(
  Object.entries({
    series: seriesKind,
    returns: returnsKind,
    assets: assetsKind,
    portfolio: portfolioKind,
    panel: panelKind,
  }) as [string, SourceKind][],
);

/** What validates and reads a config's `data`. The kind defaults to `series`. */
export function kindOf({ kind = "series" }: { kind?: string }): SourceKind {
  const found = SOURCE_KINDS.get(kind);
  if (found) return found;
  throw new InputError(
    "unknown-data-kind",
    `There is no kind of data "${kind}".`,
    `Choose from ${[...SOURCE_KINDS.keys()].join(", ")}.`,
  );
}
