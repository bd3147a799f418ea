// What other eigenprice packages share with this one. Any release may change it.
export { crossMeans } from "./classical/factor-tests.js";
export { walkForwardSchema } from "./compare/samples.js";
export { fitMacroScaling, macroNotes, scaleMacro, type MacroScaling } from "./macro-scaling.js";
export { unitGross } from "./measures/portfolio.js";
export { largestOnly, netReturns } from "./measures/trading.js";
export { gramRows, independentColumns, monthMoments, pooledGram, rowsIn } from "./moments.js";
export type { MomentsInput, MonthMoments } from "./moments.js";
export {
  checkSample,
  filledMonths,
  firstMonths,
  knownCounts,
  sharedBytes,
  sharedFloats,
  wholeSample,
  widestMonth,
  yieldToEventLoop,
} from "./panel.js";
export { checkFactors, factorReturns } from "./positions.js";
export { findName } from "./prepare/data.js";
export { newMonthsOptions } from "./prepare/new-months.js";
export { Ranker } from "./ranker.js";
export { mergeSections, someOf } from "./report/section.js";
export { sdfOptions } from "./sdf.js";
export { savedAndReport } from "./statistics.js";
