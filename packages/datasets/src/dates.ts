import { InputError, isIsoDate } from "@eigenprice/core";
import { hasDateShape, isNumber, quoted } from "./cells.js";
import { isBlank, type Row, type TextTable } from "./csv.js";

export type DatedRow = Row & { readonly date?: string };

/** Rows from oldest to newest. `keyColumn` holds the dates or row numbers, if any column does. */
export type Timeline = { readonly keyColumn?: number; readonly dated: boolean; readonly rows: readonly DatedRow[] };

const DATE_NAME = /^(?:dates?|observation_date|yyyymm(?:dd)?|day|month|quarter|year)$/i;
const INDEX_NAME = /^(?:|index|obs|period|t|time)$/i;
const COMPACT_DATE = /^(?:1[89]|20)\d\d(?:0[1-9]|1[0-2])(?:[0-3]\d)?$/;

function unreadableDate({ source, names }: TextTable, row: Row, column: number): InputError {
  return new InputError(
    "invalid-date",
    `Row ${row.line} of ${source} has ${quoted(row.cells[column])} in column ${quoted(names[column])}, where a date is expected.`,
    "Write dates as YYYY-MM-DD or YYYY-MM. Undated rows may be numbered 1, 2, 3 or have only columns of numbers.",
  );
}

function datedRows(table: TextTable, filled: readonly Row[], column: number): DatedRow[] {
  const rows = filled.map((row) => {
    const cell = row.cells[column];
    const date = cell.length === 7 ? `${cell}-01` : cell;
    if (!isIsoDate(date)) throw unreadableDate(table, row, column);
    return { ...row, date };
  });
  rows.sort((a, b) => (a.date < b.date ? -1 : Number(a.date > b.date)));
  const repeat = rows.findIndex((row, i) => i > 0 && row.date === rows[i - 1].date);
  if (repeat < 0) return rows;
  throw new InputError(
    "duplicate-date",
    `Rows ${rows[repeat - 1].line} and ${rows[repeat].line} of ${table.source} both have the date ${rows[repeat].date}.`,
    "Give each date once.",
  );
}

function undatedTimeline(table: TextTable, filled: readonly Row[]): Timeline {
  const { names, rows } = table;
  if (names.length === 1 && !DATE_NAME.test(names[0])) return { dated: false, rows };
  const firsts = filled.map(({ cells }) => cells[0]);
  const start = Number(firsts[0]);
  const skip = firsts.findIndex((cell, i) => !/^\d+$/.test(cell) || Number(cell) !== start + i);
  if (skip < 0 && (start <= 1 || INDEX_NAME.test(names[0]))) return { keyColumn: 0, dated: false, rows: filled };

  // Dates in another form must not pass for data, or be ignored: the rows might run backwards or have gaps.
  const named = names.findIndex((name) => DATE_NAME.test(name));
  if (named >= 0) throw unreadableDate(table, filled[0], named);
  if (INDEX_NAME.test(names[0])) throw unreadableDate(table, filled[skip], 0);
  if (!firsts.some(isNumber) || firsts.every((cell) => COMPACT_DATE.test(cell))) {
    throw unreadableDate(table, filled[0], 0);
  }
  return { dated: false, rows };
}

/** Finds the column of dates or row numbers, and puts the rows in order. */
export function timelineOf(table: TextTable): Timeline {
  const filled = table.rows.filter((row) => !isBlank(row));
  const sample = filled.slice(0, 10);
  const [keyColumn, other] = [...table.names.keys()].filter((i) => sample.some(({ cells }) => hasDateShape(cells[i])));
  if (keyColumn === undefined) return undatedTimeline(table, filled);
  if (other !== undefined) {
    throw new InputError(
      "several-date-columns",
      `${table.source} has dates in both ${quoted(table.names[keyColumn])} and ${quoted(table.names[other])}.`,
      "Keep one column of dates.",
    );
  }
  return { keyColumn, dated: true, rows: datedRows(table, filled, keyColumn) };
}
