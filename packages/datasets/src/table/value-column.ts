import { InputError } from "@eigenprice/core";
import { ENCODING_REMEDY, quoted, textOf, UNREADABLE, type Cell } from "./cells.js";
import { isMissingNumber, isMissingText, otherMark, plainNumber, spellingOf, type Mark } from "./numbers.js";

export type Floats = Float32Array | Float64Array;
export type Precision = Float32ArrayConstructor | Float64ArrayConstructor;

type CellText = { readonly row: number; readonly text: string };
type Fault = CellText & { readonly code: string; readonly complaint: string; readonly remedy: string };

// Several are kept, since the first may lie outside the dates read; not all, since a column of text has one in every
// row.
const FAULTS_KEPT = 1000;
// More different words than this are labels, not marks such as "Not listed" and "Suspended".
const MOST_MARKS = 3;
const LARGEST_FLOAT32 = 3.4e38;

/** A flat copy. A slice would keep the whole block of the file that it came from in memory. */
export const detached = (text: string): string => structuredClone(text);

/** One column's numbers, read a cell at a time. It learns its decimal mark from the cells. */
export class ValueColumn {
  /** The decimal mark, once a cell has proved it. */
  mark: Mark | undefined;
  /** Whether the numbers carry a percent sign. */
  percent: boolean | undefined;
  /** The first cell whose mark is still in doubt. */
  firstAmbiguous: (CellText & { readonly mark: Mark }) | undefined;
  /** Whether a whole number in the hundreds suggests that 1,234 is in the thousands. */
  reachesHundreds = false;
  numbers = 0;
  /** The codes and words that were read as missing values. */
  readonly missingMarks = new Set<string>();
  private words = 0;
  private readonly differentWords = new Set<string>();
  /** Whether a number has had decimals or a minus sign, as measurements do and codes do not. */
  private measures = false;
  private readonly faults: Fault[] = [];
  private readonly doubtfulRows = { ".": [] as number[], ",": [] as number[] };
  /** The first `length` are set. The rest are untouched, and so take no memory. */
  private values: Floats;
  private length = 0;

  constructor(
    readonly name: string,
    private readonly precision: Precision,
    mark?: Mark,
    private readonly declaredMissing: readonly string[] = [],
  ) {
    this.mark = mark;
    this.values = new precision(0);
  }

  /** Whether this is a column of labels or notes, not of numbers with mistakes. */
  get holdsText(): boolean {
    return this.words > this.numbers && !(this.measures && this.differentWords.size <= MOST_MARKS);
  }

  add(row: number, cell: Cell): void {
    if (this.declaredMissing.length > 0 && this.isDeclaredMissing(cell)) return this.markMissing(textOf(cell));
    if (typeof cell === "number") {
      if (
        this.percent === false ||
        Number.isNaN(cell) ||
        isMissingNumber(cell) ||
        this.fitsUnit(row, cell, cell, false)
      )
        this.store(row, cell);
      return;
    }
    if (cell === "") return;
    if (this.mark && this.percent === false) {
      const value = plainNumber(cell, this.mark);
      if (!Number.isNaN(value)) return this.store(row, value);
    }
    this.addSpelt(row, cell.trim());
  }

  private isDeclaredMissing(cell: Cell): boolean {
    const text = textOf(cell).toLowerCase();
    return text !== "" && this.declaredMissing.some((mark) => mark.toLowerCase() === text || +mark === +text);
  }

  private markMissing(text: string): void {
    if (!this.missingMarks.has(text)) this.missingMarks.add(detached(text));
  }

  private addSpelt(row: number, text: string): void {
    // SAS, and so CRSP, writes its codes for missing values as lone capitals. With no number beside them they are labels.
    if (/^[AD-Z]$/.test(text)) {
      this.words++;
      return this.markMissing(text);
    }
    if (isMissingText(text)) return /^(?:|na|nan)$/i.test(text) ? undefined : this.markMissing(text);
    const spelling = spellingOf(text);
    if (!spelling && text.includes(UNREADABLE) && !/\p{L}/u.test(text))
      return this.fault(row, text, "wrong-encoding", "holds a sign in another encoding", ENCODING_REMEDY);
    if (!spelling) {
      // Quote sites abbreviate volumes as 1.2M, which must not keep the prices beside them from being read.
      if (/^[\d.,]+[KMB]$/.test(text) || !/\d[.,]\d|^[-+]?\d+ ?\D{0,8}$/.test(text)) this.words++;
      if (this.differentWords.size <= MOST_MARKS) this.differentWords.add(text);
      const remedy =
        "If it marks a missing value, name it in `missing`. Otherwise write a plain number such as 1234.5, or choose other columns.";
      return this.fault(row, text, "not-a-number", "is not a number", remedy);
    }
    const { value, percent, decimal, doubtful } = spelling;
    if (isMissingNumber(value) && !doubtful) return this.store(row, value);
    if (!this.fitsUnit(row, text, value, percent)) return;
    if (decimal && !this.mark) this.settle(decimal);
    if (decimal && decimal !== this.mark) {
      const complaint = `does not fit a decimal ${this.mark === "." ? "point" : "comma"}`;
      return this.fault(
        row,
        text,
        "mixed-marks",
        complaint,
        "Use one decimal mark in the whole column, and check `decimal`.",
      );
    }
    if (doubtful && !this.mark) {
      this.firstAmbiguous ??= { row, text: detached(text), mark: doubtful };
      this.doubtfulRows[doubtful].push(row);
    }
    this.reachesHundreds ||= !doubtful && Math.abs(value) >= 100;
    this.store(row, doubtful && this.mark === otherMark(doubtful) ? Math.round(value * 1000) : value);
  }

