export { indexedDbStore, type IndexedDbStore } from "./indexed-db-store.js";
export { serveSlices, webWorkers, type WebWorkersOptions } from "./web-workers.js";
