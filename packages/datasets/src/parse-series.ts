import { calendarOf, InputError, type Series } from "@eigenprice/core";
import { checkReadOptions, type ReadOptions } from "./read-options.js";
import { hasDateShape, isNumber, quoted } from "./cells.js";
import { chooseColumns } from "./columns.js";
import { parseCsv, type Row, type TextTable } from "./csv.js";
import { describeRange, rowsInRange } from "./date-range.js";
import { timelineOf } from "./dates.js";

function checkHeader({ names, source }: TextTable): void {
  if (!names.some(hasDateShape) && !names.every((name) => name === "" || isNumber(name))) return;
  throw new InputError(
    "no-header",
    `The first row of ${source} holds data rather than column names: ${quoted(names.join(","))}.`,
    "Add a header row, such as date,value.",
  );
}

function numberAt({ source, names }: TextTable, { line, cells }: Row, column: number): number {
  const cell = cells[column];
  if (cell === "") return NaN;
  if (isNumber(cell)) return Number(cell);
  throw new InputError(
    "not-a-number",
    `Row ${line} of ${source} has ${quoted(cell)} in column ${quoted(names[column])}, which is not a number.`,
    "Write a plain number such as 1234.5, leave the cell empty if it is missing, or choose other columns.",
  );
}

/**
 * Reads comma-separated text: a header, an optional column of ISO dates, and columns of numbers. A month stands for
 * its first day. Rows at either end where a chosen column is empty are dropped; empty cells between them are NaN.
 * `source` names the text in errors.
 */
export function parseSeries(text: string, options: ReadOptions = {}, source = "the text"): Series {
  const { columns: wanted, ...range } = checkReadOptions(options);
  const table = parseCsv(text, source);
  checkHeader(table);
  const timeline = timelineOf(table);
  const available = table.names.filter((_, column) => column !== timeline.keyColumn);
  const names = chooseColumns(available, wanted, source);
  const rows = rowsInRange(timeline, range, source);
  const columns = names.map((name) => {
    const column = table.names.findIndex((other, i) => other === name && i !== timeline.keyColumn);
    return Float64Array.from(rows, (row) => numberAt(table, row, column));
  });

  const isComplete = (_: Row, row: number): boolean => columns.every((values) => !Number.isNaN(values[row]));
  const [start, end] =
    options.trim === false ? [0, rows.length] : [rows.findIndex(isComplete), rows.findLastIndex(isComplete) + 1];
  if (start < 0) {
    const empty = names.find((_, column) => columns[column].every(Number.isNaN));
    const lacking = empty === undefined ? "every chosen column" : `column ${quoted(empty)}`;
    throw new InputError(
      "no-values",
      `No row of ${source}${describeRange(range)} has a value in ${lacking}.`,
      "Choose other columns or another date range.",
    );
  }
  const dates = timeline.dated ? rows.slice(start, end).map(({ date = "" }) => date) : null;
  // Not through createSeries, whose record of columns would reorder names such as "12" and "3".
  const periodsPerYear = dates && calendarOf(dates).periodsPerYear;
  return { dates, periodsPerYear, names, columns: columns.map((values) => values.slice(start, end)) };
}
