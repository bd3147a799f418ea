import type { Table } from "@eigenprice/core";
import { answerOf, diagnosticText, STATUS_LABELS, type ShownAnswer } from "./answer.js";
import { completeFit, nameFits, withoutDiagnostics, type NamedFit, type ReportedFit } from "./fits.js";
import { renderTable, table } from "./tables/table.js";
import { wrapped } from "./tables/text.js";
import { yardstickRemarks } from "./yardsticks.js";

export interface SummaryOptions {
  /** Adds every estimate and table, and the routine notes. Default: false. */
  readonly full?: boolean;
  /** The most characters on a line. Default: 100. */
  readonly width?: number;
}

type Answered = NamedFit & ShownAnswer;

const INDENT = "  ";

/** Fits of one estimator whose answers have the same tables, which can then be read as one. */
function alikeFits(fits: readonly Answered[]): Answered[][] {
  const shapeOf = ({ saved, tables }: Answered): string =>
    JSON.stringify([saved?.spec.use, saved?.dataDigest, tables.map(({ id, columns }) => [id, columns])]);
  return [...new Set(fits.map(shapeOf))].map((shape) => fits.filter((fit) => shapeOf(fit) === shape));
}

function stackedTables(fits: readonly Answered[]): readonly Table[] {
  if (fits.length === 1) return fits[0].tables;
  return fits[0].tables.map(({ id, title, columns, decimals }, n) => ({
    id,
    title,
    note: [...new Set(fits.flatMap(({ tables }) => tables[n].note ?? []))].join(" "),
    columns: ["Model", ...columns],
    decimals: decimals && [null, ...decimals],
    rows: fits.flatMap(({ heading, tables }) => tables[n].rows.map((row, i) => [i === 0 ? heading : "", ...row])),
  }));
}

/** Each text once, after the names of the fits that have it, unless they all do. */
function shared(fits: readonly Answered[], textsOf: (fit: Answered) => string[]): string[] {
  return [...new Set(fits.flatMap(textsOf))].map((text) => {
    const having = fits.filter((fit) => textsOf(fit).includes(text));
    return having.length < fits.length ? `${having.map(({ heading }) => heading).join("; ")}. ${text}` : text;
  });
}

function detailTables(fits: readonly Answered[], width: number): string[] {
  return fits.flatMap(({ report, heading }) =>
    [report, ...((!report.partsListed && report.parts) || [])].flatMap((each) =>
      each.tables
        .filter(({ headline }) => !headline)
        .map((own) => {
          const owner = each === report ? fits.length > 1 && heading : each.name;
          return renderTable(owner ? { ...own, title: `${own.title} (${owner})` } : own, { width });
        }),
    ),
  );
}

function headLines({ heading, report, verdict }: Answered, full: boolean): string[] {
  const status = STATUS_LABELS[verdict.status].toUpperCase();
  return [full && report.summary ? `${heading}. ${report.summary}` : heading, `${status}: ${verdict.text}`];
}

const answered = (given: readonly ReportedFit[]): Answered[] =>
  nameFits(given.map(completeFit)).map((fit) => ({ ...fit, ...answerOf(fit.report) }));

/** Each fit's name and verdict. */
export function verdictLines(fits: readonly ReportedFit[], width: number): string {
  return answered(fits)
    .flatMap((fit) => headLines(fit, false).map((text) => wrapped(text, width, INDENT)))
    .join("\n");
}

function blocksOf(fits: readonly Answered[], { full, width }: Required<SummaryOptions>): string[] {
  const lines = (texts: readonly string[]): string => texts.map((text) => wrapped(text, width, INDENT)).join("\n");
  const verdicts = fits.map((fit) => lines(headLines(fit, full)));
  const needsTerms = full || fits[0].tables.length === 0;
  const labelled = (each: ShownAnswer["notes"][number]): string =>
    `${each.severity[0].toUpperCase()}${each.severity.slice(1)}: ${diagnosticText(each)}`;
  return [
    ...verdicts,
    ...stackedTables(fits).map((own) => renderTable(own, { width })),
    ...(needsTerms ? [table(fits.map(withoutDiagnostics), { width }), ...(full ? detailTables(fits, width) : [])] : []),
    // The table of estimates has these under it already.
    needsTerms ? "" : lines(yardstickRemarks(fits).map((text) => `Warning: ${text}`)),
    lines(shared(fits, ({ warnings }) => warnings.map(labelled))),
    lines(
      shared(fits, ({ assumptions }) =>
        assumptions.map((each) => `Data: ${diagnosticText(full ? each : { ...each, remedy: "" })}`),
      ),
    ),
    full ? lines(shared(fits, ({ notes }) => notes.map(labelled))) : "",
  ].filter(Boolean);
}

/**
 * Fits as text, with the answer first: each one's verdict, its short tables, its warnings, and how its data were read.
 *
 * @example
 * console.log(summary([result]));
 */
export function summary(given: readonly ReportedFit[], { full = false, width = 100 }: SummaryOptions = {}): string {
  return alikeFits(answered(given))
    .map((alike) => blocksOf(alike, { full, width }).join("\n\n"))
    .join("\n\n\n");
}
