import type { Plugin } from "@eigenprice/core";
import { release } from "./release.js";
import { sdf } from "./sdf.js";

export { alphaTests, crossMeans, hansenJagannathan, twoPass } from "./classical/factor-tests.js";
export type { AlphaTests, ChanceTest, Premia } from "./classical/factor-tests.js";
export { famaMacBeth, type FamaMacBeth } from "./classical/fama-macbeth.js";
export { sharpeInterval, type Interval } from "./compare/bootstrap.js";
export { fitMacroScaling, macroNotes, scaleMacro, type MacroScaling } from "./macro-scaling.js";
export { losses, meanAndSpread, portfolioReturns, sharpeRatio, turnover, unitGross } from "./measures/portfolio.js";
export { pricing, type Pricing } from "./measures/pricing.js";
export { regress, type Regression } from "./measures/regression.js";
export { sortedPortfolios, type Sorted } from "./measures/sorts.js";
export { largestOnly, netReturns } from "./measures/trading.js";
export { gramRows, independentColumns, monthMoments, pooledGram, rowsIn } from "./moments.js";
export type { MomentsInput, MonthMoments } from "./moments.js";
export {
  breathe,
  checkSample,
  filledMonths,
  firstMonths,
  knownCounts,
  sharedBytes,
  sharedFloats,
  widestMonth,
  type Months,
} from "./panel.js";
export { checkFactors, factorReturns } from "./positions.js";
export { panelOfReturns } from "./prepare/past-returns.js";
export { prepare, type Prepared } from "./prepare/prepare.js";
export { isRateName, type SdfData } from "./prepare/recipe.js";
export type { Splits } from "./prepare/splits.js";
export { Ranker } from "./ranker.js";
export { PAPER_CATEGORIES, type Categories } from "./report/categories.js";
export { evaluate, holdingsOf } from "./report/evaluate.js";
export { mergeSections, someOf, type Holdings, type Section } from "./report/section.js";
export type { SdfFits } from "./sdf-fit.js";
export { sdf, type SdfOptions } from "./sdf.js";
export { simulateSdf, type Simulation } from "./simulate.js";

export const plugin: Plugin = { contract: 1, ...release, components: [sdf] };
