import { InputError, loadFit, type Explorer, type Fit, type Plain } from "@eigenprice/core";
import { kindOf } from "eigenprice/internal";
import { methods, plugins } from "../registry.js";
import { storedDraft, storedEntry, storedResult } from "../state/storage.js";
import { csvFile, filesOf } from "./files.js";

export function explorerOf(fit: Fit, data?: Plain): Explorer | undefined {
  return methods.map((method) => method.explore?.(fit, data)).find(Boolean);
}

/** A fit that was opened from a file has none. */
async function fittedData(id: string): Promise<Plain | undefined> {
  const entry = await storedEntry(id);
  if (!entry.config) return undefined;
  const { file, uploads } = await storedDraft(entry);
  return kindOf(entry.config.data).read(entry.config.data, filesOf([file, ...Object.values(uploads)]));
}

async function open(id: string): Promise<Explorer> {
  const explorer = explorerOf(loadFit(await (await storedResult(id)).file.text(), plugins), await fittedData(id));
  if (explorer) return explorer;
  throw new InputError("no-explorer", "No method of this site can draw this fit.", "Use a site built with its plugin.");
}

let latest: { id: string; explorer: Explorer } | undefined;

async function explorerFor(id: string): Promise<Explorer> {
  if (latest?.id !== id) latest = { id, explorer: await open(id) };
  return latest.explorer;
}

export type Controls = Omit<Explorer, "draw">;

export async function explorerControls(id: string): Promise<Controls> {
  const { title, caption, sliders, stops } = await explorerFor(id);
  return { title, caption, sliders, stops };
}

/** A stored fit's figure where its sliders have these values. */
export async function explore(
  id: string,
  values: readonly number[],
): Promise<Omit<ReturnType<Explorer["draw"]>, "output">> {
  const { figure, table } = (await explorerFor(id)).draw(values);
  return { figure, table };
}

export async function exploredFile(id: string, values: readonly number[]): Promise<[string, Blob]> {
  return csvFile((await explorerFor(id)).draw(values).output);
}
