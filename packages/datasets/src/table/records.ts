import { dataNote, InputError, type Diagnostic } from "@eigenprice/core";
import type { PanelOptions } from "../read-options.js";
import { ENCODING_REMEDY, quoted, textOf, ungrouped, UNREADABLE, wholeText } from "./cells.js";
import type { Collector } from "./collector.js";
import { clockOf } from "./date-spellings.js";
import { placesInRange, resolveDates } from "./dates.js";
import { findName, isNamed } from "./names.js";
import { briefly, columnsLeftOut, rowsLeftOut } from "./notes.js";
import { blankCrspCodes, settlePercent } from "./returns-columns.js";
import { marketDays, type MarketDays } from "./time-zones.js";
import type { Floats, ValueColumn } from "./value-column.js";

/** A table as read: rows by date and then id, in a panel's ragged form. */
export type Records = {
  /** Names the table in messages. */
  readonly source: string;
  readonly dates: readonly string[] | null;
  readonly offsets: Int32Array;
  /** Null where the table has no column of ids. */
  readonly ids: readonly string[] | null;
  readonly idOfRow: Int32Array;
  readonly names: readonly string[];
  readonly columns: readonly Floats[];
  /** By column name, what to throw if that column is used. */
  readonly faults: ReadonlyMap<string, InputError>;
  /** What `skipBadCells` has passed over. */
  readonly skipped: readonly SkippedFault[];
  /** FRED-MD's codes by column name, if the table has a row of them. */
  readonly codes: Readonly<Record<string, number>> | null;
  /** What a reader should know of how the file was read. */
  readonly notes: readonly Diagnostic[];
};

/** Why a column could not be read in full. In a long table, `id` is the one series that it concerns, if there is one. */
export type SkippedFault = { readonly column: string; readonly id?: string; readonly error: InputError };

/** Each different label in ascending order, and the place there of each of the given ones. */
function ranked(labels: readonly string[]): { sorted: string[]; places: number[] } {
  const sorted = [...new Set(labels)].sort();
  const place = new Map(sorted.map((label, i) => [label, i]));
  return { sorted, places: labels.map((label) => place.get(label) ?? 0) };
}

/** A stable counting sort of `rows` by a key below `keys`. */
function sortedBy(rows: Int32Array, keyOf: (row: number) => number, keys: number): [Int32Array, Int32Array] {
  const offsets = new Int32Array(keys + 1);
  for (const row of rows) offsets[keyOf(row) + 1]++;
  for (let key = 0; key < keys; key++) offsets[key + 1] += offsets[key];
  const next = offsets.slice();
  const sorted = new Int32Array(rows.length);
  for (const row of rows) sorted[next[keyOf(row)]++] = row;
  return [sorted, offsets];
}

export function datesOfTable({ source, head, layout, dates }: Collector, options: PanelOptions): MarketDays | null {
  if (!layout.date) return null;
  const column = { source, name: head.names[layout.date.columns[0]], texts: dates.texts, lines: dates.lines };
  return marketDays(column, resolveDates(column, options), options.timeZone);
}

/** Decides 1,234 and 1.234 in the columns that hold nothing more telling, or says that it cannot. */
function settleMarks(table: Collector, delimiter: string | undefined): Map<string, InputError> {
  const proved = new Set(table.columns.flatMap(({ mark, holdsText }) => (mark && !holdsText ? [mark] : [])));
  // Most countries that write 31.01.1952 group thousands with a point, so there 1.234 is not usual.
  const isDotted = /^\d\d?\. ?\d\d?\./.test(table.dates.texts[0] ?? "");
  const usual = delimiter === ";" || isDotted ? "," : ".";
  const errors = new Map<string, InputError>();
  for (const column of table.columns) {
    if (!column.firstAmbiguous) continue;
    const { row, text, mark } = column.firstAmbiguous;
    if (proved.size === 1) column.settle([...proved][0]);
    else if (proved.size === 0 && mark === usual && !column.reachesHundreds) column.settle(mark);
    else if (mark === "." && delimiter === "," && !proved.has(",")) column.settle(mark);
    else {
      const message = `Row ${table.lines[row]} of ${table.source} has ${quoted(text)} in column ${quoted(column.name)}, which could be ${text.replace(",", ".")} or ${text.replace(mark, "")}.`;
      errors.set(
        column.name,
        new InputError("ambiguous-number", message, 'Give `decimal: "point"` or `decimal: "comma"`.'),
      );
    }
  }
  return errors;
}

function codesOf(table: Collector): Record<string, number> | null {
  const row = table.head.below.find(({ cells }) => /^(?:transform|tcode)/i.test(textOf(cells[0])));
  if (!row) return null;
  return Object.fromEntries(table.head.names.slice(1).map((name, i) => [name, Number(textOf(row.cells[i + 1]))]));
}

