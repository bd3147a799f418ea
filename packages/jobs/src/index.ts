export { plugin } from "./built-in.js";
export { aloneOrCompared, estimatorAskedFor, ESTIMATORS, isRival, likelihoodEstimators } from "./curve-estimators.js";
export type { CurveOptions } from "./curve-estimators.js";
export type { DataKind, Files, Source } from "./kinds/kind.js";
export { kindOf } from "./kinds/kinds.js";
export { HIGHEST_BARE_COST, PORTFOLIOS, readSdfData, type PanelSource } from "./kinds/panel.js";
export { JOINED, joinedReading, type ReturnsSource } from "./kinds/returns.js";
export { readSource, type DataSource } from "./kinds/series.js";
export { YIELD_TYPES, yieldsByName } from "./named-yields.js";
export { fileStem, flagOf } from "./names.js";
export { chooseColumns, sourceFor, type FileOptions } from "./quantile-columns.js";
export { thinned } from "./thin-maturities.js";
export { timeLeft } from "./time-left.js";
export { yieldSource, type YieldDataOptions, type YieldSource } from "./yield-data.js";
export {
  EMM_MODELS,
  MODELS,
  paperComparison,
  RIVALS,
  yieldModels,
  type ModelOptions,
  type Yields,
} from "./yield-models.js";
