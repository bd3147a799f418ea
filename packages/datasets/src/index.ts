export { bundledSets, type BundledSet } from "./bundled.js";
export { parseSeries, type ReadOptions } from "./parse-series.js";
export { toZeroYields, type ZeroYieldOptions } from "./zero-yields.js";
