import type { Term } from "@eigenprice/core";
import { isUnreliable, type NamedFit } from "../fits.js";
import { yardstickRemarks } from "../yardsticks.js";
import type { Layout, Row, Section } from "./layout.js";
import { formatNumber, formatTerm } from "./numbers.js";

function unique<T>(items: readonly T[]): T[] {
  return [...new Set(items)];
}

/** Merges lists, putting each new item after the one that it follows in its own list. */
function mergeInOrder(lists: readonly (readonly string[])[]): string[] {
  const merged: string[] = [];
  for (const list of lists) {
    let next = list.some((item) => merged.includes(item)) ? 0 : merged.length;
    for (const item of list) {
      if (!merged.includes(item)) merged.splice(next, 0, item);
      next = merged.indexOf(item) + 1;
    }
  }
  return merged;
}

function numericRow(label: string, texts: readonly string[]): Row {
  return { cells: [{ text: label }, ...texts.map((text) => ({ text, numeric: true }))] };
}

function termRows(name: string, termsByFit: readonly (readonly Term[])[]): Row[] {
  const matches = termsByFit.map((terms) => terms.filter((term) => term.name === name).map(formatTerm));
  // A report that repeats a name gets a row for each, so that no estimate is hidden.
  return Array.from({ length: Math.max(...matches.map(({ length }) => length)) }).flatMap((_, repeat) => {
    const estimates = matches.map((terms) => terms[repeat]?.estimate ?? "");
    const intervals = matches.map((terms) => terms[repeat]?.interval ?? "");
    const below = intervals.some(Boolean) ? [{ ...numericRow("", intervals), interval: true }] : [];
    return [numericRow(name, estimates), ...below];
  });
}

function termSections(fits: readonly NamedFit[]): Section[] {
  return unique(fits.flatMap(({ report }) => report.terms.map(({ group }) => group))).map((heading) => {
    const termsByFit = fits.map(({ report }) => report.terms.filter(({ group }) => group === heading));
    const names = mergeInOrder(termsByFit.map((terms) => terms.map(({ name }) => name)));
    return { heading, rows: names.flatMap((name) => termRows(name, termsByFit)) };
  });
}

function statisticRows(fits: readonly NamedFit[]): Row[] {
  const labelsByFit = fits.map(({ report }) => new Map(Object.entries(report.labels)));
  return mergeInOrder(labelsByFit.map((labels) => [...labels.keys()])).flatMap((key) =>
    // Statistics share a row only if they share a label, which may state a unit or a level.
    unique(labelsByFit.flatMap((labels) => labels.get(key) ?? [])).map((label) => {
      const texts = fits.map(({ report }, i) =>
        labelsByFit[i].get(key) === label ? formatNumber(report.statistics[key] ?? NaN) : "",
      );
      return numericRow(label, texts);
    }),
  );
}

function footnote({ heading, report }: NamedFit): Layout["notes"][number] {
  const reasons = report.diagnostics.filter(({ severity }) => severity === "unreliable").map(({ message }) => message);
  return { text: `† ${heading} is unreliable. ${reasons.join(" ")}`, flagged: true };
}

/** Warnings travel with the table, since it may be pasted somewhere alone. Fits that share one share its note. */
function warningNotes(fits: readonly NamedFit[]): Layout["notes"] {
  const warningsOf = ({ report }: NamedFit): string[] =>
    report.diagnostics.filter(({ severity }) => severity === "warning").map(({ message }) => message);
  return unique(fits.flatMap(warningsOf)).map((message) => {
    const warned = fits.filter((fit) => warningsOf(fit).includes(message));
    return {
      text: warned.length === fits.length ? message : `${warned.map(({ heading }) => heading).join("; ")}: ${message}`,
    };
  });
}

function dataNotes(fits: readonly NamedFit[]): Layout["notes"] {
  const digests = unique(fits.flatMap(({ saved }) => saved?.dataDigest ?? []));
  return digests.length > 1 ? [{ text: "These fits are not all on the same data." }] : [];
}

/** Fits side by side. A cell is empty where a fit has no such term or statistic. */
export function comparisonLayout(fits: readonly NamedFit[]): Layout {
  const sections = [...termSections(fits), { rows: statisticRows(fits) }].filter(({ rows }) => rows.length > 0);
  const hasIntervals = sections.some(({ rows }) => rows.some(({ interval }) => interval));
  const columns = fits.map((fit) => {
    const flagged = isUnreliable(fit);
    return { heading: flagged ? `${fit.heading} †` : fit.heading, align: "right" as const, flagged };
  });
  const notes = fits.flatMap(({ report }) => report.diagnostics.filter(({ severity }) => severity === "note"));
  return {
    assumptions: unique(notes.filter(({ aboutData }) => aboutData).map(({ message }) => message)),
    columns: [{ heading: "", align: "left" }, ...columns],
    sections,
    notes: [
      ...(hasIntervals ? [{ text: "95% intervals in brackets." }] : []),
      ...yardstickRemarks(fits).map((text) => ({ text, flagged: true })),
      ...fits.filter(isUnreliable).map(footnote),
      ...warningNotes(fits),
      ...dataNotes(fits),
    ],
  };
}
