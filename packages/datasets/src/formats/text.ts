import { InputError } from "@eigenprice/core";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { initParser } from "udsv";
import { checkSize } from "../limits.js";
import { textOf, type Row, type Span } from "../table/cells.js";
import { monthOf } from "../table/date-spellings.js";
import { isWrittenDate } from "../table/header.js";
import { isNumber, isText } from "../table/numbers.js";
import type { Batch, Input, Sheet } from "./input.js";

const DELIMITERS = ["\t", ";", "|", ",", " "];
// The lines that decide the delimiter: enough to get past a publisher's notes and into the data.
const SAMPLE_LINES = 200;
// A quoted note may span lines. Past this many, its closing mark is taken to be missing.
const LONGEST_QUOTED_LINES = 100;

type Split = (text: string) => Omit<Row, "line"> | "unclosed";

function delimited(delimiter: string): Split {
  const inside = String.raw`[^"]*(?:""[^"]*)*`;
  const cells = `(?:(?: *"${inside}" *|[^"${delimiter}]*)[${delimiter}])*`;
  const closed = new RegExp(`^${cells}$`);
  const open = new RegExp(`^${cells} *"${inside}$`);
  // Given a column count, udsv fills a short row from the next line. With none, and a delimiter closing every cell,
  // a row comes back at its true length.
  const parser = initParser({ col: delimiter, row: "\n", encl: '"', esc: '"', trim: true, cols: [] });
  return (text) => {
    if (!text.includes('"')) return { cells: text.split(delimiter) };
    // Usually only the first cells are quoted, and the numbers after them need no parser.
    const next = text.indexOf(delimiter, text.lastIndexOf('"'));
    const end = next < 0 ? text.length : next;
    const head = text.slice(0, end) + delimiter;
    if (closed.test(head)) {
      const [quoted] = parser.stringArrs<string[]>(`${head}\n`);
      return { cells: quoted.slice(0, -1).concat(end < text.length ? text.slice(end + 1).split(delimiter) : []) };
    }
    // A quotation mark inside a cell, as in a note, is only a character.
    return open.test(text) ? "unclosed" : { cells: text.split(delimiter) };
  };
}

// A quoted phrase, or a word. No-break spaces group digits, so they do not end one.
const WORD = /"([^"]*)"|[^ \t]+/g;

