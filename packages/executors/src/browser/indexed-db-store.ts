import type { Store } from "@eigenprice/core";
import { deleteDB, openDB, type IDBPDatabase } from "idb";

const RECORDS = "checkpoints";

export interface IndexedDbStore extends Store {
  /** Removes the whole database. */
  clear(): Promise<void>;
}

/** Keeps checkpoints in the browser's database of this name, so that a fit resumes after a reload. */
export function indexedDbStore(database: string): IndexedDbStore {
  let connection: Promise<IDBPDatabase> | undefined;
  const open = (): Promise<IDBPDatabase> =>
    (connection ??= openDB(database, 1, {
      upgrade: (db) => void db.createObjectStore(RECORDS),
      // An open connection would keep `clear`, here or in another tab, waiting for ever.
      blocking() {
        void connection?.then((db) => db.close());
        connection = undefined;
      },
    }));
  return {
    get: async (name) => (await open()).get(RECORDS, name),
    put: async (name, text) => void (await (await open()).put(RECORDS, text, name)),
    delete: async (name) => (await open()).delete(RECORDS, name),
    clear: () => deleteDB(database),
  };
}
