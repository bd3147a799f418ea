import type { Diagnostic, Figure, ReportDraft, Table } from "@eigenprice/core";

/** What a report shows of one model. */
export type ModelSection = {
  readonly name: string;
  readonly diagnostics: readonly Diagnostic[];
  readonly tables: readonly Table[];
  readonly figures: readonly Figure[];
  /** One for each level. */
  readonly parts: readonly ReportDraft[];
};

/** With several models, everything is named by its model, and one's diagnostics are kept from the others' parts. */
export function joinSections(sections: readonly ModelSection[]): Omit<ModelSection, "name"> {
  if (sections.length === 1) {
    const [{ diagnostics, tables, figures, parts }] = sections;
    return { diagnostics, tables, figures, parts };
  }
  const named = <Item extends Table | Figure>(items: readonly Item[], name: string): Item[] =>
    items.map((item) => ({
      ...item,
      id: `${item.id}-${name.replace(/\W+/g, "-")}`,
      title: `${item.title} (model: ${name})`,
    }));
  return {
    diagnostics: [],
    tables: sections.flatMap(({ tables, name }) => named(tables, name)),
    figures: sections.flatMap(({ figures, name }) => named(figures, name)),
    parts: sections.flatMap(({ parts, name, diagnostics }) =>
      parts.map((part) => ({
        ...part,
        name: `${name}, ${part.name}`,
        diagnostics: [...(part.diagnostics ?? []), ...diagnostics],
      })),
    ),
  };
}
