import { fieldsOf, isSame } from "eigenprice/internal";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  ANY_ESTIMATOR,
  fieldsOfMethod,
  readingOf,
  recognised,
  runOptions,
  sourceKindOf,
  withMethod,
} from "../draft.js";
import type { Draft } from "../draft.js";
import { withMainFile, withSparesPlaced } from "../dropped-files.js";
import { Fold, SourceContext } from "../forms/form.js";
import { UploadsContext } from "../forms/further-file.js";
import { ConfigForm, MethodForm } from "../forms/method-form.js";
import { labelOf } from "../labels.js";
import { methodNamed, methods } from "../registry.js";
import { changeDraft, draft as form } from "../state/navigation.js";
import { useColumns, useSummary } from "../state/summaries.js";
import type { Summary } from "../workers/files.js";
import { DataPanel } from "./data.js";
import { Footer } from "./footer.js";
import { SpareFile } from "./spare-files.js";

const CHOICES = [
  ...methods,
  { name: ANY_ESTIMATOR, title: "Any estimator", summary: "set every option of every part" },
];

/** Says what became of the last form's settings. */
function changeOfMethod(from: Draft, to: Draft): string | undefined {
  const set = Object.keys(from.options);
  if (set.length === 0) return undefined;
  const { title } = CHOICES.find(({ name }) => name === from.method) ?? {};
  const fields = fieldsOfMethod(methodNamed(from.method));
  const kept = set.filter((key) => isSame(from.options[key], to.options[key]));
  if (kept.length === 0) return `The settings of “${title}” do not carry over to this form.`;
  const left = set.filter((key) => !kept.includes(key));
  const labels = (keys: string[]): string =>
    fields
      .filter(({ name }) => keys.includes(name))
      .map(labelOf)
      .join(", ");
  return `Kept from “${title}”: ${labels(kept)}.${left.length > 0 ? ` This method has no ${labels(left)}.` : ""}`;
}

export function NewFit({ draft }: { draft: Draft }): JSX.Element {
  const method = methodNamed(draft.method);
  const kind = sourceKindOf(draft);
  const read = useSummary(draft.file, readingOf(draft));
  // The last summary stays while new options are read, or the page would move under a click on Fit.
  const last = useRef<Summary | undefined>(undefined);
  const isSettled = Boolean(read.value ?? read.problem);
  const summary = (last.current = isSettled ? read.value : last.current);
  useColumns("file", kind.data === "panel" ? summary?.names : summary?.series);
  useEffect(() => {
    const found = read.value && !form.value?.method && recognised(read.value.names);
    if (found) changeDraft(withSparesPlaced({ ...(form.value as Draft), ...found }));
  }, [read.value]);

  // An arrow key is enough to change the method, so each one's settings are kept.
  const earlier = useRef(new Map<string, Draft>()).current;
  const [change, setChange] = useState<string>();
  function switchTo(changed: Draft, note?: string): void {
    earlier.set(draft.method, form.value as Draft);
    setChange(note);
    changeDraft(changed);
  }
  function choose(name: string): void {
    const from = form.value as Draft;
    const to = withMethod(from, name, earlier.get(name));
    switchTo(withSparesPlaced(to), changeOfMethod(from, to));
  }
  const uploads = { uploads: draft.uploads, onChange: (all: Draft["uploads"]) => changeDraft({ uploads: all }) };
  return (
    <>
      <h1 class="unseen">New fit</h1>
      <div class="setup">
        <section class="panel" aria-label="Data" aria-busy={!isSettled}>
          <header>
            <h2>1. Data</h2>
            <button type="button" class="quiet" onClick={() => (form.value = undefined)}>
              Start again
            </button>
          </header>
          {draft.spares?.map((file) => (
            <SpareFile key={file} draft={draft} file={file} />
          ))}
          <DataPanel
            {...draft}
            read={{ ...read, value: summary }}
            onChange={changeDraft}
            onFile={(file) => changeDraft(withMainFile(draft, file))}
          />
        </section>
        <form class="panel" aria-label="Method" onSubmit={(event) => event.preventDefault()}>
          <header>
            <h2>2. Method</h2>
          </header>
          <div class="methods" role="radiogroup" aria-label="Method">
            {CHOICES.map(({ name, title, summary: purpose }) => (
              <label title={purpose}>
                <input type="radio" name="method" checked={name === draft.method} onChange={() => choose(name)} />
                <strong>{title}</strong>
                {!draft.method && <small class="purpose">{purpose}.</small>}
              </label>
            ))}
          </div>
          {summary && (method || draft.method === ANY_ESTIMATOR) && (
            <SourceContext.Provider key={draft.method} value={kind}>
              <UploadsContext.Provider value={uploads}>
                {method && (
                  <p class="purpose">
                    {method.summary}.{" "}
                    <span class="muted">Its data: {method.needs.replace(/^./, (first) => first.toLowerCase())}.</span>
                  </p>
                )}
                {change && (
                  <p class="notice" role="status">
                    {change}
                  </p>
                )}
                {method ? <MethodForm method={method} draft={draft} /> : <ConfigForm draft={draft} />}
              </UploadsContext.Provider>
              <section>
                <Fold
                  title="Seed, threads and back end"
                  fields={fieldsOf(runOptions)}
                  options={draft.run}
                  onChange={(run) => changeDraft({ run })}
                />
              </section>
              <Footer draft={draft} onConfig={method && switchTo} />
            </SourceContext.Provider>
          )}
        </form>
      </div>
    </>
  );
}
