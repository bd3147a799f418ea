import type { Report } from "@eigenprice/core";
import { renderTable, termsTable } from "@eigenprice/report";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FigureView } from "../figures/figure.js";
import { Select } from "../forms/controls.js";
import { Tables } from "./pieces.js";

type Kind = "figures" | "tables";

export const reportsWith = (kind: Kind, report: Report): Report[] =>
  [report, ...(report.parts ?? [])].filter((each) => each[kind].length > 0);

/** A fit's figures or tables, one of its parts at a time. */
export function Details({ report, kind }: { report: Report; kind: Kind }): JSX.Element | null {
  const reports = reportsWith(kind, report);
  const [chosen, choose] = useState(reports.at(0));
  if (!chosen) return null;
  return (
    <>
      {reports.length > 1 && (
        <div class="part-choice">
          <Select
            label="Show"
            items={reports.map((each) => [each, each === report ? "The whole fit" : each.name])}
            value={chosen}
            onChange={choose}
          />
        </div>
      )}
      {kind === "tables" && report.termsApart && chosen.terms.length > 0 && (
        <Tables label="Terms" html={termsTable(chosen, { format: "html" })} />
      )}
      {kind === "figures"
        ? chosen.figures.map((figure) => <FigureView key={figure} figure={figure} />)
        : chosen.tables.map((each) => <Tables label={each.title} html={renderTable(each, { format: "html" })} />)}
    </>
  );
}
