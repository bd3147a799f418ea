import { dataNote, InputError, type Diagnostic, type Panel } from "@eigenprice/core";
import { checkPossibleReturns, type PanelReturns } from "@eigenprice/core/internal";
import { columnOf, findName, isNone, nameIn } from "./data.js";
import { blanked } from "./missing-codes.js";

// CRSP's codes for a delisting return that it could not find.
const CRSP_CODES = [-55, -66, -88, -99];

/** CRSP's columns about a delisting, which are known only once it has happened. */
export function isDelistingName(name: string): boolean {
  return /^(dl(retx?|stcd|prc|amt|pdt)|delret)$/i.test(name);
}

/** The column of delisting returns that the option chooses. */
export function delistingColumn(panel: Panel, option: string | undefined): string | undefined {
  if (option === undefined) return findName(panel.names, "DLRET");
  return isNone(option) ? undefined : nameIn(panel.names, option, "the delisting returns");
}

type Reading = { readonly percent: boolean; readonly codes: readonly number[]; readonly acceptsUnit: boolean };

/** The delisting returns as decimals. They are taken to be in the unit of the returns beside them. */
export function delistingReturns(panel: Panel, name: string, { percent, codes, acceptsUnit }: Reading): Float32Array {
  const returns = blanked(columnOf(panel, name, "the delisting returns"), [...codes, ...CRSP_CODES]);
  checkPossibleReturns({ ...panel, returns }, !percent);
  if (!percent) return returns;
  const sizes = returns.filter((value) => Math.abs(value) > 0).map(Math.abs);
  if (acceptsUnit || sizes.length === 0 || sizes.some((size) => size > 1)) return returns.map((value) => value / 100);
  throw new InputError(
    "unit-changes",
    `The returns are in percent, but no delisting return in "${name}" is over 1 in size, as if those were decimals.`,
    'Write both in one unit. If they are, add "unit-changes" to `accept`.',
  );
}

/** Each return compounded with its row's delisting return, or replaced by it where there is no other. */
export function withDelisting(returns: Float32Array, delisting: Float32Array): Float32Array {
  return returns.map((value, row) => {
    const last = delisting[row];
    // Where the two are equal, the file has already put the one in place of the other.
    if (Number.isNaN(last) || last === value) return value;
    return Number.isNaN(value) ? last : (1 + value) * (1 + last) - 1;
  });
}

/** How many delisting returns were used, and how many assets leave before the last date without one. */
export function delistingNotes(panel: PanelReturns, name?: string, delisting?: Float32Array): Diagnostic[] {
  const { ids, idOfRow, offsets, returns } = panel;
  const lastRows = new Int32Array(ids.length).fill(-1);
  returns.forEach((value, row) => Number.isNaN(value) || (lastRows[idOfRow[row]] = row));
  const lastKnown = lastRows.reduce((a, b) => Math.max(a, b), -1);
  const lastDateStarts = offsets.findLast((start) => start <= lastKnown) ?? 0;
  const without = lastRows.filter((row) => row >= 0 && row < lastDateStarts && Number.isNaN(delisting?.[row] ?? NaN));
  const used = delisting?.filter(Number.isFinite).length ?? 0;
  const sentences = [
    name !== undefined &&
      `${used} delisting ${used === 1 ? "return" : "returns"} in "${name}" ${used === 1 ? "was" : "were"} compounded with the month's return.`,
    without.length > 0 &&
      `${without.length} of ${ids.length} assets ${without.length === 1 ? "leaves" : "leave"} without a delisting return, such as "${ids[idOfRow[without[0]]]}". Any loss on leaving is missed: what is still held earns the risk-free rate.`,
  ].filter(Boolean);
  const remedy = "Name a column of delisting returns in `delisting`, unless the returns already include them.";
  return sentences.length > 0 ? [dataNote("delisting", sentences.join(" "), without.length > 0 ? remedy : "")] : [];
}
