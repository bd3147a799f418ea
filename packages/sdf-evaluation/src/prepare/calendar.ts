import { dataNote, InputError, type Diagnostic, type Panel } from "@eigenprice/core";
import { monthNumber } from "./months.js";

// Holidays and weekends move the last trading day of a month by less than this, in days.
const WIDEST_SPREAD = 10;

/** The given rows in their order, under new dates and offsets. */
export function pickRows(panel: Panel, rows: Int32Array, calendar: Pick<Panel, "dates" | "offsets">): Panel {
  const picked = (column: Float32Array): Float32Array => new Float32Array(rows.length).map((_, i) => column[rows[i]]);
  return { ...panel, ...calendar, idOfRow: rows.map((row) => panel.idOfRow[row]), columns: panel.columns.map(picked) };
}

/** The places at which each month's dates start, and then the number of dates. */
function monthStarts(dates: readonly string[]): number[] {
  const starts = [...dates.keys()].filter((t) => t === 0 || monthNumber(dates[t]) !== monthNumber(dates[t - 1]));
  return [...starts, dates.length];
}

/** Refuses an asset with two rows in a month, and unless `accepted`, one dated so early that it may mean the month before. */
function checkDays({ dates, offsets, ids, idOfRow }: Panel, starts: readonly number[], accepted: boolean): void {
  const seen = new Int32Array(ids.length).fill(-1);
  const lastRow = new Int32Array(ids.length);
  idOfRow.forEach((id, row) => (lastRow[id] = row));
  for (let month = 0; month + 1 < starts.length; month++) {
    const end = dates[starts[month + 1] - 1];
    let early: string | undefined;
    for (let t = starts[month]; t < starts[month + 1]; t++) {
      const isEarly = Number(end.slice(8)) - Number(dates[t].slice(8)) > WIDEST_SPREAD;
      for (let row = offsets[t]; row < offsets[t + 1]; row++) {
        const id = idOfRow[row];
        if (seen[id] >= starts[month] && seen[id] < t) {
          throw new InputError(
            "panel-frequency",
            `"${ids[id]}" has rows at ${dates[seen[id]]} and ${dates[t]}, in one month. An SDF needs monthly, quarterly or annual returns.`,
            "Give each asset one row a month, compounding its returns. To take daily portfolios as the factors themselves, give `portfolios`.",
          );
        }
        seen[id] = t;
        // An asset that leaves has its last row on its last day.
        if (isEarly && row !== lastRow[id]) early ??= `"${ids[id]}" has a row at ${dates[t]}`;
      }
    }
    if (!early || accepted) continue;
    throw new InputError(
      "different-days",
      `${early} and others have one at ${end}, so these may not be returns over the same month.`,
      'Date every return by the month in which it was earned. If they already are, add "different-days" to `accept`.',
    );
  }
}

/** The panel with one date a month, where its assets' months end on different days. */
export function oneDateAMonth(panel: Panel, accepted: boolean, notes: Diagnostic[]): Panel {
  const starts = monthStarts(panel.dates);
  if (starts.length > panel.dates.length) return panel;
  checkDays(panel, starts, accepted);
  const dates = starts.slice(1).map((end) => panel.dates[end - 1]);
  const offsets = Int32Array.from(starts, (t) => panel.offsets[t]);
  const rows = panel.idOfRow.map((_, row) => row);
  dates.forEach((_, t) =>
    rows.subarray(offsets[t], offsets[t + 1]).sort((a, b) => panel.idOfRow[a] - panel.idOfRow[b]),
  );
  const message = "The assets' months end on different days. All the rows of a month were given its latest date.";
  notes.push(dataNote("different-days", message, ""));
  return pickRows(panel, rows, { dates, offsets });
}
