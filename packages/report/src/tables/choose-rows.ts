import { InputError, type Report } from "@eigenprice/core";
import type { NamedFit } from "../fits.js";

function withRows(report: Report, rows: readonly string[]): Report {
  const terms = report.terms.filter(({ name, group }) => rows.includes(name) || rows.includes(group));
  const labels = Object.entries(report.labels).filter(([key, label]) => rows.includes(key) || rows.includes(label));
  return { ...report, terms, labels: Object.fromEntries(labels) };
}

const hasRows = ({ terms, labels }: Report): boolean => terms.length + Object.keys(labels).length > 0;

/** Keeps the named terms, groups and statistics in each table's fits, and drops the tables that have none of them. */
export function chooseRows(tables: readonly NamedFit[][], rows: readonly string[]): NamedFit[][] {
  const reports = tables.flat().map(({ report }) => report);
  const unknown = rows.find((row) => !reports.some((report) => hasRows(withRows(report, [row]))));
  if (unknown !== undefined || rows.length === 0) {
    throw new InputError(
      "unknown-row",
      `The table has no row or heading "${unknown ?? ""}".`,
      "Name rows as the whole table shows them, with quotes round a name that has spaces.",
    );
  }
  return tables
    .map((fits) => fits.map((fit) => ({ ...fit, report: withRows(fit.report, rows) })))
    .filter((fits) => fits.some(({ report }) => hasRows(report)));
}
