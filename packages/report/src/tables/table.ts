import { InputError, type ReportDraft, type Table } from "@eigenprice/core";
import { entriesOf } from "@eigenprice/core/internal";
import { byKind, completeFit, nameFits, type CompleteFit, type ReportedFit } from "../fits.js";
import { chooseRows } from "./choose-rows.js";
import { comparisonLayout } from "./comparison.js";
import { toHtml } from "./html.js";
import { toLatex } from "./latex.js";
import type { Cell, Layout } from "./layout.js";
import { toMarkdown } from "./markdown.js";
import { formatFixed, formatNumber } from "./numbers.js";
import { toText } from "./text.js";

export type Format = "text" | "markdown" | "latex" | "html";

export interface TableOptions {
  /**
   * How the table is written. Default: `text`. LaTeX needs the booktabs package, and shrinks to fit the page where
   * graphicx is loaded.
   */
  readonly format?: Format;
  /** The most characters on a line of text. Notes are wrapped, and a wide table continues below. Default: no limit. */
  readonly width?: number;
}

export interface ComparisonOptions extends TableOptions {
  /**
   * The terms, groups of terms and statistics (by label or key) to keep. Default: all, but no terms of a scoreboard's
   * unlike models. Warnings are always kept.
   */
  readonly rows?: readonly string[];
}

const WRITERS: Record<Format, (layout: Layout, width?: number) => string> = {
  text: toText,
  markdown: toMarkdown,
  latex: toLatex,
  html: toHtml,
};

function writerFor({ format = "text", width, ...others }: TableOptions): (layout: Layout) => string {
  const [unknown] = Object.keys(others);
  if (unknown)
    throw new InputError(
      "unknown-option",
      `A table has no option \`${unknown}\`.`,
      "Its options are `format`, `width` and, for fits, `rows`.",
    );
  if (Object.hasOwn(WRITERS, format)) return (layout) => WRITERS[format](layout, width);
  const remedy = `Choose from ${Object.keys(WRITERS).join(", ")}.`;
  throw new InputError("invalid-option", `There is no table format "${format}".`, remedy);
}

/**
 * Fits side by side: terms with their 95% intervals, then statistics. Each kind of fit gets its own table.
 * A report with headline tables shows those instead, unless `rows` are chosen.
 *
 * @example
 * console.log(table([first, second], { format: "latex", rows: ["speed", "bic"] }));
 */
export function table(fits: readonly ReportedFit[], { rows, ...options }: ComparisonOptions = {}): string {
  const all = fits.map(completeFit);
  const summed = rows ? [] : all.filter(({ report }) => report.tables.some(({ headline }) => headline));
  const entries = all
    .filter((fit) => !summed.includes(fit))
    .flatMap(({ report, saved }) => {
      const omitsTerms = report.termsApart && !rows;
      return entriesOf(report).map((entry) => ({ report: omitsTerms ? { ...entry, terms: [] } : entry, saved }));
    });
  const tables = summed.length > 0 && entries.length === 0 ? [] : byKind(nameFits(entries));
  const compared = (rows ? chooseRows(tables, rows) : tables).map(comparisonLayout);
  return [...summed.flatMap(headlineLayouts), ...compared].map(writerFor(options)).join("\n\n");
}

/** A report's headline tables, between the notes that a comparison of its parts would have above and below it. */
function headlineLayouts({ report }: CompleteFit): Layout[] {
  const noted = report.partsListed ? [report] : entriesOf(report);
  const { assumptions, notes } = comparisonLayout(nameFits(noted.map((entry) => ({ report: entry }))));
  const layouts = report.tables.filter(({ headline }) => headline).map(ownLayout);
  return layouts.map((layout, i) => ({
    ...layout,
    assumptions: i === 0 ? assumptions : [],
    notes: i === layouts.length - 1 ? [...layout.notes, ...notes] : layout.notes,
  }));
}

/** The terms of one of a scoreboard's models, which `table` leaves out. It is empty for a model that has none. */
export function termsTable(report: ReportDraft, options: TableOptions = {}): string {
  return report.terms?.length ? table([{ report: { ...report, labels: {}, diagnostics: [] } }], options) : "";
}

function toCell(value: string | number, decimals?: number | null): Cell {
  if (typeof value !== "number") return { text: value };
  return { text: typeof decimals === "number" ? formatFixed(value, decimals) : formatNumber(value), numeric: true };
}

function ownLayout({ title, note, columns, rows, decimals }: Table): Layout {
  return {
    title,
    columns: columns.map((heading, column) => ({
      heading,
      align: rows.some((row) => typeof row[column] === "number") ? "right" : "left",
    })),
    sections: [
      {
        rows: rows.map((row) => ({ cells: columns.map((_, column) => toCell(row[column] ?? "", decimals?.[column])) })),
      },
    ],
    notes: note ? [{ text: note }] : [],
  };
}

/** One of a report's own tables. */
export function renderTable(own: Table, options: TableOptions = {}): string {
  return writerFor(options)(ownLayout(own));
}
