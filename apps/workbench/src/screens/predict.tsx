import type { Predictor } from "@eigenprice/core";
import { renderTable } from "@eigenprice/report";
import { answerOf } from "@eigenprice/report/internal";
import { fieldsOf, whereSet } from "eigenprice/internal";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { nameOf } from "../draft.js";
import { FileButton } from "../forms/controls.js";
import { Form } from "../forms/form.js";
import { UploadsContext } from "../forms/further-file.js";
import { spelt } from "../labels.js";
import { useAction, useLoaded } from "../state/hooks.js";
import { storedDraft, type Entry } from "../state/storage.js";
import { useSummary } from "../state/summaries.js";
import { drawing, inWorker } from "../workers/connect.js";
import type { Predicted, Request } from "../workers/predicting.js";
import { AnswerView } from "./answer.js";
import { DataPanel } from "./data.js";
import { Diagnostics, FileButtons, Refusal, save, Tables, VerdictView } from "./pieces.js";
import { Details } from "./details.js";

type Props = { readonly entry: Entry; readonly predictor: Predictor };

/** The fit's own files. Their later rows are what is new, so the last date that was fitted does not carry over. */
async function ownRequest({ entry, predictor }: Props): Promise<Request | undefined> {
  if (!entry.config) return undefined;
  const { file, reading, options, uploads } = await storedDraft(entry);
  const further = fieldsOf(predictor.options).filter((field) => field.file && uploads[field.name]);
  const named = further.map(({ name }) => [name, options[name] ?? nameOf(uploads[name] as File)]);
  return { file, reading: whereSet({ ...reading, to: undefined }), options: Object.fromEntries(named), uploads };
}

function PredictedView({ stem, predicted }: { stem: string; predicted: Predicted }): JSX.Element {
  const element = useRef<HTMLElement>(null);
  useEffect(() => element.current?.scrollIntoView(), [predicted]);
  const { problem, act } = useAction();
  const report = "report" in predicted ? predicted.report : undefined;
  return (
    <section ref={element} class="predicted" aria-label="Prediction">
      {report && <VerdictView verdict={answerOf(report).verdict} />}
      <div class="actions">
        <span class="muted">Download</span>
        {report && (
          <button
            type="button"
            onClick={() =>
              act(async () => save(`${stem}.html`, await drawing(({ predictionPage }) => predictionPage(report))))
            }
          >
            Report
          </button>
        )}
        <FileButtons stem={stem} files={predicted.files} />
      </div>
      <Refusal problem={problem} />
      {"report" in predicted ? (
        <>
          <AnswerView report={predicted.report} />
          <Details report={predicted.report} kind="tables" />
        </>
      ) : (
        <>
          <Diagnostics
            diagnostics={predicted.notes.map((note) => ({
              ...note,
              message: spelt(note.message),
              remedy: spelt(note.remedy),
              of: [],
            }))}
          />
          <Tables label="Preview" html={renderTable(predicted.preview, { format: "html" })} />
        </>
      )}
    </section>
  );
}

function RequestForm({ entry, predictor, first }: Props & { first: Request }): JSX.Element {
  const [request, setRequest] = useState(first);
  const [predicted, setPredicted] = useState<{ of: Request; value: Predicted }>();
  const { busy, problem, act, setProblem } = useAction();
  const read = useSummary(request.file, request.reading);
  const change = (changes: Partial<Request>): void => setRequest((last) => ({ ...last, ...changes }));
  useEffect(() => setProblem(undefined), [request]);
  async function run(): Promise<void> {
    setPredicted(undefined);
    setPredicted({ of: request, value: await inWorker<Predicted>(({ predict }) => predict(entry, request)) });
  }
  function take(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    change({ file });
  }
  return (
    <>
      <div class="setup request" onDrop={take}>
        <div>
          <DataPanel {...request} read={read} onChange={change} onFile={(file) => change({ file })} />
        </div>
        <form onSubmit={(event) => event.preventDefault()}>
          <UploadsContext.Provider value={{ uploads: request.uploads, onChange: (uploads) => change({ uploads }) }}>
            <Form
              heading="Options"
              title="More options"
              fields={fieldsOf(predictor.options)}
              options={request.options}
              onChange={(options) => change({ options })}
            />
          </UploadsContext.Provider>
          <Refusal problem={problem} />
          <button class="primary" aria-disabled={busy} onClick={() => act(run)}>
            {busy ? "Working…" : "Predict"}
          </button>
        </form>
      </div>
      {/* Numbers must not stand under a form that no longer gives them. */}
      {predicted?.of === request && (
        <PredictedView stem={`fit-${entry.number}-prediction`} predicted={predicted.value} />
      )}
    </>
  );
}

/** Uses a fit on its own data or on newer ones, as `eigenprice predict` does. */
export function PredictView(props: Props): JSX.Element {
  const [file, setFile] = useState<File>();
  const { value: own, problem } = useLoaded(() => ownRequest(props), [props.entry.id]);
  const first = file ? { file, reading: {}, options: {}, uploads: {} } : own;
  return (
    <>
      <p class="purpose">
        This gives {props.predictor.summary} from the data below, without fitting again. To bring it up to date, use a
        newer file.
      </p>
      <Refusal problem={problem} />
      {first && <RequestForm {...props} first={first} />}
      {!first && !props.entry.config && <FileButton label="Choose a file" primary onFile={setFile} />}
    </>
  );
}
