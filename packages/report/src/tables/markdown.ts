import { printable } from "../escape.js";
import type { Layout } from "./layout.js";

function escapeMarkdown(text: string): string {
  return printable(text)
    .trim()
    .replace(/[\\`*_[\]<>|&~$#]/g, "\\$&");
}

// A note stands alone, so its first characters could also open a list.
function paragraph(text: string): string {
  return escapeMarkdown(text)
    .replace(/^[-+]/, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");
}

export function toMarkdown({ title, columns, sections, notes }: Layout): string {
  const line = (cells: readonly string[]): string => `| ${columns.map((_, i) => cells[i] ?? "").join(" | ")} |`;
  const bold = (text: string): string => `**${escapeMarkdown(text)}**`;
  const lines = [
    line(columns.map(({ heading }) => escapeMarkdown(heading))),
    line(columns.map(({ align }) => (align === "left" ? ":--" : "--:"))),
    ...sections.flatMap(({ heading, rows }, i) => [
      // Markdown has no rules inside a table, so an empty row stands in.
      ...(heading ? [line([bold(heading)])] : i > 0 ? [line([])] : []),
      ...rows.map(({ cells }) => line(cells.map(({ text, numeric }) => (numeric ? text : escapeMarkdown(text))))),
    ]),
  ];
  return [...(title ? [bold(title)] : []), lines.join("\n"), ...notes.map(({ text }) => paragraph(text))].join("\n\n");
}
