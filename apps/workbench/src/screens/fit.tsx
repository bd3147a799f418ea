import type { JSX } from "preact";
import { FigureView } from "../figures/figure.js";
import { discard, elsewhere, resume, runs, stopWaiting, waiting, type Run } from "../state/fits.js";
import { useAction } from "../state/hooks.js";
import { detailsOf, fitLabel } from "../state/names.js";
import { draft, link } from "../state/navigation.js";
import { storedDraft, type Entry } from "../state/storage.js";
import { Refusal, Status } from "./pieces.js";
import { ResultView } from "./result.js";

function Running({ run }: { run: Run }): JSX.Element {
  const { overall = 0, stage = "reading the data", left = "" } = run.advance.value ?? {};
  return (
    <>
      <section class="panel" aria-label="Progress">
        <header>
          <h2>Progress</h2>
          <button type="button" aria-disabled={run.stopping.value} onClick={() => run.cancel()}>
            {run.stopping.value ? "Stopping…" : "Cancel"}
          </button>
        </header>
        <label class="advance">
          <span>{[`${Math.floor(100 * overall)}% done`, left].filter(Boolean).join(", ")}</span>
          <progress value={overall} max={1} />
        </label>
        <p class="muted">Now: {stage}.</p>
        <p class="muted">Work is saved every few seconds, so a reload loses little.</p>
      </section>
      {run.figures.value.length > 0 && (
        <section class="panel" aria-label="Live figures">
          {run.figures.value.map((figure) => (
            <FigureView key={figure.id} figure={figure} live />
          ))}
        </section>
      )}
    </>
  );
}

function Paused({ entry: { id, problem } }: { entry: Entry }): JSX.Element {
  if (elsewhere.value.includes(id))
    return <section class="panel">This fit is running in another tab. Its results will appear here too.</section>;
  if (waiting.value.includes(id)) {
    return (
      <section class="panel">
        <p>This fit starts when the earlier ones have ended.</p>
        <button type="button" onClick={() => stopWaiting(id)}>
          Cancel
        </button>
      </section>
    );
  }
  return (
    <section class="panel">
      <Refusal problem={problem} />
      {!problem && <p>The work so far is saved. Resuming gives the same result as a fit that was never stopped.</p>}
      <button type="button" class={problem ? undefined : "primary"} onClick={() => resume(id)}>
        {problem ? "Try again" : "Resume"}
      </button>
    </section>
  );
}

export function FitScreen({ entry, tab }: { entry: Entry; tab?: string }): JSX.Element {
  const { id, number, config, verdict } = entry;
  const run = runs.value.get(id);
  const { problem, act } = useAction();
  async function edit(): Promise<void> {
    draft.value = await storedDraft(entry);
    location.hash = link();
  }
  async function remove(): Promise<void> {
    if (!confirm(`Delete fit ${number} and its copy of the data from this browser?`)) return;
    await discard(id);
    location.hash = link("fits");
  }
  return (
    <>
      <header class="heading">
        <div>
          <h1>{fitLabel(entry)}</h1>
          <p class="muted">
            <span role="status">{verdict ? <span class="unseen">Finished.</span> : <Status entry={entry} />}</span>{" "}
            {detailsOf(entry)}
          </p>
        </div>
        <div class="actions">
          {config && (
            <button type="button" onClick={() => act(edit)}>
              Change and fit again
            </button>
          )}
          <button type="button" onClick={() => act(remove)}>
            Delete
          </button>
        </div>
      </header>
      <Refusal problem={problem} />
      {verdict && <ResultView entry={entry} tab={tab} />}
      {!verdict && (run ? <Running run={run} /> : <Paused entry={entry} />)}
    </>
  );
}
