import { InputError, type Output } from "@eigenprice/core";
import { blobReader, type PanelOptions } from "@eigenprice/datasets";
import { bundledSet, csvPieces, describeTable } from "@eigenprice/datasets/internal";
import type { Files } from "eigenprice/internal";
import { nameOf, type Upload } from "../draft.js";
import { SERVER_GONE } from "../problem.js";

/** What was read from a file. */
export type Summary = {
  readonly facts: readonly string[];
  /** A row on each column, under a row of headings. */
  readonly columns: readonly (readonly string[])[];
  readonly names: readonly string[];
  /** Its first and last date, in words. */
  readonly dates?: string;
  /** The names of its series: in a long table, they come from the ids. */
  readonly series: readonly string[];
};

async function fetchBundled(file: string): Promise<Blob> {
  const response = await fetch(new URL(`data/${file}`, import.meta.url)).catch(() => undefined);
  if (response?.ok) return response.blob();
  throw SERVER_GONE;
}

export function filesOf(uploads: readonly (Upload | undefined)[]): Files {
  const byName = new Map<string, File>();
  for (const file of uploads.filter((upload) => upload instanceof File)) {
    const { size, lastModified } = byName.get(nameOf(file)) ?? file;
    if (size !== file.size || lastModified !== file.lastModified)
      throw new InputError("ambiguous-name", `Two different files are named "${file.name}".`, "Rename one of them.");
    byName.set(nameOf(file), file);
  }
  async function readText(name: string): Promise<string> {
    const file = byName.get(name);
    if (file) return file.text();
    throw new InputError("no-such-file", `No file named "${name}" has been added.`, "Add it to the form.");
  }
  return { ...blobReader(byName, fetchBundled), readText };
}

export async function summarise(upload: Upload, options: PanelOptions): Promise<Summary> {
  const table = await filesOf([upload]).readTable(nameOf(upload), options);
  const { data } = table;
  const { names } = data;
  const series =
    "ids" in data ? data.ids.flatMap((id) => (names.length > 1 ? names.map((name) => `${id}.${name}`) : id)) : names;
  const dates = data.dates ? `${data.dates[0]} to ${data.dates.at(-1)}` : undefined;
  return { ...describeTable(table, bundledSet(nameOf(upload))), names, dates, series };
}

/** A long table as `--out` writes it, with its file's name. */
export function csvFile(output: Output): [string, Blob] {
  return [`${output.name}.csv`, new Blob([...csvPieces(output)], { type: "text/csv" })];
}