function notesOnValues(columns: readonly ValueColumn[], { percentAs }: PanelOptions): Diagnostic[] {
  const percent = columns.filter((column) => column.percent && percentAs !== "decimal").map(({ name }) => name);
  const marked = columns.filter(({ missingMarks }) => missingMarks.size > 0);
  const marks = [...new Set(marked.flatMap(({ missingMarks }) => [...missingMarks]))];
  return [
    percent.length > 0 &&
      dataNote(
        "percent-signs",
        `Percent signs were dropped, so these stay in percent: ${briefly(percent)}.`,
        'Give `percentAs: "decimal"` to read 5.2% as 0.052.',
      ),
    marks.length > 0 &&
      dataNote(
        "missing-codes",
        `Read ${briefly(marks)} as missing in ${briefly(marked.map(({ name }) => name))}.`,
        "If one of these stands for a value, write that value in the file.",
      ),
  ].filter((note) => note !== false);
}

/** The columns that were neither read nor keys: other dates, row numbers and the like. */
function unreadNames({ head, layout }: Collector, hasIds: boolean): string[] {
  const { date, twins = [], id, counter, values } = layout;
  const used = new Set([...(date?.columns ?? []), ...twins, hasIds ? id?.column : -1, counter, ...values]);
  return head.names.filter((name, column) => name !== "" && !used.has(column));
}

function notesOnNames(names: readonly string[]): Diagnostic[] {
  const garbled = names.filter((name) => name.includes(UNREADABLE));
  if (garbled.length === 0) return [];
  const message = `Some letters in ${briefly(garbled)} are not UTF-8; the option \`encoding\` restores them.`;
  return [dataNote("garbled-names", message, ENCODING_REMEDY)];
}

function duplicateError({ source, lines, dates }: Collector, rows: number[], date: string, id?: string): InputError {
  const texts = rows.map((row) => dates.texts[dates.ofRow[row]]);
  const [one, other] = texts.map(clockOf);
  if (one && other && one.time !== other.time) {
    return new InputError(
      "intraday-rows",
      `The rows of ${source} are intraday: rows ${lines[rows[0]]} and ${lines[rows[1]]} are at ${quoted(texts[0])} and ${quoted(texts[1])}.`,
      "Keep one row a day, such as the last price. To take every row as one period, remove the column of times.",
    );
  }
  const both = `Rows ${lines[rows[0]]} and ${lines[rows[1]]} of ${source} both have`;
  if (id !== undefined) {
    return new InputError(
      "duplicate-row",
      `${both} ${quoted(id)} at ${date}.`,
      "Give each id one row a date, or name another column of ids with `id`.",
    );
  }
  const remedy = "Give each date once. If this is a long table, name its column of ids with `id`.";
  return new InputError("duplicate-date", `${both} the date ${date}.`, remedy);
}

// Half way between a wide table, with one row a date, and the smallest long one, with two.
const LONG_ROWS_A_DATE = 1.5;

/** The ids, if the table has any. A column that is not named as one counts only where the dates repeat. */
function idsOf(table: Collector, dateCount: number, options: PanelOptions): string[] | null {
  const { layout, ids, lines, source } = table;
  if (!layout.id || (!layout.id.named && lines.length < LONG_ROWS_A_DATE * dateCount)) return null;
  const texts = ids.texts.map((text) => wholeText(ungrouped(text.normalize("NFC").replace(/\p{Cc}+$/u, ""))));
  const empty = texts.indexOf("");
  if (empty >= 0 && lines.length === dateCount) return null;
  if (empty >= 0) {
    const message = `Row ${ids.lines[empty]} of ${source} has nothing in column ${quoted(table.head.names[layout.id.column])}.`;
    throw new InputError("no-id", message, "Give every row an id, or name another column of ids with `id`.");
  }
  const firstSpelling = new Map<string, string>();
  for (const [place, text] of (options.id === undefined ? texts : []).entries()) {
    const loose = text.normalize("NFKC").toLowerCase().replace(/\.$/, "");
    const other = firstSpelling.get(loose) ?? text;
    firstSpelling.set(loose, other);
    if (other === text) continue;
    throw new InputError(
      "similar-ids",
      `Row ${ids.lines[place]} of ${source} has the id ${quoted(text)}, and an earlier row has ${quoted(other)}.`,
      "Spell each id one way. If these do differ, name the column with `id`.",
    );
  }
  return texts;
}

