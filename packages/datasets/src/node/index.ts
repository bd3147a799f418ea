export { bundledSets, type BundledSet } from "../bundled.js";
export type { PanelOptions, ReadOptions } from "../read-options.js";
export { readAuthorsLayout, type AuthorsLayout } from "./authors-layout.js";
export { download, downloads, type Download, type DownloadOptions } from "./download.js";
export { readPanel, readSeries, readTable } from "./read.js";
