import { calendarOf, InputError, isInputError } from "@eigenprice/core";
import type { PanelOptions, ReadingOptions } from "../read-options.js";
import { listed, textOf, ungrouped, wholeText, type Cell } from "./cells.js";
import { dateReadings } from "./date-spellings.js";
import { resolveDates, unreadableDate } from "./dates.js";
import { isWrittenDate, type Head } from "./header.js";
import { findName, isNamed, namesDates, placeOfName, rankAs, type Role } from "./names.js";
import { isNumber, isText } from "./numbers.js";
import { splitDate, type DateKey } from "./split-date.js";

type Cells = readonly Cell[];

export type Layout = {
  readonly date?: DateKey;
  /** `named` if the header or the user says that it is one; otherwise it counts only where dates repeat. `text` is for an id of several columns. */
  readonly id?: { readonly column: number; readonly named: boolean; readonly text?: (cells: Cells) => string };
  /** In undated rows, a column that must count up by one. */
  readonly counter?: number;
  /** The dates of series laid side by side, which must agree with `date` in every row. */
  readonly twins?: readonly number[];
  readonly values: readonly number[];
};

const singleColumn = (column: number): DateKey => ({ columns: [column], text: (cells) => textOf(cells[column]) });

const mostly = ({ body }: Head, column: number, test: (cell: Cell) => boolean): boolean =>
  body.filter((cells) => test(cells[column] ?? "")).length > body.length / 2;

const isWhole = (cell: Cell): boolean => /^\d+$/.test(wholeText(cell));
const isCompactDate = (cell: Cell): boolean => /^(?:1[89]|20)\d\d(?:0[1-9]|1[0-2])(?:[0-3]\d)?$/.test(wholeText(cell));
const countsUp = ({ body }: Head, column: number): boolean =>
  body.every((cells, row) => isWhole(cells[column]) && +cells[column] === +body[0][column] + row);

/** The sample's different dates in a column, or null where they cannot be told. */
function sampledDates({ body }: Head, column: number, options: ReadingOptions): string[] | null {
  // Whose count of days it is can be told only from the whole column.
  const texts = [...new Set(body.map((cells) => textOf(cells[column])))];
  try {
    return resolveDates(
      { source: "", name: "", texts, lines: [] },
      { ...options, dateOrigin: options.dateOrigin ?? "excel" },
    );
  } catch (error) {
    if (isInputError(error)) return null;
    throw error;
  }
}

export function differentDates(source: string, names: readonly string[]): InputError {
  const message = `${source} has different dates in ${listed(names)}.`;
  return new InputError("several-date-columns", message, "Choose one with `date`.");
}

/** The other columns of dates under the same name, which pandas, R or this reader may have numbered. */
function twinsOf(head: Head, { columns: [date, ...parts] }: DateKey): number[] {
  const stem = (name = ""): string => name.replace(/[ ._(]*\d+\)?$/, "").toLowerCase();
  const isTwin = (column: number): boolean =>
    stem(head.names[column]) === stem(head.names[date]) &&
    mostly(head, column, namesDates(stem(head.names[date])) ? (cell) => !!dateReadings(textOf(cell)) : isWrittenDate);
  // Neighbours, such as date1 and date2, are two dates of one row.
  return parts.length > 0 ? [] : [...head.names.keys()].filter((i) => Math.abs(i - date) > 1 && isTwin(i));
}

function findDate(head: Head, options: ReadingOptions, source: string): DateKey | undefined {
  const { names } = head;
  if (options.date !== undefined) return singleColumn(placeOfName(names, options.date, source));
  const columns = [...Array(head.alignment.width).keys()];
  const readable = (column: number): boolean => mostly(head, column, (cell) => !!dateReadings(textOf(cell)));
  const named = (...roles: Role[]): number[] => columns.filter((i) => isNamed(names[i] ?? "", ...roles) && readable(i));
  const written = columns.filter((column) => mostly(head, column, isWrittenDate));
  const full = named("date", "quarter", "month", "day");
  const split = splitDate(head);
  if (full.length === 0 && split) return split;

  const candidates = full.length > 0 ? full : written.length > 0 ? written : named("year");
  const spelt = candidates.map((column) => sampledDates(head, column, options));
  const plain = candidates.find((column) => rankAs("date", names[column] ?? "") === 0);
  if (plain === undefined && spelt.some((dates) => String(dates) !== String(spelt[0]))) {
    throw differentDates(
      source,
      candidates.map((column) => names[column] ?? ""),
    );
  }
  if (candidates.length > 0) return singleColumn(plain ?? candidates[0]);
  return unnamedDates(
    head,
    columns
      .filter((column) => mostly(head, column, isNumber))
      .slice(0, 2)
      .find(readable),
    options,
  );
}

/** Leading numbers under another name are dates if they are written like 195201, or keep a calendar. */
function unnamedDates(head: Head, column: number | undefined, options: ReadingOptions): DateKey | undefined {
  if (column === undefined || head.alignment.width < 2 || isNamed(head.names[column] ?? "", "id", "rowNumber"))
    return undefined;

  if (mostly(head, column, isCompactDate)) return singleColumn(column);
  const dates = sampledDates(head, column, options);
  if (!dates) return undefined;
  // An index that starts late counts up by one, as years do.
  const isYear = (cells: Cells): boolean => +cells[column] >= 1700 && +cells[column] <= 2100;
  if (!head.names[column] && !options.dateOrigin && countsUp(head, column) && !head.body.every(isYear))
    return undefined;
  const sorted = dates.toSorted();
  const inOrder = [String(sorted), String(sorted.toReversed())].includes(String(dates));
  return !head.names[column] || (inOrder && calendarOf(sorted).periodsPerYear) ? singleColumn(column) : undefined;
}

