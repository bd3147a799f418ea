import { InputError, type Diagnostic } from "@eigenprice/core";
import { checkSize } from "../limits.js";
import type { PanelOptions } from "../read-options.js";
import { alignedCells } from "./alignment.js";
import { quoted, textOf, wholeText, type Cell, type Row } from "./cells.js";
import { numericDate, withoutTime, writtenDate } from "./date-spellings.js";
import { unreadableDate } from "./dates.js";
import { holdsOnlyText, type Head } from "./header.js";
import { differentDates, layoutOf, type Layout } from "./layout.js";
import { findName } from "./names.js";
import { isNumber, isText } from "./numbers.js";
import { detached, ValueColumn, type Precision } from "./value-column.js";

/** A column of labels, such as dates or ids: each different text once, and every row's place among them. */
class Labels {
  readonly texts: string[] = [];
  readonly lines: number[] = [];
  readonly ofRow: number[] = [];
  private readonly places = new Map<string, number>();

  constructor(private readonly source: string) {}

  has(text: string): boolean {
    return this.places.has(text);
  }

  add(text: string, line: number): void {
    let place = this.places.get(text);
    if (place === undefined) {
      place = this.texts.push(detached(text)) - 1;
      checkSize(this.source, place, "different dates or ids");
      this.places.set(this.texts[place], place);
      this.lines.push(line);
    }
    this.ofRow.push(place);
  }
}

/** Written dates are of one kind. Numbers differ by length, as 192607 does from the 1927 of an annual table. */
function kindOfDate(text: string): string | undefined {
  if (writtenDate(text)) return "written";
  if (numericDate(text)?.unix) return "unix";
  return numericDate(text) && `${Math.max(5, wholeText(text).split(/[.,]/)[0].length)} digits`;
}

/** Gathers one table's rows of data in the file's order. */
export class Collector {
  readonly layout: Layout;
  readonly dates: Labels;
  readonly ids: Labels;
  readonly lines: number[] = [];
  /** The columns that are read, with their places in a row. */
  readonly columns: readonly ValueColumn[];
  private readonly places: readonly number[];
  private readonly dateKind: string | undefined;
  /** The lines of rows that held numbers but were passed over, such as totals. */
  readonly skipped: number[] = [];
  /** How the table was reshaped before its rows came here. */
  readonly notes: Diagnostic[] = [];
  private readonly shortRows: Row[] = [];
  private readonly numeric: readonly boolean[];

  constructor(
    readonly source: string,
    readonly head: Head,
    firstLine: number,
    options: PanelOptions,
    precision: Precision,
  ) {
    this.layout = layoutOf(head, options, source, firstLine);
    [this.dates, this.ids] = [new Labels(source), new Labels(source)];
    const { date, values } = this.layout;
    this.numeric = head.names.map((_, column) => head.body.some((cells) => isNumber(cells[column])));
    this.dateKind = date && head.body.map((cells) => kindOfDate(date.text(cells))).find(Boolean);
    // Names that the header lacks may yet be those of a long table's series.
    const wanted = options.columns?.map((name) => findName(head.names, name));
    this.places = wanted?.every((place) => values.includes(place)) ? [...new Set(wanted)] : values;
    const mark = options.decimal && (options.decimal === "point" ? "." : ",");
    this.columns = this.places.map((place) => new ValueColumn(head.names[place], precision, mark, options.missing));
  }

  cellsOf(row: Row): readonly Cell[] {
    return alignedCells(row, this.head.alignment) ?? row.cells;
  }

  dateText(row: Row): string {
    return this.layout.date?.text(this.cellsOf(row)) ?? "";
  }

  /** Whether a row is one of this table's rows of data. */
  accepts(row: Row): boolean {
    if (!this.layout.date) return row.cells.some((cell) => textOf(cell) !== "") && !holdsOnlyText(row);
    const text = this.dateText(row);
    if (this.dates.has(text)) return true;
    return this.dateKind !== undefined && kindOfDate(text) === this.dateKind && !this.isProse(row);
  }

  /** Space-aligned text splits a note into cells, some of which may be numbers or dates. */
  isProse({ cells, spans }: Row): boolean {
    const words = (row: readonly Cell[]): number => row.filter(isText).length;
    return spans !== undefined && words(cells) > words(this.head.body[0]) + 1 && words(cells) > cells.length / 2;
  }

  misdated(row: Row): InputError {
    const [column] = this.layout.date?.columns ?? [0];
    return unreadableDate(this.source, row.line, this.dateText(row), this.head.names[column]);
  }

  private ragged({ line, cells }: Row): InputError {
    return new InputError(
      "ragged-row",
      `Row ${line} of ${this.source} has ${cells.length} cells, but the header in row ${this.head.header.line} has ${this.head.names.length}.`,
      "Give every row one cell a column. Quote numbers that hold a comma, and mark missing values with NA.",
    );
  }

  private lacksNumbers({ length }: readonly Cell[]): boolean {
    return this.layout.values.some((column) => column >= length && this.numeric[column]);
  }

  /** Some programs drop every row's empty last cells. A lone short row has lost a cell, and no one can say which. */
  checkShortRows(): void {
    if (this.shortRows.length === 1) throw this.ragged(this.shortRows[0]);
  }

  add(row: Row): void {
    const cells = alignedCells(row, this.head.alignment);
    const width = this.head.names.length;
    if (!cells || (cells.length > width && (row.spans || cells.slice(width).some(isNumber)))) throw this.ragged(row);
    if (cells.length < width && this.shortRows.length < 2 && this.lacksNumbers(cells)) this.shortRows.push(row);
    const { date, id, counter, twins = [] } = this.layout;
    const place = this.lines.push(row.line) - 1;
    if (date) this.dates.add(date.text(cells), row.line);
    for (const twin of twins) {
      if (!date || ["", date.text(cells)].includes(textOf(cells[twin]))) continue;
      if (withoutTime(date.text(cells)) === withoutTime(textOf(cells[twin]))) continue;
      throw differentDates(
        `Row ${row.line} of ${this.source}`,
        [date.columns[0], twin].map((i) => this.head.names[i]),
      );
    }
    if (id) this.ids.add(id.text?.(cells) ?? textOf(cells[id.column]), row.line);
    if (counter !== undefined && +cells[counter] !== +this.head.body[0][counter] + place) {
      const message = `Row ${row.line} of ${this.source} is numbered ${quoted(cells[counter])}, out of sequence.`;
      throw new InputError("gap", message, "Add the missing rows, or give the rows dates.");
    }
    for (let i = 0; i < this.places.length; i++) this.columns[i].add(place, cells[this.places[i]] ?? "");
  }
}
