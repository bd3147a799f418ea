import { InputError, type Diagnostic, type SavedFit, type Verdict } from "@eigenprice/core";
import { indexedDbStore, type IndexedDbStore } from "@eigenprice/executors/browser";
import { answerOf } from "@eigenprice/report/internal";
import { spellReport } from "eigenprice/internal";
import { deleteDB, openDB, type IDBPDatabase } from "idb";
import type { Config } from "../command.js";
import type { Draft } from "../draft.js";
import { asLabel } from "../labels.js";
import type { Problem } from "../problem.js";
import { build } from "../registry.js";
import { explorerTitleOf, hasEarlierVerdict, upgradeDraft, type EarlierDraft } from "./earlier-formats.js";

/** A fit in the list. One that was opened from a file has no config. */
export type Entry = {
  readonly id: string;
  readonly number: number;
  readonly started: number;
  readonly name: string;
  readonly source: string;
  /** The first and last date of its data, in words. */
  readonly dates?: string;
  /** What was changed in the form, such as "Lags: 3". */
  readonly settings?: readonly string[];
  readonly config?: Config;
  /** What its method decided about the data. They join the diagnostics of its result. */
  readonly jobNotes?: readonly Diagnostic[];
  /** What came up while it ran. */
  readonly notes?: readonly string[];
  /** It has one once it has finished. */
  readonly verdict?: Verdict;
  /** Where its sliders were left. */
  readonly explored?: readonly number[];
  readonly problem?: Problem;
};

/** `saved` lacks its payload, which only `file` has, so that showing a fit does not mean parsing it. */
export type Result = {
  readonly saved: SavedFit;
  readonly file: Blob;
  /** The title of its tab with sliders, if it has one. */
  readonly explorerTitle?: string;
  readonly hasOutputs: boolean;
};

type Stored = { entries: Entry; drafts: Draft | EarlierDraft; results: Result };
type Schema = { [Name in keyof Stored]: { key: string; value: Stored[Name] } };

const DATABASE = "eigenprice-workbench";
const STORES = ["entries", "drafts", "results"] as const;

async function using<T>(work: (db: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const db = await openDB<Schema>(DATABASE, 1, {
    upgrade: (made) => STORES.forEach((name) => made.createObjectStore(name)),
  });
  return work(db).finally(() => db.close());
}

export function checkpointsOf(id: string): IndexedDbStore {
  const { get, put, delete: drop, clear } = indexedDbStore(`${DATABASE}/${id}`);
  return {
    get: (name) => get(build + name),
    put: (name, text) => put(build + name, text),
    delete: (name) => drop(build + name),
    clear,
  };
}

export async function storedEntries(): Promise<Entry[]> {
  const upgraded = async (entry: Entry): Promise<Entry> =>
    hasEarlierVerdict(entry)
      ? { ...entry, verdict: answerOf((await storedResult(entry.id)).saved.report).verdict }
      : entry;
  return Promise.all((await using((db) => db.getAll("entries"))).map(upgraded));
}

async function stored<Name extends keyof Stored>(name: Name, id: string): Promise<Stored[Name]> {
  const found = await using((db) => db.get(name, id));
  if (found) return found as Stored[Name];
  throw new InputError("deleted-fit", "This fit has been deleted.", "Reload the page.");
}

export const storedEntry = (id: string): Promise<Entry> => stored("entries", id);

export async function storedDraft({ id, config }: Entry): Promise<Draft> {
  return upgradeDraft(await stored("drafts", id), config as Config);
}

/** Its report names options by their labels. Its file is as the library wrote it. */
export async function storedResult(id: string): Promise<Result> {
  const result = await stored("results", id);
  const saved = { ...result.saved, report: spellReport(result.saved.report, asLabel) };
  return { ...result, saved, explorerTitle: explorerTitleOf(result) };
}

/** Stores all of these or none. A draft brings a copy of its files. */
export function store(entry: Entry, { draft, result }: { draft?: Draft; result?: Result } = {}): Promise<unknown> {
  return using((db) => {
    const transaction = db.transaction(STORES, "readwrite");
    return Promise.all([
      transaction.objectStore("entries").put(entry, entry.id),
      draft && transaction.objectStore("drafts").put(draft, entry.id),
      result && transaction.objectStore("results").put(result, entry.id),
      transaction.done,
    ]);
  });
}

/** Changes an entry, unless another tab has deleted it. */
export function amend(id: string, changes: Partial<Entry>): Promise<void> {
  return using(async (db) => {
    const cursor = await db.transaction("entries", "readwrite").store.openCursor(id);
    await cursor?.update({ ...cursor.value, ...changes });
  });
}

export async function remove(id: string): Promise<void> {
  await checkpointsOf(id).clear();
  await using((db) => Promise.all(STORES.map((name) => db.delete(name, id))));
}

/** Other sites may share this origin, so only our own databases go. */
export async function removeAll(): Promise<void> {
  for (const { name } of await indexedDB.databases()) if (name?.split("/")[0] === DATABASE) await deleteDB(name);
}
