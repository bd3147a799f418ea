import { parseSavedFit, type Diagnostic, type Prediction, type Report, type Table } from "@eigenprice/core";
import { completeReport } from "@eigenprice/core/internal";
import { page } from "@eigenprice/report";
import { contextOf, predictorFor, runPredictor, spellReport } from "eigenprice/internal";
import { nameOf, type Draft } from "../draft.js";
import { asLabel } from "../labels.js";
import { methods, plugins } from "../registry.js";
import { storedResult, type Entry } from "../state/storage.js";
import { csvFile, filesOf } from "./files.js";

/** The data that a fit is to be used on, and what is asked of it. */
export type Request = Pick<Draft, "file" | "reading" | "options" | "uploads">;

/** Without a report, a prediction is its first long table, whose last rows are the `preview`. */
export type Predicted = { readonly files: readonly [string, Blob][] } & (
  { readonly report: Report } | { readonly preview: Table; readonly notes: readonly Diagnostic[] }
);

const PREVIEW_ROWS = 30;

function previewOf({ name, columns }: Prediction["outputs"][number]): Table {
  const count = columns[0].values.length;
  const first = Math.max(0, count - PREVIEW_ROWS);
  return {
    id: name,
    title: `The last ${count - first} of ${count} rows of ${name}.csv`,
    columns: columns.map((column) => column.name),
    rows: Array.from({ length: count - first }, (_, row) => columns.map(({ values }) => values[first + row])),
  };
}

/** What `eigenprice predict` gives for a stored fit. */
export async function predict({ id, number, config }: Entry, request: Request): Promise<Predicted> {
  const fitName = `Fit ${number}`;
  const saved = parseSavedFit(await (await storedResult(id)).file.text(), fitName);
  const uploads = filesOf([request.file, ...Object.values(request.uploads)]);
  const context = { ...contextOf(plugins, uploads), fitName, fitted: config?.data };
  const source = { file: nameOf(request.file), ...request.reading };
  const predictor = predictorFor(methods, saved, context);
  const { report: draft, outputs } = await runPredictor(predictor, saved, source, request.options, context);
  const files = outputs.map(csvFile);
  if (!draft) return { files, preview: previewOf(outputs[0]), notes: outputs[0].notes ?? [] };
  return { files, report: spellReport(completeReport(draft), asLabel) };
}

export const predictionPage = (report: Report): Promise<string> => page([{ report }]);
