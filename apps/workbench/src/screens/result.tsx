import type { Report } from "@eigenprice/core";
import { renderTable, table, termsTable } from "@eigenprice/report";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FigureView } from "../figures/figure.js";
import { WIDEST_SCORE } from "../figures/scores.js";
import { Row, Select } from "../forms/controls.js";
import { useLatest, useLoaded } from "../state/hooks.js";
import { link } from "../state/navigation.js";
import { storedResult, type Entry, type Result } from "../state/storage.js";
import { drawing } from "../workers/connect.js";
import { Downloads } from "./downloads.js";
import { Diagnostics, Refusal, Tables } from "./pieces.js";

function Estimates({ result: { saved }, notes = [] }: { result: Result; notes?: readonly string[] }): JSX.Element {
  const { report } = saved;
  const diagnostics = [
    ...notes.map((message) => ({ code: "data", severity: "note" as const, message, remedy: "" })),
    ...report.diagnostics,
    ...(report.parts ?? []).flatMap((part) => part.diagnostics.map((each) => ({ ...each, of: part.name }))),
  ];
  return (
    <div class="estimates">
      <Tables label="Estimates" html={table([{ saved, report }], { format: "html" })} />
      <div class="reading">
        <h2>What was fitted</h2>
        <p>{report.summary}</p>
        <h2>Diagnostics</h2>
        {diagnostics.length > 0 ? <Diagnostics diagnostics={diagnostics} /> : <p>Nothing was flagged.</p>}
      </div>
    </div>
  );
}

function Curve({ id, factors }: { id: string; factors: number }): JSX.Element {
  const [scores, setScores] = useState(() => new Array<number>(factors).fill(factors > 1 ? 0.5 : 1));
  const { value, problem } = useLatest(() => drawing(({ curveFigure }) => curveFigure(id, scores)), [scores]);
  return (
    <div class="curve">
      <div class="sliders">
        {scores.map((score, i) => (
          <Row label={`${factors > 1 ? `Factor ${i + 1}` : "State"}: ${score.toFixed(2)}`}>
            {(ids) => (
              <input
                {...ids}
                type="range"
                min={-WIDEST_SCORE}
                max={WIDEST_SCORE}
                step={0.05}
                value={score}
                onInput={(event) => setScores(scores.with(i, event.currentTarget.valueAsNumber))}
              />
            )}
          </Row>
        ))}
        <small>In normal scores of the state's long-run law: 0 is the median, and ±2 are rare.</small>
        <Refusal problem={problem} />
      </div>
      {value && <FigureView figure={value.figure} />}
      {value && <Tables label="Yields" html={renderTable(value.table, { format: "html" })} />}
    </div>
  );
}

/** A fit's figures or tables, one of its parts at a time. */
function Details({ report, kind }: { report: Report; kind: "figures" | "tables" }): JSX.Element {
  const reports = [report, ...(report.parts ?? [])].filter((each) => each[kind].length > 0);
  const [chosen, choose] = useState(reports[0]);
  return (
    <>
      {reports.length > 1 && (
        <div class="part-choice">
          <Select
            label="Show"
            entries={reports.map((each) => [each, each === report ? "The whole fit" : each.name])}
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

export function ResultView({ entry, tab = "estimates" }: { entry: Entry; tab?: string }): JSX.Element {
  const { id } = entry;
  const { value: result, problem } = useLoaded(() => storedResult(id), [id]);
  if (!result) return <Refusal problem={problem} />;
  const { report } = result.saved;
  const details = (kind: "figures" | "tables"): JSX.Element | false =>
    [report, ...(report.parts ?? [])].some((each) => each[kind].length > 0) && <Details report={report} kind={kind} />;
  const tabs = [
    { name: "estimates", title: "Estimates", view: <Estimates result={result} notes={entry.notes} /> },
    { name: "curve", title: "Yield curve", view: result.factors && <Curve id={id} factors={result.factors} /> },
    { name: "figures", title: "Figures", view: details("figures") },
    { name: "tables", title: "Tables", view: details("tables") },
    { name: "downloads", title: "Downloads", view: <Downloads entry={entry} result={result} /> },
  ].filter(({ view }) => view);
  const open = tabs.find(({ name }) => name === tab) ?? tabs[0];
  return (
    <>
      <nav class="tabs" aria-label="Results">
        {tabs.map(({ name, title }) => (
          <a href={link("fit", id, name)} aria-current={name === open.name ? "page" : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <section class="panel" key={open.name} aria-label={open.title}>
        {open.view}
      </section>
    </>
  );
}