/** Puts a table's rows in order, within the range of dates. The collector gives up its values. */
export function recordsOf(table: Collector, options: PanelOptions, delimiter?: string): Records {
  const { source, lines } = table;
  table.checkShortRows();
  const resolved = datesOfTable(table, options);
  const calendar = resolved && ranked(resolved.dates);
  const dateOf = (row: number): number => (calendar ? calendar.places[table.dates.ofRow[row]] : row);
  const dateCount = calendar?.sorted.length ?? lines.length;
  const [start, last] = placesInRange(calendar?.sorted ?? null, options, source);
  const end = Math.min(last, dateCount);
  const isRead = (row: number): boolean => dateOf(row) >= start && dateOf(row) < end;
  const inRange = Int32Array.from(lines, (_, row) => row).filter(isRead);

  const idTexts = idsOf(table, dateCount, options);
  const present = new Uint8Array(idTexts?.length ?? 0);
  if (idTexts) for (const row of inRange) present[table.ids.ofRow[row]] = 1;
  const kept = idTexts?.find((_, place) => present[place]) ?? "";
  const units = idTexts && ranked(idTexts.map((text, place) => (present[place] ? text : kept)));
  const idOf = (row: number): number => (units ? units.places[table.ids.ofRow[row]] : 0);
  const [byId] = sortedBy(inRange, idOf, units?.sorted.length ?? 1);
  const byDate = (some: Int32Array): [Int32Array, Int32Array] =>
    sortedBy(some, (row) => dateOf(row) - start, end - start);
  let [rows, offsets] = byDate(byId);
  const faults = settleMarks(table, delimiter);
  const copies = new Set<number>();
  for (let i = 1; calendar && i < rows.length; i++) {
    const before = rows[i - 1];
    const row = rows[i];
    if (dateOf(row) !== dateOf(before) || idOf(row) !== idOf(before)) continue;
    const isCopy =
      table.dates.ofRow[row] === table.dates.ofRow[before] &&
      table.columns.every((column) => column.agrees(row, before));
    if (!isCopy) throw duplicateError(table, [before, row], calendar.sorted[dateOf(row)], units?.sorted[idOf(row)]);
    copies.add(row);
  }
  if (copies.size > 0) [rows, offsets] = byDate(rows.filter((row) => !copies.has(row)));
  // Only now, since a time zone would not help intraday rows.
  if (resolved?.doubt) throw resolved.doubt;

  const isWanted = ({ name }: ValueColumn): boolean => findName(options.columns ?? [], name) >= 0;
  const idName = units && table.head.names[table.layout.id?.column ?? -1];
  // A long table's other ids, such as CUSIPs, are labels even where they are all digits.
  const isLabel = ({ name, holdsText }: ValueColumn): boolean => holdsText || (units !== null && isNamed(name, "id"));
  const isLeftOut = (column: ValueColumn): boolean =>
    (isLabel(column) && !isWanted(column)) || (column.name === "" && column.numbers === 0);
  const candidates = table.columns.filter(({ name }) => name !== idName);
  const columns = candidates.filter((column) => !isLeftOut(column));
  const ofIds: SkippedFault[] = [];
  for (const column of columns) {
    const cells = options.skipBadCells && units && column.allFaults(lines, source);
    for (const [row, error] of cells || [])
      if (isRead(row)) ofIds.push({ column: column.name, id: units?.sorted[idOf(row)], error });
    const fault = !cells && column.firstFault(isRead, lines, source);
    if (fault) faults.set(column.name, fault);
  }
  if (columns.length === 0) {
    const fault = candidates[0]?.firstFault(isRead, lines, source);
    throw fault ?? new InputError("no-columns", `${source} has no columns of values.`, "Add a column of numbers.");
  }
  const values = columns.map((column) => column.drain(rows));
  columns.forEach((column, i) => blankCrspCodes(column, values[i]));
  const labels = candidates.filter(isLeftOut).map(({ name }) => name);
  for (const [name, fault] of settlePercent(columns, values, units !== null, source, options)) faults.set(name, fault);
  return {
    source,
    dates: calendar?.sorted.slice(start, end) ?? null,
    offsets,
    ids: units?.sorted ?? null,
    idOfRow: rows.map(idOf),
    names: columns.map(({ name }) => name),
    columns: values,
    faults: options.skipBadCells ? new Map() : faults,
    skipped: options.skipBadCells ? [...Array.from(faults, ([column, error]) => ({ column, error })), ...ofIds] : [],
    codes: codesOf(table),
    notes: [
      ...table.notes,
      ...(resolved?.notes ?? []),
      ...columnsLeftOut("of text", labels.filter(Boolean)),
      ...columnsLeftOut(
        "that only date or describe the rows",
        options.columns ? [] : unreadNames(table, units !== null),
      ),
      ...rowsLeftOut(
        calendar ? "with no date" : "after the data",
        table.skipped.map((line) => `row ${line}`),
      ),
      ...rowsLeftOut(
        "given twice",
        Array.from(copies, (row) => `row ${lines[row]}`),
      ),
      ...notesOnValues(columns, options),
      ...notesOnNames([...columns.map(({ name }) => name), ...(units?.sorted ?? [])]),
    ],
  };
}
