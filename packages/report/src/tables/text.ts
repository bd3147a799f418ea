import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { printable } from "../escape.js";
import type { Layout } from "./layout.js";

const GUTTER = "   ";

/** Users' text as lines of at most `width` characters, each after the first indented. A longer word is kept whole. */
export function wrapped(text: string, width = Infinity, indent = ""): string {
  return width === Infinity
    ? printable(text)
    : wrapAnsi(printable(text), width - indent.length).replaceAll("\n", `\n${indent}`);
}

/** The columns of each part of a table that is too wide for a line. Every part repeats the first. */
function partsWithin(widths: readonly number[], width: number): number[][] {
  const parts = [[0]];
  let used = widths[0];
  for (let column = 1; column < widths.length; column++) {
    const needed = GUTTER.length + widths[column];
    if (used + needed > width && parts[parts.length - 1].length > 1) {
      parts.push([0]);
      used = widths[0];
    }
    parts[parts.length - 1].push(column);
    used += needed;
  }
  return parts;
}

export function toText({ title, assumptions = [], columns, sections, notes }: Layout, width = Infinity): string {
  const header = columns.map(({ heading }) => printable(heading));
  const blocks = sections.map(({ heading, rows }) =>
    rows.map(({ cells }) => cells.map(({ text }, i) => (heading && i === 0 ? "  " : "") + printable(text))),
  );
  const widths = header.map((heading, column) =>
    blocks.flat().reduce((widest, cells) => Math.max(widest, stringWidth(cells[column] ?? "")), stringWidth(heading)),
  );
  const pad = (text: string, column: number): string => {
    const space = " ".repeat(widths[column] - stringWidth(text));
    return columns[column].align === "left" ? text + space : space + text;
  };

  function drawn(shown: readonly number[]): string[] {
    const line = (cells: readonly string[]): string =>
      shown
        .map((column) => pad(cells[column] ?? "", column))
        .join(GUTTER)
        .trimEnd();
    const rule = shown.map((column) => "─".repeat(widths[column])).join("─".repeat(GUTTER.length));
    const isFilled = (cells: readonly string[]): boolean =>
      shown.length === columns.length || shown.slice(1).some((column) => cells[column]);
    const body = sections.flatMap(({ heading }, i) => {
      const lines = blocks[i].filter(isFilled).map(line);
      if (lines.length === 0) return [];
      return [heading ? wrapped(heading, width) : rule, ...lines];
    });
    return [line(header), ...(body[0] === rule ? body : [rule, ...body]), rule];
  }

  return [
    ...(assumptions.length > 0 ? [...assumptions.map((text) => wrapped(text, width)), ""] : []),
    ...(title ? [wrapped(title, width)] : []),
    ...partsWithin(widths, width).flatMap((shown, part) => (part > 0 ? ["", ...drawn(shown)] : drawn(shown))),
    ...notes.map(({ text }) => wrapped(text, width)),
  ].join("\n");
}
