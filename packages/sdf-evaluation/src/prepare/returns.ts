import { dataNote, type Diagnostic, type Panel } from "@eigenprice/core";
import {
  checkGrossStretches,
  checkPanelLevels,
  checkPanelUnitChanges,
  checkPossibleReturns,
  medianSize,
  panelUnitNote,
  type PanelDoubt,
  type PanelReturns,
} from "@eigenprice/core/internal";
import { columnOf } from "./data.js";
import { delistingNotes, delistingReturns, withDelisting } from "./delisting.js";
import { blanked, MISSING_CODES } from "./missing-codes.js";
import type { Preprocessing } from "./preprocessing.js";

// The unit is judged on the months that any split trains on.
const UNIT_MONTHS = 12;

/** A panel's returns, checked and as decimals, with any delisting returns in them. */
export type DecimalReturns = PanelReturns & {
  readonly percent: boolean;
  /** The median size of an early return, as the file gave it. */
  readonly typical: number;
  readonly notes: readonly Diagnostic[];
};

export type ReturnsReading = {
  readonly accept: readonly PanelDoubt[];
  /** Whether the early returns, as written, are in percent. */
  readonly arePercent: (early: Float32Array) => boolean;
  /** Whether the unit was given, and not judged. */
  readonly stated: boolean;
};

/** Reads the returns of a fit's rows or of new ones, so that both meet the same checks. */
export function decimalReturns(
  panel: Panel,
  { returns: name, delisting, missingReturns = [], step }: Preprocessing,
  { accept, arePercent, stated }: ReturnsReading,
): DecimalReturns {
  const { dates, offsets, ids, idOfRow } = panel;
  const column = columnOf(panel, name, "the returns");
  const codes = [...MISSING_CODES, ...missingReturns];
  const written = { dates, offsets, ids, idOfRow, label: `"${name}"`, returns: blanked(column, codes) };
  if (!accept.includes("levels")) {
    checkPanelLevels(written);
    checkGrossStretches(written);
  }
  const acceptsUnit = accept.includes("unit-changes");
  const changes = checkPanelUnitChanges(written, acceptsUnit);
  const early = written.returns.subarray(0, offsets[UNIT_MONTHS]);
  const percent = arePercent(early);
  checkPossibleReturns(written, !percent && !stated);

  const own = percent ? written.returns.map((value) => value / 100) : written.returns;
  const last =
    delisting === undefined ? undefined : delistingReturns(panel, delisting, { percent, codes, acceptsUnit });
  const decimals = { ...written, returns: last ? withDelisting(own, last) : own };
  const coded = column.filter((value, row) => !Number.isNaN(value) && Number.isNaN(written.returns[row]));
  const values = [...new Set(coded)].map((value) => Number(value.toPrecision(7))).join(" or ");
  const message = `Returns of ${values} were taken as missing, in ${coded.length} of ${column.length} rows.`;
  return {
    ...decimals,
    percent,
    typical: medianSize(early),
    notes: [
      panelUnitNote(decimals, percent, 12 / step),
      ...changes,
      ...(coded.length > 0 ? [dataNote("missing-codes", message, "")] : []),
      ...delistingNotes(decimals, delisting, last),
    ],
  };
}
