import type { Diagnostic, ReportDraft } from "@eigenprice/core";
import { entriesOf, someOf } from "@eigenprice/core/internal";
import { withAssetInRemedy } from "../asset-remedy.js";
import { manyAnswer } from "./answer.js";
import type { Failure, Outcome, Span } from "./series-set.js";
import { seriesTable } from "./series-table.js";

// Each of so many failures has a warning of its own. Every one is in the table.
const MOST_WARNED = 10;

function failureNote(name: string, { code, message, remedy }: Failure): Diagnostic {
  return withAssetInRemedy({ code, severity: "warning", message: `"${name}" has no result. ${message}`, remedy }, name);
}

function failureNotes(outcomes: readonly Outcome[]): Diagnostic[] {
  const failed = outcomes.flatMap(({ name, failure }) => (failure ? [{ name, failure }] : []));
  const warned = failed.slice(0, MOST_WARNED).map(({ name, failure }) => failureNote(name, failure));
  if (failed.length <= MOST_WARNED) return warned;
  const count: Diagnostic = {
    code: "failed-series",
    severity: "warning",
    message: `No result for ${failed.length} of the ${outcomes.length} series: ${someOf(failed.map(({ name }) => name))}.`,
    remedy: "The file series.csv in `out` gives each one's reason.",
  };
  return [...warned, count];
}

/** One diagnostic for each kind, in the words of the first series that has it. */
function condensed(all: readonly { name: string; diagnostics: readonly Diagnostic[] }[]): Diagnostic[] {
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
    const likewise = others.length > 0 ? ` There is a similar remark on ${rest}.` : "";
    // One unreliable series must not mark the others' results.
    const severity = first.severity === "unreliable" ? "warning" : first.severity;
    return { ...withAssetInRemedy(first, name), severity, message: opening + first.message + likewise };
  });
}

/** It has a part for each series, model and level, and one with no statistics for each series that failed. */
export function manyReport(outcomes: readonly Outcome[], span: Span = {}): ReportDraft {
  const fitted = outcomes.flatMap(({ name, report }) => (report ? [{ name, report }] : []));
  const parts = outcomes.flatMap(({ name, report, failure }): ReportDraft[] =>
    report
      ? entriesOf(report).map((entry) => ({
          name: `${name}, ${entry.name}`,
          ...(entry.answer && { answer: { status: entry.answer.status, text: entry.answer.text } }),
          statistics: entry.statistics,
          labels: entry.labels,
          diagnostics: entry.diagnostics,
        }))
      : [
          {
            name,
            answer: { status: "fail", text: `There is no result. ${failure?.message}` },
            diagnostics: failure && [{ ...failureNote(name, failure), severity: "unreliable" }],
          },
        ],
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
    ...manyAnswer(outcomes, span),
    diagnostics: [...condensed(said), ...failureNotes(outcomes)],
    tables: [seriesTable(outcomes, first)],
    parts,
    partsListed: true,
  };
}