function findId(head: Head, date: DateKey, others: number[]): Layout["id"] {
  const { names, body } = head;
  const distinct = (text: (cells: Cells) => string): number => new Set(body.map(text)).size;
  const datesRepeat = distinct(date.text) <= body.length / 1.5;
  // B and C are marks for missing values, but also tickers.
  const holdsWords = (column: number): boolean =>
    mostly(head, column, (cell) => (isText(cell) && /\p{L}/u.test(textOf(cell))) || /^[bc]$/i.test(textOf(cell)));
  const isId = (column: number): boolean => datesRepeat && isNamed(names[column], "id");
  const labels = others.filter(
    (column) =>
      holdsWords(column) ||
      mostly(head, column, (cell) => isWhole(isId(column) ? ungrouped(textOf(cell)) : cell) || isText(cell)),
  );
  const byName = (role: Role): number[] =>
    labels.filter((i) => isNamed(names[i], role)).sort((a, b) => rankAs(role, names[a]) - rankAs(role, names[b]));
  const named = [...byName("id"), ...byName("looseId").filter((column) => datesRepeat || holdsWords(column))];
  const tellsRowsApart = (column: number): boolean =>
    distinct((cells) => `${date.text(cells)} ${cells[column]}`) === body.length;
  const numbered = datesRepeat
    ? labels.filter((column) => column <= date.columns.length + 1 && tellsRowsApart(column))
    : [];
  const words = labels.filter(holdsWords);
  const column = named[0] ?? words.find(tellsRowsApart) ?? numbered[0] ?? words[0];
  return column === undefined ? undefined : { column, named: named.length > 0 };
}

/** It is no one column, so none is set aside for it. */
function keyedId({ names }: Head, { keys = [] }: PanelOptions): Layout["id"] {
  const found = keys.map((key) => [key, findName(names, key)] as const).filter(([, column]) => column >= 0);
  const text = (cells: Cells): string =>
    JSON.stringify(Object.fromEntries(found.map(([key, column]) => [key, textOf(cells[column])])));
  return found.length > 0 ? { column: -1, named: true, text } : undefined;
}

function undatedLayout(head: Head, source: string, line: number): Layout {
  const { names, body } = head;
  const columns = [...names.keys()];
  const counts = names.length > 1 && countsUp(head, 0) && body.length > 1;
  const isCounter =
    counts || (names.length > 1 && isNamed(names[0], "rowNumber") && mostly(head, 0, isWhole) && +body[0][0] <= 1);
  if (isCounter && (+body[0][0] <= 1 || !names[0] || isNamed(names[0], "rowNumber", "date"))) {
    const named = columns.find((column) => column > 0 && isNamed(names[column], "date"));
    if (named === undefined) return { counter: 0, values: columns.slice(1) };
  }
  // Dates in an unknown form must not pass for data, or be ignored: the rows might run backwards or have gaps.
  const isData = (column: number): boolean => /^data$/i.test(names[column]) && mostly(head, column, isNumber);
  const suspect = columns.find(
    (column) => (namesDates(names[column]) && !isData(column)) || (column === 0 && mostly(head, 0, isText)),
  );
  if (suspect !== undefined) throw unreadableDate(source, line, textOf(body[0][suspect]), names[suspect]);
  return { values: columns };
}

/** Decides what each column is for. `line` is that of the first row of data. */
export function layoutOf(head: Head, options: PanelOptions, source: string, line: number): Layout {
  const { names } = head;
  const date = findDate(head, options, source);
  if (!date) return undatedLayout(head, source, line);
  const repeatsDate = (column: number): boolean =>
    mostly(head, column, isWrittenDate) ||
    (isNamed(names[column], "year", "quarter", "month", "day") && mostly(head, column, isWhole)) ||
    (isNamed(names[column], "date") && mostly(head, column, isCompactDate));
  const numbersRows = (column: number): boolean =>
    /^(?:Unnamed: 0|__index_level_0__)$/.test(names[column]) ||
    (column < date.columns[0] &&
      (names[column] === ""
        ? mostly(head, column, isWhole)
        : isNamed(names[column], "rowNumber") && countsUp(head, column)));
  const twins = twinsOf(head, date);
  // Of series side by side, a chosen column of dates has those up to the next.
  const block = (column: number): number => [date.columns[0], ...twins].filter((start) => start <= column).length || 1;
  const belongs = (column: number): boolean =>
    !twins.includes(column) && (options.date === undefined || block(column) === block(date.columns[0]));
  const others = [...names.keys()].filter(
    (i) => !date.columns.includes(i) && belongs(i) && !repeatsDate(i) && !numbersRows(i),
  );
  const id =
    options.id === undefined
      ? (keyedId(head, options) ?? findId(head, date, others))
      : { column: placeOfName(names, options.id, source), named: true };
  // In SDMX files, such as the ECB's, every other column describes the series.
  const observed = others.filter((column) => /^obs_value$/i.test(names[column]));
  return {
    date,
    id,
    twins: options.date === undefined ? twins : [],
    values: observed.length > 0 ? observed : others.filter((column) => !(id?.named && column === id.column)),
  };
}