const aligned: Split = (text) => {
  const words = [...text.replace(/^#(?= )/, " ").matchAll(WORD)];
  const cells = [] as string[];
  const spans = [] as Span[];
  for (let first = 0; first < words.length; first++) {
    const start = words[first].index;
    const endOf = (count: number): number =>
      (words[first + count - 1]?.index ?? NaN) + words[first + count - 1]?.[0].length;
    // "31 Jan 1952", "1952 Q1", "1952-01-31 16:00" and "5.2 %" are one cell each.
    const word = words[first][0];
    const next = words[first + 1]?.[0] ?? "";
    const mayJoin =
      /^(?:q[1-4]|m\d\d?|\d\d?:\d\d.*)$/i.test(next) ||
      /^q[1-4]$/i.test(word) ||
      (/\p{L}{3}/u.test(word + next) && (monthOf(word) ?? monthOf(next)));
    const dateWords =
      mayJoin &&
      [3, 2].find(
        (count) =>
          endOf(count) &&
          !/\d\.\d/.test(text.slice(start, endOf(count))) &&
          isWrittenDate(text.slice(start, endOf(count))),
      );
    const count = dateWords || (next === "%" && isNumber(word) ? 2 : 1);
    cells.push(count > 1 ? text.slice(start, endOf(count)) : (words[first][1] ?? word));
    spans.push([start, endOf(count)]);
    first += count - 1;
  }
  return { cells, spans };
};

const splitterFor = (delimiter: string): Split => (delimiter === " " ? aligned : delimited(delimiter));

/** Enough of a line to judge by, not cut inside a quotation. */
function lineStart(line: string): string {
  const start = line.slice(0, 2000);
  return start !== line && start.split('"').length % 2 === 0 ? start.slice(0, start.lastIndexOf('"')) : start;
}

/** The delimiter under which the most cells are whole numbers and dates. */
function findDelimiter(lines: readonly string[]): string {
  const filled = lines.map(lineStart).filter((line) => line.trim() !== "");
  const scores = DELIMITERS.map((delimiter) => {
    const split = splitterFor(delimiter);
    return filled.reduce((score, line) => {
      const row = split(line);
      if (row === "unclosed" || row.cells.length < 2) return score;
      const cells = row.cells.filter((cell) => textOf(cell) !== "");
      const readable = cells.filter((cell) => isWrittenDate(cell) || !isText(cell)).length;
      // Prose also splits at spaces, so they must win clearly.
      const weight = delimiter === " " ? 0.7 : 1;
      return score + weight * (readable / Math.max(1, cells.length) + Number(cells.some(isWrittenDate)));
    }, 0);
  });
  const best = DELIMITERS[scores.indexOf(Math.max(...scores))];
  // One column of numbers such as 1,5 has no delimiter in its header.
  const [values, others] = [true, false].map((wanted) => filled.filter((line) => isNumber(line) === wanted));
  const isLone = values.length > others.length && (best === " " || !others.some((line) => line.includes(best)));
  return isLone ? "\t" : best;
}

/** Splits text that arrives in pieces into rows, with any line ends and whichever delimiter its first lines show. */
export class RowSplitter {
  delimiter: string | undefined;
  private split: Split | undefined;
  private lines: string[] = [];
  private unfinished = "";
  private endedInReturn = false;
  private quoted: string[] = [];
  private line = 0;

  constructor(
    private readonly source: string,
    knownDelimiter?: string,
  ) {
    if (knownDelimiter) this.split = splitterFor((this.delimiter = knownDelimiter));
  }

  push(piece: string, isLast = false): Row[] {
    const text = this.endedInReturn ? piece.replace(/^\n/, "") : piece;
    if (piece !== "") this.endedInReturn = piece.endsWith("\r");
    const lines = text.split(text.includes("\r") ? /\r\n|\r|\n/ : "\n");
    lines[0] = this.unfinished + lines[0];
    this.unfinished = isLast ? "" : (lines.pop() ?? "");
    checkSize(this.source, this.unfinished.length, "characters in one row");
    this.lines = this.lines.concat(lines);
    if (!this.split) {
      if (this.lines.length < SAMPLE_LINES && !isLast) return [];
      this.split = splitterFor((this.delimiter = findDelimiter(this.lines.slice(0, SAMPLE_LINES))));
    }
    const rows: Row[] = [];
    for (const line of this.lines.splice(0)) {
      const row = this.split(this.quoted.length > 0 ? [...this.quoted, line].join("\n") : line);
      this.line++;
      if (row === "unclosed") this.quoted.push(line);
      else rows.push({ line: this.line - this.quoted.splice(0).length, cells: row.cells, spans: row.spans });
      if (this.quoted.length > LONGEST_QUOTED_LINES) break;
    }
    if (this.quoted.length <= (isLast ? 0 : LONGEST_QUOTED_LINES)) return rows;
    throw new InputError(
      "stray-quote",
      `Row ${this.line - this.quoted.length + 1} of ${this.source} opens a quotation that is never closed.`,
      "Close it, or remove the quotation mark.",
    );
  }
}

export function textSheet(input: Input, name: string, encoding = "utf-8"): Sheet {
  const { source } = input;
  async function* batches(): AsyncIterable<Batch> {
    const splitter = new RowSplitter(source);
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    for await (const { bytes, share } of input.chunks()) {
      // The Encoding Standard's "decode", streamed. A byte that does not fit becomes U+FFFD, which no number can hold.
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? encoding);
      yield { rows: splitter.push(decoder.decode(bytes, { stream: true })), share };
    }
    yield { rows: splitter.push(decoder?.decode() ?? "", true), share: 1, delimiter: splitter.delimiter };
  }
  return { name, source, batches };
}