  /** A workbook stores 5.2% as 0.052, so a stored number counts as one without a sign. */
  private fitsUnit(row: number, cell: Cell, value: number, percent: boolean): boolean {
    if (value === 0 || percent === (this.percent ??= percent)) return true;
    const complaint = `${percent ? "has" : "lacks"} a percent sign, unlike the rows above`;
    this.fault(
      row,
      String(cell),
      "mixed-percent",
      complaint,
      "Write the whole column in one unit, with or without signs.",
    );
    return false;
  }

  private store(row: number, value: number): void {
    if (Number.isNaN(value)) return;
    if (isMissingNumber(value)) return this.markMissing(String(Number(value.toPrecision(7))));
    if (Math.abs(value) > (this.precision === Float32Array ? LARGEST_FLOAT32 : Number.MAX_VALUE)) {
      return this.fault(row, String(value), "not-a-number", "is too large", "Leave the cell empty if it is missing.");
    }
    if (row >= this.values.length) {
      const longer = new this.precision(Math.max(64, 2 * row));
      longer.set(this.values.subarray(0, this.length));
      this.values = longer;
    }
    while (this.length < row) this.values[this.length++] = NaN;
    this.values[this.length++] = value;
    this.numbers++;
    this.measures ||= value < 0 || !Number.isInteger(value);
  }

  private fault(row: number, text: string, code: string, complaint: string, remedy: string): void {
    if (this.faults.length < FAULTS_KEPT) this.faults.push({ row, text: detached(text), code, complaint, remedy });
  }

  private at(row: number): number {
    return row < this.length ? this.values[row] : NaN;
  }

  agrees(row: number, other: number): boolean {
    return Object.is(this.at(row), this.at(other));
  }

  /** Fixes the decimal mark, and corrects the cells in which the other mark turns out to group thousands. */
  settle(mark: Mark): void {
    for (const row of this.doubtfulRows[otherMark(mark)]) {
      const value = Math.round(this.at(row) * 1000);
      this.values[row] = isMissingNumber(value) ? NaN : value;
    }
    this.mark = mark;
    this.firstAmbiguous = undefined;
    this.doubtfulRows["."] = [];
    this.doubtfulRows[","] = [];
  }

  /** The first bad cell among the rows that are read. */
  firstFault(isRead: (row: number) => boolean, lines: readonly number[], source: string): InputError | undefined {
    const fault = this.faults.find(({ row }) => isRead(row)) ?? this.faults[FAULTS_KEPT - 1];
    return fault && this.errorOf(fault, lines, source);
  }

  /** Every bad cell by its row, unless there were too many to keep. */
  allFaults(lines: readonly number[], source: string): [row: number, error: InputError][] | undefined {
    if (this.faults.length >= FAULTS_KEPT) return undefined;
    return this.faults.map((fault) => [fault.row, this.errorOf(fault, lines, source)]);
  }

  private errorOf(fault: Fault, lines: readonly number[], source: string): InputError {
    const message = `Row ${lines[fault.row]} of ${source} has ${quoted(fault.text)} in column ${quoted(this.name)}, which ${fault.complaint}.`;
    return new InputError(fault.code, message, fault.remedy);
  }

  /** The given rows' values, in shared memory where there is any. The column gives up its own copy. */
  drain(rows: Int32Array): Floats {
    const values = sharedFloats(this.precision, rows.length);
    for (let place = 0; place < rows.length; place++) values[place] = this.at(rows[place]);
    this.values = new this.precision(0);
    this.length = 0;
    return values;
  }
}

/** Panels are float32 and go to threads uncopied; series are small and stay in ordinary memory. */
export function sharedFloats(precision: Precision, length: number): Floats {
  if (precision === Float64Array || typeof SharedArrayBuffer === "undefined") return new precision(length);
  return new Float32Array(new SharedArrayBuffer(4 * length));
}
