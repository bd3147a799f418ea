import { InputError } from "@eigenprice/core";
import { initParser } from "udsv";

/** `line` counts from 1 with the header, as editors and spreadsheets do. */
export type Row = { readonly line: number; readonly cells: readonly string[] };

/** A table whose cells are still text. Every row has one cell for each name; `source` names it in errors. */
export type TextTable = { readonly source: string; readonly names: readonly string[]; readonly rows: readonly Row[] };

const CELL = String.raw`(?: *"[^"]*(?:""[^"]*)*" *|[^",]*)`;
const WELL_QUOTED = new RegExp(`^${CELL}(?:,${CELL})*$`);

export function isBlank({ cells }: Row): boolean {
  return cells.every((cell) => cell === "");
}

function splitRows(text: string, source: string): Row[] {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
  const misquoted = lines.findIndex((line) => line.includes('"') && !WELL_QUOTED.test(line));
  if (misquoted >= 0) {
    throw new InputError(
      "stray-quote",
      `Row ${misquoted + 1} of ${source} has a quotation mark that does not enclose a whole cell.`,
      "Separate cells with commas, and close each quoted cell on the line where it starts.",
    );
  }
  // Given a column count, udsv fills a short row from the next line. With none, and a comma closing every cell,
  // each row comes back at its true length.
  const parser = initParser({ col: ",", row: "\n", encl: '"', esc: '"', trim: true, cols: [] });
  const parsed: string[][] = [];
  parser.stringArrs<string[]>(`${lines.join(",\n")},\n`, (cells) => void parsed.push(cells));
  return parsed.map((cells, row) => ({ line: row + 1, cells: cells.slice(0, -1).map((cell) => cell.trim()) }));
}

/** Splits comma-separated text with one header row. Blank lines between rows become rows of empty cells. */
export function parseCsv(text: string, source: string): TextTable {
  const all = splitRows(text, source);
  const isFilled = (row: Row): boolean => !isBlank(row);
  const [header, ...body] = all.slice(all.findIndex(isFilled), all.findLastIndex(isFilled) + 1);
  if (body.length === 0) {
    throw new InputError("no-rows", `${source} has no rows of data.`, "Give a header row, then one row a period.");
  }
  const names = header.cells;
  if (names.length === 1 && /[;\t|]/.test(names[0])) {
    throw new InputError(
      "not-comma-separated",
      `Row ${header.line} of ${source} is separated by semicolons, tabs or bars.`,
      "Save it with commas between cells and points for decimals.",
    );
  }
  const rows = body.map((row) => {
    if (isBlank(row)) return { line: row.line, cells: names.map(() => "") };
    if (row.cells.length === names.length) return row;
    throw new InputError(
      "ragged-row",
      `Row ${row.line} of ${source} has ${row.cells.length} cells, but the header in row ${header.line} has ${names.length}.`,
      "Give every row one cell a column, with no notes above or below the table and no commas inside numbers.",
    );
  });
  return { source, names, rows };
}
