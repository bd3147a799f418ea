import { table } from "@eigenprice/report";
import { answerOf } from "@eigenprice/report/internal";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { FileButton } from "../forms/controls.js";
import { spelt } from "../labels.js";
import { discard, entries, finished, openSavedFit } from "../state/fits.js";
import { useAction, useLoaded } from "../state/hooks.js";
import { comparedFits, detailsOf, fitLabel } from "../state/names.js";
import { link } from "../state/navigation.js";
import { isPersistent } from "../state/persistence.js";
import { storedResult, type Entry } from "../state/storage.js";
import { ReportDownloads } from "./downloads.js";
import { Refusal, Status, Tables, VerdictView } from "./pieces.js";

const ticked = signal<readonly string[]>([]);

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Comparison({ chosen }: { chosen: readonly Entry[] }): JSX.Element {
  const ids = chosen.map(({ id }) => id);
  const { value: results, problem } = useLoaded(() => Promise.all(ids.map(storedResult)), [ids.join()]);
  const fits = results && comparedFits(chosen, results);
  return (
    <section class="panel" aria-label="Comparison">
      <h2>Side by side</h2>
      <Refusal problem={problem} />
      {fits?.map(({ report }, i) => (
        <VerdictView verdict={answerOf(report).verdict} of={fitLabel(chosen[i])} />
      ))}
      {fits && <Tables label="Estimates side by side" html={table(fits, { format: "html" })} />}
      {results && <ReportDownloads stem="comparison" entries={chosen} results={results} />}
    </section>
  );
}

function Listed({ entry }: { entry: Entry }): JSX.Element {
  const { id, number, started, verdict } = entry;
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
        <a href={link("fit", id)}>{fitLabel(entry)}</a> <Status entry={entry} />
        {verdict && <p>{spelt(verdict.text)}</p>}
        <small>
          {detailsOf(entry)} · {WHEN.format(started)}
        </small>
      </div>
    </li>
  );
}

export function FitsScreen(): JSX.Element {
  const { problem, act } = useAction();
  const chosen = finished.value.filter(({ id }) => ticked.value.includes(id)).toReversed();
  async function deleteAll(): Promise<void> {
    if (!confirm("Delete every fit, checkpoint and copy of your data from this browser?")) return;
    await discard();
  }
  return (
    <>
      <header class="heading">
        <div>
          <h1>Fits</h1>
          <p class="muted">
            This browser keeps each fit, with a copy of its data, until you delete it.
            {!isPersistent.value &&
              entries.value.length > 0 &&
              " It may clear them if its disk runs short, so download those that matter."}
          </p>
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
