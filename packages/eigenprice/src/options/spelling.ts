import type { Diagnostic, Report, Table } from "@eigenprice/core";

/** How an app writes an option, or one with a value. Undefined leaves it as the library has it. */
export type Spelling = (key: string, value?: string) => string | undefined;

// Quoted text is matched first and left alone, since it is the user's own.
const MENTIONS = /"[^"\n]*"|`(\w+)(?:: ([^`]+))?`/g;

/** Rewrites the options that a message names, as in `dateOrder` or `dateOrder: "dmy"`. */
export function spellOptions(message: string, spell: Spelling): string {
  return message.replace(MENTIONS, (whole, key?: string, value?: string) =>
    key === undefined ? whole : (spell(key, value?.replace(/^"(.*)"$/, "$1")) ?? whole),
  );
}

/** The same report, with the options that its sentences name as an app spells them. */
export function spellReport(report: Report, spell: Spelling): Report {
  const spelt = (text: string): string => spellOptions(text, spell);
  const diagnostic = (each: Diagnostic): Diagnostic => ({
    ...each,
    message: spelt(each.message),
    remedy: spelt(each.remedy),
  });
  const table = (each: Table): Table => ({ ...each, note: each.note && spelt(each.note) });
  const { answer } = report;
  return {
    ...report,
    answer: answer && { ...answer, text: spelt(answer.text), tables: answer.tables?.map(table) },
    summary: spelt(report.summary ?? ""),
    diagnostics: report.diagnostics.map(diagnostic),
    tables: report.tables.map(table),
    figures: report.figures.map((figure) => ({ ...figure, caption: figure.caption && spelt(figure.caption) })),
    parts: report.parts?.map((part) => spellReport(part, spell)),
  };
}
