import { signal } from "@preact/signals";
import type { Options } from "eigenprice/internal";
import { useEffect } from "preact/hooks";
import type { Upload } from "../draft.js";
import { inWorker } from "../workers/connect.js";
import type { Summary } from "../workers/files.js";
import { useLoaded, type Loaded } from "./hooks.js";

/** More columns than this would make the page slow, and nobody would read them. */
export const MOST_LISTED = 1000;

/** So that coming back to the form does not read a large file again. */
const lastRead = new WeakMap<File, { options: string; summary: Summary }>();

export async function summaryOf(upload: Upload, reading: Options, signal?: AbortSignal): Promise<Summary> {
  const options = JSON.stringify(reading);
  const known = upload instanceof File ? lastRead.get(upload) : undefined;
  if (known?.options === options) return known.summary;
  const summary = await inWorker(({ summarise }) => summarise(upload, reading), signal);
  if (upload instanceof File) lastRead.set(upload, { options, summary });
  return summary;
}

export function useSummary(upload: Upload | undefined, reading: Options): Loaded<Summary> {
  const load = (signal: AbortSignal): Promise<Summary> | undefined =>
    upload ? summaryOf(upload, reading, signal) : undefined;
  return useLoaded(load, [upload, JSON.stringify(reading)]);
}

/** The columns of the form's files, under the keys by which `columnsOf` names them. */
export const columnsRead = signal<Readonly<Record<string, readonly string[] | undefined>>>({});

/** Offers a file's columns to the form's fields, for as long as the caller is on the page. */
export function useColumns(key: string, names: readonly string[] | undefined): void {
  useEffect(() => {
    columnsRead.value = { ...columnsRead.value, [key]: names?.slice(0, MOST_LISTED) };
    return () => void (columnsRead.value = { ...columnsRead.value, [key]: undefined });
  }, [key, names]);
}
