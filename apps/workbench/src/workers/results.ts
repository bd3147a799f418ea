import { loadFit, parseSavedFit, saveFit, type Fit } from "@eigenprice/core";
import { page } from "@eigenprice/report";
import { plugins, registry } from "../registry.js";
import { comparedFits, detailsOf, fitLabel } from "../state/names.js";
import { storedResult, type Entry, type Result } from "../state/storage.js";
import { explorerOf } from "./explore.js";
import { csvFile } from "./files.js";

export function resultOf(fit: Fit): Result {
  return {
    saved: { ...fit.saved, payload: null },
    file: new Blob([saveFit(fit)], { type: "application/json" }),
    explorerTitle: explorerOf(fit)?.title,
    hasOutputs: fit.outputs !== undefined,
  };
}

export async function importFit(file: File): Promise<Result> {
  return resultOf(registry.restore(parseSavedFit(await file.text(), `"${file.name}"`)));
}

/** The long tables that `--out` writes, by file name. */
export async function outputFiles(file: Blob): Promise<[string, Blob][]> {
  const outputs = (await loadFit(await file.text(), plugins).outputs?.()) ?? [];
  return outputs.map(csvFile);
}

export async function reportPage(entries: readonly Entry[]): Promise<string> {
  const results = await Promise.all(entries.map(({ id }) => storedResult(id)));
  const title = entries.map((entry) => `${fitLabel(entry)}, on ${detailsOf(entry)}.`).join(" ");
  return page(comparedFits(entries, results), { title });
}
