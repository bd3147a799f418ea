import { InputError, type SavedFit } from "@eigenprice/core";
import { indexedDbStore, type IndexedDbStore } from "@eigenprice/executors/browser";
import { deleteDB, openDB, type IDBPDatabase } from "idb";
import type { Config } from "../command.js";
import type { Draft } from "../methods/method.js";
import type { Problem } from "../problem.js";
import { build } from "../registry.js";

/** A fit in the list. One that was opened from a file has no config. */
export type Entry = {
  readonly id: string;
  readonly number: number;
  readonly started: number;
  readonly name: string;
  readonly source: string;
  readonly config?: Config;
  readonly notes?: readonly string[];
  readonly verdict?: "finished" | "unreliable";
  readonly problem?: Problem;
};

/** `saved` lacks its payload, which only `file` has, so that showing a fit does not mean parsing it. */
export type Result = {
  readonly saved: SavedFit;
  readonly file: Blob;
  readonly factors?: number;
  readonly hasOutputs: boolean;
};

type Shelves = { entries: Entry; drafts: Draft; results: Result };
type Schema = { [Name in keyof Shelves]: { key: string; value: Shelves[Name] } };

const DATABASE = "eigenprice-workbench";
const SHELVES = ["entries", "drafts", "results"] as const;

async function using<T>(work: (db: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const db = await openDB<Schema>(DATABASE, 1, {
    upgrade: (made) => SHELVES.forEach((name) => made.createObjectStore(name)),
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

export const storedEntries = (): Promise<Entry[]> => using((db) => db.getAll("entries"));

async function stored<Name extends keyof Shelves>(shelf: Name, id: string): Promise<Shelves[Name]> {
  const found = await using((db) => db.get(shelf, id));
  if (found) return found as Shelves[Name];
  throw new InputError("deleted-fit", "This fit has been deleted.", "Reload the page.");
}

export const storedDraft = (id: string): Promise<Draft> => stored("drafts", id);
export const storedResult = (id: string): Promise<Result> => stored("results", id);

/** Stores all of these or none. A draft brings a copy of its files. */
export function store(entry: Entry, { draft, result }: { draft?: Draft; result?: Result } = {}): Promise<unknown> {
  return using((db) => {
    const transaction = db.transaction(SHELVES, "readwrite");
    return Promise.all([
      transaction.objectStore("entries").put(entry, entry.id),
      draft && transaction.objectStore("drafts").put(draft, entry.id),
      result && transaction.objectStore("results").put(result, entry.id),
      transaction.done,
    ]);
  });
}

export async function remove(id: string): Promise<void> {
  await checkpointsOf(id).clear();
  await using((db) => Promise.all(SHELVES.map((shelf) => db.delete(shelf, id))));
}

/** Other sites may share this origin, so only our own databases go. */
export async function removeAll(): Promise<void> {
  for (const { name } of await indexedDB.databases()) if (name?.split("/")[0] === DATABASE) await deleteDB(name);
}
