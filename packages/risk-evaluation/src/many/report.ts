import type { Diagnostic, Output, Report, ReportDraft, Table } from "@eigenprice/core";
import { entriesOf, someOf, stackOutputs } from "@eigenprice/core/internal";
import { levelName } from "../figures.js";
import type { Failure } from "./series-set.js";

/** What became of one series. `until` is the date of its last row. */
export type Outcome = {
  readonly name: string;
  readonly until?: string;
  readonly report?: Report;
  readonly failure?: Failure;
};

// Each of so many failures has a warning of its own. Every one is in the table.
const MOST_WARNED = 10;
// The statistics that the table gives at each level, where the results have them, with their headings.
const HEADLINES = {
  valueAtRisk: "value at risk",
  shortfall: "shortfall",
  hits: "hits",
  expectedHits: "expected",
  kupiecP: "Kupiec p",
  pinball: "pinball",
};

function failureNote(name: string, { code, message, remedy }: Failure): Diagnostic {
  return { code, severity: "warning", message: `"${name}" has no result. ${message}`, remedy };
}

function failureNotes(outcomes: readonly Outcome[]): Diagnostic[] {
  const failed = outcomes.flatMap(({ name, failure }) => (failure ? [{ name, failure }] : []));
  if (failed.length === 0) return [];
  const count: Diagnostic = {
    code: "failed-series",
    severity: "warning",
    message: `No result for ${failed.length} of the ${outcomes.length} series: ${someOf(failed.map(({ name }) => name))}.`,
    remedy: "Run one alone, by naming it in `response`, to see its reason and what to do.",
  };
  return [count, ...failed.slice(0, MOST_WARNED).map(({ name, failure }) => failureNote(name, failure))];
}

/** One diagnostic for each kind, in the words of the first series that has it. */
export function condensed(all: readonly { name: string; diagnostics: readonly Diagnostic[] }[]): Diagnostic[] {
  const kinds = new Map<string, { first: Diagnostic; names: Set<string> }>();
  for (const { name, diagnostics } of all) {
    for (const diagnostic of diagnostics) {
      const key = `${diagnostic.code} ${diagnostic.severity}`;
      const kind = kinds.get(key) ?? { first: diagnostic, names: new Set() };
      kinds.set(key, kind);
      kind.names.add(name);
    }
  }
  return [...kinds.values()].map(({ first, names }) => {
    const [name, ...others] = names;
    const opening = first.message.includes(`"${name}"`) ? "" : `For "${name}": `;
    const rest = names.size === all.length ? "every other series" : someOf(others);
    const likewise =
      others.length > 0 ? ` There is a like ${first.severity === "note" ? "note" : "warning"} on ${rest}.` : "";
    // One unreliable series must not mark the others' results.
    const severity = first.severity === "unreliable" ? "warning" : first.severity;
    return { ...first, severity, message: opening + first.message + likewise };
  });
}

function remarkOn(entries: readonly Report[]): string {
  const trouble = entries.flatMap(({ diagnostics }) => diagnostics).filter(({ severity }) => severity !== "note");
  const codes = trouble.map(({ severity, code }) => (severity === "unreliable" ? `UNRELIABLE: ${code}` : code));
  return [...new Set(codes)].join(", ");
}

/** A row for each series and model, with its levels side by side. */
function seriesTable(outcomes: readonly Outcome[], typical: readonly Report[]): Table {
  const levels = [...new Set(typical.map(({ statistics }) => statistics.tau))];
  const hasRivals = typical.length > levels.length;
  const shown = Object.entries(HEADLINES).filter(([key]) => typical.some(({ statistics }) => key in statistics));
  const headings = levels.flatMap((tau) => shown.map(([, heading]) => `${heading} (${levelName(tau)})`));
  const rows = outcomes.flatMap(({ name, until = "", report, failure }) => {
    if (!report)
      return [[name, ...(hasRivals ? [""] : []), until, ...headings.map(() => ""), `FAILED: ${failure?.code}`]];
    const entries = entriesOf(report);
    return Array.from({ length: entries.length / levels.length }, (_, model) => {
      const own = entries.slice(model * levels.length, (model + 1) * levels.length);
      const numbers = own.flatMap(({ statistics }) => shown.map(([key]) => statistics[key] ?? NaN));
      return [name, ...(hasRivals ? [own[0].name.split(", ")[0]] : []), until, ...numbers, remarkOn(own)];
    });
  });
  const columns = ["series", ...(hasRivals ? ["model"] : []), "data to", ...headings, "trouble"];
  return { id: "series", title: "Each series", columns, rows, headline: true };
}

function failuresTable(outcomes: readonly Outcome[]): Table[] {
  const rows = outcomes.flatMap(({ name, failure }) => (failure ? [[name, failure.message]] : []));
  return rows.length > 0
    ? [{ id: "failures", title: "Series with no result", columns: ["series", "reason"], rows }]
    : [];
}

/** It has a part for each series, model and level, and one with no statistics for each series that failed. */
export function manyReport(outcomes: readonly Outcome[]): ReportDraft {
  const fitted = outcomes.flatMap(({ name, report }) => (report ? [{ name, report }] : []));
  const parts = outcomes.flatMap(({ name, report, failure }): ReportDraft[] =>
    report
      ? entriesOf(report).map((entry) => ({
          name: `${name}, ${entry.name}`,
          statistics: entry.statistics,
          labels: entry.labels,
          diagnostics: entry.diagnostics,
        }))
      : [{ name, diagnostics: failure && [{ ...failureNote(name, failure), severity: "unreliable" }] }],
  );
  const [first] = fitted;
  const said = fitted.map(({ name, report }) => ({
    name,
    diagnostics: [report, ...(report.parts ?? [])].flatMap(({ diagnostics }) => diagnostics),
  }));
  return {
    name: `${first.report.name.split(" of ")[0]} of ${outcomes.length} series`,
    summary: `Each series is taken by itself, on its own calendar. For "${first.name}": ${first.report.summary}`,
    statistics: { series: outcomes.length, failedSeries: outcomes.length - fitted.length },
    labels: {},
    diagnostics: [...failureNotes(outcomes), ...condensed(said)],
    tables: [seriesTable(outcomes, entriesOf(first.report)), ...failuresTable(outcomes)],
    parts,
    partsListed: true,
  };
}

/** The series' tables of each name, one under another, with the column `series`. */
export function manyOutputs(each: readonly { name: string; outputs: readonly Output[] }[]): Output[] {
  const labelled = each.flatMap(({ name, outputs }) =>
    outputs.map((output) => {
      const series = { name: "series", values: new Array<string>(output.columns[0].values.length).fill(name) };
      const place = output.columns.findIndex((column) => column.name === series.name);
      return { ...output, columns: place < 0 ? [...output.columns, series] : output.columns.with(place, series) };
    }),
  );
  const names = [...new Set(labelled.map(({ name }) => name))];
  return names.map((name) => stackOutputs(labelled.filter((output) => output.name === name)));
}
