export { bundledSets, type BundledSet } from "../bundled.js";
export type { ReadOptions } from "../parse-series.js";
export { readSeries } from "./read-series.js";
