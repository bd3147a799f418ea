import { InputError } from "@eigenprice/core";
import { isIsoDate } from "@eigenprice/core/internal";
import { dateReadings, RowSplitter } from "@eigenprice/datasets/internal";
import type { RecordEntry } from "@eigenprice/risk-evaluation";
import { kindOf, RECORD_COLUMNS } from "@eigenprice/risk-evaluation/internal";

type Line = { readonly line: number; readonly cells: readonly string[] };

// A spreadsheet writes a two-digit year from this one on as of the 1900s.
const CENTURY_TURN = 30;
const MOST_TITLE_LINES = 20;
const OWN: readonly string[] = RECORD_COLUMNS;

function damaged(fault: string): InputError {
  return new InputError("damaged-record", fault, "Correct the record, or move it away to start a new one.");
}

/** Even one that has lost a column. */
function isHeader(line: string): boolean {
  const names = line.split(/\W+/);
  const has = (name: string): boolean => names.includes(name);
  return ["origin", "quantile"].some(has) && ["subject", "settings", "recent"].filter(has).length > 1;
}

/** A record under a title is still the record, and must not be started afresh beside it. */
export const isRecordText = (text: string): boolean => text.split(/[\r\n]+/, MOST_TITLE_LINES).some(isHeader);

function linesOf(text: string): Line[] {
  // The header names the delimiter, which a spreadsheet may have changed.
  const delimiter = /(?:origin|quantile)"?([,;\t])/.exec(text)?.[1] ?? ",";
  // Text that a spreadsheet would run was written after an apostrophe, and will be again.
  const plain = (cell: string | number): string => String(cell).replace(/^'(?=[-+=@\t\r])/, "");
  return new RowSplitter("the record", delimiter)
    .push(text.replace(/^\uFEFF/, ""), true)
    .map(({ line, cells }) => ({ line, cells: cells.map(plain) }))
    .filter(({ cells }) => cells.some((cell) => cell.trim() !== ""));
}

/** A row's number as it is, and a date in ISO form. Undefined where it is neither in this order of day and month. */
function labelOf(text: string, order: "dmy" | "mdy"): string | undefined {
  if (/^\d+$/.test(text) || isIsoDate(text)) return text;
  const readings = dateReadings(text);
  const parts = readings?.iso ?? readings?.[order];
  if (!parts) return undefined;
  const [year, month, day] = parts;
  const fullYear = year >= 100 ? year : year + (year < CENTURY_TURN ? 2000 : 1900);
  const date = [fullYear, month, day].map((part) => String(part).padStart(2, "0")).join("-");
  return isIsoDate(date) ? date : undefined;
}

/** Puts back dates that a spreadsheet has respelt. Where both orders give dates, the right one has the forecasts' own lead. */
function withIsoDates(entries: readonly RecordEntry[], periodDays: number): RecordEntry[] {
  const readings = (["dmy", "mdy"] as const).flatMap((order) => {
    const read = entries.map((entry) => ({
      ...entry,
      origin: labelOf(entry.origin, order) ?? "",
      date: labelOf(entry.date, order) ?? "",
    }));
    return read.every(({ origin, date }) => origin && date) ? [read] : [];
  });
  if (readings.length === 0) {
    const odd = entries
      .flatMap(({ origin, date }) => [origin, date])
      .find((text) => !labelOf(text, "dmy") && !labelOf(text, "mdy"));
    throw damaged(odd === undefined ? "Its dates mix the orders of day and month." : `It has "${odd}" for a date.`);
  }
  const daysOff = ({ origin, date, horizon }: RecordEntry): number =>
    isIsoDate(origin) ? Math.abs((Date.parse(date) - Date.parse(origin)) / 86_400_000 - horizon * periodDays) : 0;
  const misfits = readings.map((read) => read.reduce((total, entry) => total + daysOff(entry), 0));
  return readings[misfits.indexOf(Math.min(...misfits))] ?? readings[0];
}

/** A pasted copy of a row would count its breach twice. Rows' numbers may repeat, in a file that drops its oldest. */
function checkDistinct(entries: readonly RecordEntry[], lines: readonly Line[]): void {
  const seen = new Map<string, number>();
  entries.forEach((entry, i) => {
    const key = [kindOf(entry), entry.origin, entry.recent].join();
    if (seen.has(key)) throw damaged(`Its lines ${seen.get(key)} and ${lines[i].line} hold the same forecast.`);
    seen.set(key, lines[i].line);
  });
}

/** Reads a record, as eigenprice wrote it or as a spreadsheet has saved it. `periodDays` is the usual gap between rows. */
export function parseRecord(text: string, periodDays: number): RecordEntry[] {
  const [header, ...lines] = linesOf(text);
  if (!header) return [];
  if (!isHeader(header.cells.join())) throw damaged(`Its line ${header.line} stands above its header.`);
  const width = lines.reduce((most, { cells }) => Math.max(most, cells.length), header.cells.length);
  // A note may stand in a column with no heading, or with another's.
  const names = Array.from({ length: width }, (_, j) => {
    const name = header.cells[j]?.trim();
    return name && header.cells.findIndex((cell) => cell.trim() === name) === j ? name : `column ${j + 1}`;
  });
  const missing = OWN.find((name) => !["breach", "weights"].includes(name) && !names.includes(name));
  if (missing) throw damaged(`It has lost its column "${missing}".`);
  const others = [...names.entries()].filter(([, name]) => !OWN.includes(name));

  const entries = lines.map(({ line, cells }): RecordEntry => {
    const cell = (name: string): string => cells[names.indexOf(name)]?.trim() ?? "";
    function number(name: string, isValid: (value: number) => boolean): number {
      const value = cell(name) === "" ? NaN : Number(cell(name).replace(",", "."));
      if (isValid(value)) return value;
      throw damaged(`Its line ${line} has "${cell(name)}" for the ${name}.`);
    }
    const optional = (name: string): number => number(name, (value) => cell(name) === "" || Number.isFinite(value));
    return {
      origin: cell("origin"),
      date: cell("date"),
      tau: number("tau", (tau) => tau > 0 && tau < 1),
      quantile: number("quantile", Number.isFinite),
      actual: optional("actual"),
      shortfall: optional("shortfall"),
      model: cell("model"),
      series: cell("series"),
      horizon: number("horizon", (horizon) => Number.isInteger(horizon) && horizon > 0),
      subject: cell("subject"),
      settings: cell("settings"),
      recent: cell("recent"),
      weights: cell("weights"),
      ...(others.length > 0 && { added: new Map(others.map(([j, name]) => [name, cells[j] ?? ""])) }),
    };
  });
  const dated = withIsoDates(entries, periodDays);
  checkDistinct(dated, lines);
  return dated;
}
