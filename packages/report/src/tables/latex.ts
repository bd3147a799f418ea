import { escapeLatex } from "./latex-text.js";
import type { Cell, Layout, Section } from "./layout.js";

function latexCell({ text, numeric }: Cell): string {
  if (!numeric || text === "" || text === "–") return escapeLatex(text);
  const math = text
    .replace(/e(-?\d+)/g, "\\times10^{$1}")
    .replaceAll("∞", "\\infty")
    .replaceAll("–", "\\mbox{--}");
  return `$${math}$`;
}

function line(cells: readonly string[]): string {
  return `${cells.join(" & ")} \\\\`;
}

// A tabular's \height is half of it, so this leaves about a quarter of the page for the notes.
const SHRINK_TO_FIT = [
  "\\providecommand{\\resizebox}[3]{#3}% load graphicx to shrink a large table",
  "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
  "\\resizebox{!}{\\ifdim\\height>.36\\textheight.36\\textheight\\else\\height\\fi}{%",
];

/** A floating table that needs booktabs and nothing else. */
export function toLatex({ title, columns, sections, notes }: Layout): string {
  const section = ({ heading, rows }: Section, position: number): string[] => [
    position > 0 && heading ? "\\addlinespace" : "\\midrule",
    ...(heading ? [line([`\\multicolumn{${columns.length}}{l}{\\textit{${escapeLatex(heading)}}}`])] : []),
    ...rows.map(({ cells, interval }) =>
      line(cells.map(latexCell).map((cell) => (interval && cell ? `{\\footnotesize ${cell}}` : cell))),
    ),
  ];
  return [
    "\\begin{table}[htbp]",
    "\\centering",
    ...(title ? [`\\caption{${escapeLatex(title)}}`] : []),
    ...SHRINK_TO_FIT,
    `\\begin{tabular}{${columns.map(({ align }) => align[0]).join("")}}`,
    "\\toprule",
    line(columns.map(({ heading }) => `{${escapeLatex(heading)}}`)),
    ...sections.flatMap(section),
    "\\bottomrule",
    "\\end{tabular}}}",
    ...notes.map(({ text }) => `\\par\\smallskip{\\footnotesize ${escapeLatex(text)}\\par}`),
    "\\end{table}",
  ].join("\n");
}
