import type { Report } from "@eigenprice/core";
import { renderTable, table, termsTable } from "@eigenprice/report";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FigureView } from "../figures/figure.js";
import { Row, Select } from "../forms/controls.js";
import { spelt } from "../labels.js";
import { useLatest, useLoaded } from "../state/hooks.js";
import { link } from "../state/navigation.js";
import { storedResult, type Entry, type Result } from "../state/storage.js";
import { drawing } from "../workers/connect.js";
import { Downloads } from "./downloads.js";
import { Diagnostics, Refusal, Tables } from "./pieces.js";

function Estimates({ result: { saved }, notes = [] }: { result: Result; notes?: readonly string[] }): JSX.Element {
  const { report } = saved;
  const diagnostics = [
    ...notes.map((note) => ({ code: "data", severity: "note" as const, message: spelt(note), remedy: "" })),
    ...report.diagnostics,
    ...((!report.partsListed && report.parts) || []).flatMap((part) => part.diagnostics.map((each) => ({ ...each, of: part.name }))),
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

// A slider moves this many steps either way, which is finer than a figure can show.
const SLIDER_STEPS = 40;

function Explorer({ id }: { id: string }): JSX.Element {
  const [values, setValues] = useState<Readonly<Record<number, number>>>({});
  const { value: explored, problem } = useLatest(() => drawing(({ explore }) => explore(id, values)), [values]);
  if (!explored) return <Refusal problem={problem} />;
  const { title, caption, sliders, reach, figure, table: listed } = explored;
  return (
    <div class="explorer">
      <div class="sliders">
        {sliders.map((name, i) => (
          <Row label={`${name}: ${(values[i] ?? 0).toFixed(2)}`}>
            {(ids) => (
              <input
                {...ids}
                type="range"
                min={-reach}
                max={reach}
                step={reach / SLIDER_STEPS}
                value={values[i] ?? 0}
                onInput={(event) => setValues({ ...values, [i]: event.currentTarget.valueAsNumber })}
              />
            )}
          </Row>
        ))}
        <small>{spelt(caption)}</small>
      </div>
      <FigureView figure={figure} />
      <Tables label={listed.title || `${title}, in numbers`} html={renderTable(listed, { format: "html" })} />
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

export function ResultView({ entry, tab = "estimates" }: { entry: Entry; tab?: string }): JSX.Element {
  const { id } = entry;
  const { value: result, problem } = useLoaded(() => storedResult(id), [id]);
  if (!result) return <Refusal problem={problem} />;
  const { report } = result.saved;
  const details = (kind: "figures" | "tables"): JSX.Element | false =>
    [report, ...(report.parts ?? [])].some((each) => each[kind].length > 0) && <Details report={report} kind={kind} />;
  const tabs = [
    { name: "estimates", title: "Estimates", view: <Estimates result={result} notes={entry.notes} /> },
    { name: "explore", title: result.explorerTitle, view: result.explorerTitle && <Explorer id={id} /> },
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
