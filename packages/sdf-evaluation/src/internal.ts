// What other eigenprice packages share with this one. Any release may change it.
export { leadsFigure } from "./answer/figure.js";
export { judge } from "./answer/verdict.js";
export { weightsPrediction } from "./answer/weights.js";
export { crossMeans } from "./classical/factor-tests.js";
export { walkForwardSchema } from "./compare/samples.js";
export { standingOf, type Contender } from "./compare/standing.js";
export { namingsOf } from "./compare/labels.js";
export { fitMacroScaling, macroNotes, scaleMacro, type MacroScaling } from "./macro-scaling.js";
export { marketReturns } from "./measures/market.js";
export { meanAndDeviation, unitGross } from "./measures/portfolio.js";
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
export { columnOf, findName, isNone, nameIn } from "./prepare/data.js";
export { blanked, MISSING_CODES } from "./prepare/missing-codes.js";
export { dateIn, monthNumber } from "./prepare/months.js";
export { newMonthsOptions } from "./prepare/new-months.js";
export { chooseRate, FACTOR_NAME } from "./prepare/risk-free.js";
export { Ranker } from "./ranker.js";
export { CUMULATIVE, cumulative, mergeSections } from "./report/section.js";
export { tableOutput } from "./sdf-fit.js";
export { sdfOptions } from "./sdf.js";
export { savedAndReport } from "./statistics.js";
