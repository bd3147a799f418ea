export { bundledSet, bundledSets, type BundledName, type BundledSet } from "./bundled.js";
export { decodePanel, decodeSeries } from "./decode.js";
export { describeTable } from "./describe.js";
export { ambiguousMaturity, maturityOf, type NamedMaturity } from "./maturity-names.js";
export { publishers, type Publisher } from "./publishers.js";
export { parseSeries, type LongTable, type Table } from "./read.js";
export { csvPieces, tidyColumns } from "./tidy-csv.js";
export { blobReader, type Reader } from "./reader.js";
export {
  readingOptions,
  readingShape,
  type PanelOptions,
  type ReadingOptions,
  type ReadOptions,
} from "./read-options.js";
export { stanCsvFiles, type Draws } from "./stan-csv.js";
export { selectColumns } from "./table/shapes.js";
export { applyFredMdCodes } from "./transforms/fred-md.js";
export { joinByDate } from "./transforms/join.js";
export { monthEnd } from "./transforms/month-end.js";
export { excessReturns, logReturns, simpleReturns, type ReturnOptions } from "./transforms/returns.js";
export { svenssonYields } from "./transforms/svensson.js";
export { toZeroYields, type ZeroYieldOptions } from "./transforms/zero-yields.js";
