import { isInputError, type Diagnostic, type Predictor, type SavedFit } from "@eigenprice/core";
import { answerOf } from "@eigenprice/report/internal";
import { predictorFor } from "eigenprice/internal";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { spelt } from "../labels.js";
import { methods, registry } from "../registry.js";
import { useLoaded } from "../state/hooks.js";
import { link } from "../state/navigation.js";
import { storedResult, type Entry, type Result } from "../state/storage.js";
import { AnswerView, Estimates } from "./answer.js";
import { Details, reportsWith } from "./details.js";
import { Downloads } from "./downloads.js";
import { ExplorerView } from "./explorer.js";
import { Refusal, VerdictView } from "./pieces.js";
import { PredictView } from "./predict.js";

function predictorOf(saved: SavedFit): Predictor | undefined {
  try {
    return predictorFor(methods, saved, { registry, fitName: "" });
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

function asNote(text: string): Diagnostic {
  return { code: "run", severity: "note", message: spelt(text), remedy: "", aboutData: true };
}

function Tabs({ entry, result, tab }: { entry: Entry; result: Result; tab?: string }): JSX.Element {
  const { saved, explorerTitle } = result;
  const report = useMemo(
    () => ({ ...saved.report, diagnostics: [...(entry.notes ?? []).map(asNote), ...saved.report.diagnostics] }),
    [saved],
  );
  const { verdict, tables } = answerOf(report);
  const predictor = predictorOf(saved);
  const details = (kind: "figures" | "tables"): JSX.Element | false =>
    reportsWith(kind, report).length > 0 && <Details report={report} kind={kind} />;
  const tabs = [
    { name: "answer", title: "Answer", view: <AnswerView report={report} /> },
    { name: "explore", title: explorerTitle, view: explorerTitle && <ExplorerView entry={entry} /> },
    { name: "predict", title: "Predict", view: predictor && <PredictView entry={entry} predictor={predictor} /> },
    // Without tables of its own, the answer shows the estimates.
    { name: "estimates", title: "Estimates", view: tables.length > 0 && <Estimates report={report} /> },
    { name: "figures", title: "Figures", view: details("figures") },
    { name: "tables", title: "Tables", view: details("tables") },
    { name: "downloads", title: "Downloads", view: <Downloads entry={entry} result={result} /> },
  ].filter(({ view }) => view);
  const open = tabs.find(({ name }) => name === tab) ?? tabs[0];
  return (
    <>
      <VerdictView verdict={verdict} />
      <nav class="tabs" aria-label="Results">
        {tabs.map(({ name, title }) => (
          <a href={link("fit", entry.id, name)} aria-current={name === open.name ? "page" : undefined}>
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

export function ResultView({ entry, tab }: { entry: Entry; tab?: string }): JSX.Element {
  const { value: result, problem } = useLoaded(() => storedResult(entry.id), [entry.id]);
  return result ? <Tabs entry={entry} result={result} tab={tab} /> : <Refusal problem={problem} />;
}
