import type { Report } from "@eigenprice/core";
import { renderTable, table } from "@eigenprice/report";
import { answerOf, withoutDiagnostics } from "@eigenprice/report/internal";
import type { JSX } from "preact";
import { FigureView } from "../figures/figure.js";
import { Diagnostics, Tables } from "./pieces.js";

export function Estimates({ report }: { report: Report }): JSX.Element {
  return <Tables label="Estimates" html={table([withoutDiagnostics({ report })], { format: "html" })} />;
}

/** What stands under a verdict: the numbers that the user came for, their warnings, and the figure that shows them. */
export function AnswerView({ report }: { report: Report }): JSX.Element {
  const { tables, figure, warnings, assumptions, notes } = answerOf(report);
  return (
    <>
      <div class="answer">
        <div class="numbers">
          {tables.map((each) => (
            <Tables label={each.title} html={renderTable(each, { format: "html" })} />
          ))}
          {tables.length === 0 && <Estimates report={report} />}
          <Diagnostics diagnostics={warnings} />
        </div>
        {figure && <FigureView figure={figure} />}
      </div>
      <h2>What was fitted</h2>
      <p class="fitted">
        <strong>{report.name}.</strong> {report.summary}
      </p>
      <Diagnostics diagnostics={assumptions} />
      {notes.length > 0 && (
        <details>
          <summary>Routine notes ({notes.length})</summary>
          <Diagnostics diagnostics={notes} />
        </details>
      )}
    </>
  );
}
