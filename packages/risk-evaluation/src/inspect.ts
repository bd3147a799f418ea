import { InputError, type Diagnostic, type Series, type TailForecaster } from "@eigenprice/core";
import { distinctNotes, inspectReturns, type ReturnsUse } from "@eigenprice/core/internal";
import { selectColumns } from "./columns.js";
import { dataForEach } from "./models.js";
import { inspectAssets } from "./portfolio/inspect.js";
import type { Weights } from "./portfolio/valuation.js";
import { areReturns } from "./wording.js";

type Use = { readonly purpose: ReturnsUse["purpose"]; readonly horizon?: number; readonly weights?: Weights };

/** A horizon adds up the response, which means nothing for a series such as a price or a temperature. */
export function checkSummable({ names, columns }: Series, horizon: number): void {
  if (horizon === 1 || areReturns(columns[0])) return;
  throw new InputError(
    "not-returns",
    `"${names[0]}" is never negative, so it is no return, and its sum over ${horizon} periods is no gain or loss.`,
    "Leave out `horizon`, or give prices with `prices: true`.",
  );
}

/** Checks the columns that any of the models uses, and adds what each model says of them itself. */
export function inspectFor(models: readonly TailForecaster[], data: Series, use: Use): Diagnostic[] {
  const { purpose, horizon = 1, weights } = use;
  if (weights) return inspectAssets(data, weights, purpose);
  const each = dataForEach(models, data);
  const used = selectColumns(data, [...new Set(each.flatMap(({ names }) => names))]);
  const shared = inspectReturns(used, { purpose, allowLevels: models.some(({ allowsLevels }) => allowsLevels) });
  checkSummable(used, horizon);
  const isNew = ({ code }: Diagnostic): boolean => !shared.some((note) => note.code === code);
  return distinctNotes([...shared, ...models.flatMap((model, i) => model.inspect?.(each[i]) ?? []).filter(isNew)]);
}
