// What other eigenprice packages share with this one. Any release may change it.
export { bundledSet } from "./bundled.js";
export { describeTable } from "./describe.js";
export { ambiguousMaturity, maturityOf, type NamedMaturity } from "./maturity-names.js";
export { findName, placeOfName } from "./table/names.js";
export { csvPieces, tidyColumns } from "./tidy-csv.js";
export { readingOptions, readingShape } from "./read-options.js";
export { stanCsvFiles, type Draws } from "./stan-csv.js";
export { splitsOption } from "./transforms/returns.js";
export { RowSplitter } from "./formats/text.js";
export { dateReadings } from "./table/date-spellings.js";
export { matchRows } from "./transforms/join.js";
