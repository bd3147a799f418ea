import { calendarOf, InputError, isInputError } from "@eigenprice/core";
import type { ReadingOptions } from "../read-options.js";
import { listed, textOf, type Cell } from "./cells.js";
import { dateReadings, monthOf } from "./date-spellings.js";
import { resolveDates, unreadableDate } from "./dates.js";
import { isWrittenDate, type Head } from "./header.js";
import { isNamed, namesDates, placeOfName, rankAs, type Role } from "./names.js";
import { isNumber, isText } from "./numbers.js";

type Cells = readonly Cell[];

/** Where a row keeps its date: in one column, or in several that `text` joins. */
export type DateKey = { readonly columns: readonly number[]; readonly text: (cells: Cells) => string };

export type Layout = {
  readonly date?: DateKey;
  /** `named` if the header or the user says that it is one; otherwise it counts only where dates repeat. */
  readonly id?: { readonly column: number; readonly named: boolean };
  /** In undated rows, a column that must count up by one. */
  readonly counter?: number;
  readonly values: readonly number[];
};

const singleColumn = (column: number): DateKey => ({ columns: [column], text: (cells) => textOf(cells[column]) });

const mostly = ({ body }: Head, column: number, test: (cell: Cell) => boolean): boolean =>
  body.filter((cells) => test(cells[column] ?? "")).length > body.length / 2;

export const wholeText = (cell: Cell | undefined): string => textOf(cell).replace(/^(\d+)[.,]0+$/, "$1");
const isWhole = (cell: Cell): boolean => /^\d+$/.test(wholeText(cell));
const isCompactDate = (cell: Cell): boolean => /^(?:1[89]|20)\d\d(?:0[1-9]|1[0-2])(?:[0-3]\d)?$/.test(wholeText(cell));
const countsUp = ({ body }: Head, column: number): boolean =>
  body.every((cells, row) => isWhole(cells[column]) && +cells[column] === +body[0][column] + row);

function splitDate(head: Head): DateKey | undefined {
  const [year, quarter, month, day] = (["year", "quarter", "month", "day"] as Role[]).map((role) =>
    head.names.findIndex((name) => isNamed(name, role)),
  );
  if (year < 0 || (month < 0 && quarter < 0) || !mostly(head, year, isWhole)) return undefined;
  if (month < 0) {
    const text = (cells: Cells): string => `${wholeText(cells[year])}Q${wholeText(cells[quarter]).replace(/^q/i, "")}`;
    return { columns: [year, quarter], text };
  }
  const text = (cells: Cells): string => {
    const [y, m, d] = [wholeText(cells[year]), wholeText(cells[month]), day < 0 ? "1" : wholeText(cells[day])];
    const number = /^m?\d+$/i.test(m) ? m.replace(/m/i, "") : (monthOf(m) ?? m);
    // A two-digit year is unmistakable only beside a month's name.
    if (/^\d\d?$/.test(y))
      return `${d} ${new Date(2000, +number - 1).toDateString().slice(4, 7)} ${y.padStart(2, "0")}`;
    return y && `${y}-${number}-${d}`;
  };
  return { columns: [year, month, day, quarter].filter((column) => column >= 0), text };
}

/** The sample's different dates in a column, or null where they cannot be told. */
function sampledDates({ body }: Head, column: number, options: ReadingOptions): string[] | null {
  const texts = [...new Set(body.map((cells) => textOf(cells[column])))];
  try {
    return resolveDates({ source: "", name: "", texts, lines: [] }, options);
  } catch (error) {
    if (isInputError(error)) return null;
    throw error;
  }
}

function findDate(head: Head, options: ReadingOptions, source: string): DateKey | undefined {
  const { names } = head;
  if (options.date !== undefined) return singleColumn(placeOfName(names, options.date, source));
  const columns = [...Array(head.ruler.width).keys()];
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
    const message = `${source} has different dates in ${listed(candidates.map((column) => names[column] ?? ""))}.`;
    throw new InputError("several-date-columns", message, "Choose one with --date.");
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
  if (column === undefined || head.ruler.width < 2 || isNamed(head.names[column] ?? "", "id", "rowNumber"))
    return undefined;

  if (mostly(head, column, isCompactDate)) return singleColumn(column);
  const dates = sampledDates(head, column, options);
  if (!dates) return undefined;
  const sorted = dates.toSorted();
  const inOrder = [String(sorted), String(sorted.toReversed())].includes(String(dates));
  return !head.names[column] || (inOrder && calendarOf(sorted).periodsPerYear) ? singleColumn(column) : undefined;
}

function findId(head: Head, date: DateKey, others: number[]): Layout["id"] {
  const { names, body } = head;
  const distinct = (text: (cells: Cells) => string): number => new Set(body.map(text)).size;
  const datesRepeat = distinct(date.text) <= body.length / 1.5;
  const holdsWords = (column: number): boolean =>
    mostly(
      head,
      column,
      (cell) => !isNumber(cell) && /\p{L}/u.test(textOf(cell)) && !/^(?:n\/?a|nan|null)$/i.test(textOf(cell)),
    );
  const labels = others.filter(
    (column) => holdsWords(column) || mostly(head, column, (cell) => isWhole(cell) || isText(cell)),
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
export function layoutOf(head: Head, options: ReadingOptions, source: string, line: number): Layout {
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
  const others = [...names.keys()].filter((i) => !date.columns.includes(i) && !repeatsDate(i) && !numbersRows(i));
  const id =
    options.id === undefined
      ? findId(head, date, others)
      : { column: placeOfName(names, options.id, source), named: true };
  // In SDMX files, such as the ECB's, every other column describes the series.
  const observed = others.filter((column) => /^obs_value$/i.test(names[column]));
  const keepsId = (column: number): boolean => column === id?.column && (id.named || !mostly(head, column, isText));
  return { date, id, values: observed.length > 0 ? observed : others.filter((column) => !keepsId(column)) };
}
