import type { Report } from "@eigenprice/core";
import { table } from "@eigenprice/report";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { FileButton } from "../forms/controls.js";
import { discard, entries, finished, openSavedFit } from "../state/fits.js";
import { useAction, useLoaded } from "../state/hooks.js";
import { draft, link } from "../state/navigation.js";
import { storedResult, type Entry } from "../state/storage.js";
import { ReportDownloads } from "./downloads.js";
import { Refusal, Status, Tables } from "./pieces.js";

const ticked = signal<readonly string[]>([]);

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function numbered(report: Report, number: number): Report {
  return {
    ...report,
    name: `Fit ${number}: ${report.name}`,
    parts: report.parts?.map((part) => numbered(part, number)),
  };
}

function Comparison({ chosen }: { chosen: readonly Entry[] }): JSX.Element {
  const ids = chosen.map(({ id }) => id);
  const { value: results, problem } = useLoaded(() => Promise.all(ids.map(storedResult)), [ids.join()]);
  const fits = results?.map(({ saved }, i) => ({ saved, report: numbered(saved.report, chosen[i].number) }));
  return (
    <section class="panel" aria-label="Comparison">
      <h2>Side by side</h2>
      <Refusal problem={problem} />
      {fits && <Tables label="Estimates side by side" html={table(fits, { format: "html" })} />}
      {results && <ReportDownloads stem="comparison" ids={ids} results={results} />}
    </section>
  );
}

function Listed({ entry }: { entry: Entry }): JSX.Element {
  const { id, number, name, source, started, verdict } = entry;
  const toggle = (): void =>
    void (ticked.value = ticked.value.includes(id)
      ? ticked.value.filter((each) => each !== id)
      : [...ticked.value, id]);
  return (
    <li>
      <input
        type="checkbox"
        aria-label={`Compare fit ${number}`}
        disabled={!verdict}
        checked={ticked.value.includes(id)}
        onChange={toggle}
      />
      <div>
        <a href={link("fit", id)}>
          Fit {number}: {name}
        </a>
        <small>
          {source} · {WHEN.format(started)}
        </small>
      </div>
      <Status entry={entry} />
    </li>
  );
}

export function FitsScreen(): JSX.Element {
  const { problem, act } = useAction();
  const chosen = finished.value.filter(({ id }) => ticked.value.includes(id)).toReversed();
  async function deleteAll(): Promise<void> {
    if (!confirm("Delete every fit, checkpoint and copy of your data from this browser?")) return;
    await discard();
    draft.value = undefined;
  }
  return (
    <>
      <header class="heading">
        <div>
          <h1>Fits</h1>
          <p class="muted">This browser keeps each fit, with a copy of its data, until you delete it.</p>
        </div>
        <div class="actions">
          <FileButton label="Open a saved fit" onFile={(file) => act(() => openSavedFit(file))} />
          <button type="button" onClick={() => act(deleteAll)}>
            Delete everything
          </button>
        </div>
      </header>
      <Refusal problem={problem} />
      <section class="panel" aria-label="Stored fits">
        {entries.value.length === 0 ? (
          <p>
            Nothing is stored. <a href={link()}>Start a fit.</a>
          </p>
        ) : (
          <>
            <p class="muted">Tick finished fits to see them side by side.</p>
            <ul class="fits">
              {entries.value.map((entry) => (
                <Listed key={entry.id} entry={entry} />
              ))}
            </ul>
          </>
        )}
      </section>
      {chosen.length > 0 && <Comparison chosen={chosen} />}
    </>
  );
}
