export { bundledSets, type BundledSet } from "../bundled.js";
export type { PanelOptions, ReadOptions } from "../read-options.js";
export { readAuthorsLayout, readPanel, type AuthorsLayout } from "./read-panel.js";
export { readSeries } from "./read-series.js";
