import type { Plugin } from "@eigenprice/core";
import { release } from "./release.js";
import { sdf } from "./sdf.js";

export { unscored } from "./answer/unscored.js";
export { alphaTests, hansenJagannathan, twoPass } from "./classical/factor-tests.js";
export type { AlphaTests, HypothesisTest, Premia } from "./classical/factor-tests.js";
export { famaMacBeth, type FamaMacBeth } from "./classical/fama-macbeth.js";
export { sharpeInterval, type Interval } from "./compare/bootstrap.js";
export { portfolioReturns, sharpeRatio, turnover } from "./measures/portfolio.js";
export { panelOfReturns } from "./prepare/past-returns.js";
export { prepare, type Prepared } from "./prepare/prepare.js";
export type { SdfData } from "./prepare/data.js";
export type { NewMonthsOptions } from "./prepare/new-months.js";
export type { Splits } from "./prepare/splits.js";
export { PAPER_CATEGORIES, type Categories } from "./report/categories.js";
export { evaluate, holdingsOf, type Evaluation } from "./report/evaluate.js";
export type { Holdings, Section } from "./report/section.js";
export type { SdfFits } from "./sdf-fit.js";
export { sdf, type SdfOptions } from "./sdf.js";
export type { SdfModelFit, SdfModelStatistics, SdfStatistics } from "./statistics.js";
export { simulateSdf, type Simulation } from "./simulate.js";

export const plugin: Plugin = { contract: 1, ...release, components: [sdf] };
