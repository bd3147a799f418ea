import type { AssetPanel, Table } from "@eigenprice/core";
import { portfolioReturns, unitGross } from "../measures/portfolio.js";
import { yieldToEventLoop } from "../panel.js";
import type { FactorStatistics, PerformanceStatistics } from "../statistics.js";
import type { Categories } from "./categories.js";
import { factorSection, performanceSection } from "./performance.js";
import {
  mergeSections,
  type DetailedSection,
  type WeightStructure,
  type Holdings,
  type Section,
  type SdfPortfolio,
} from "./section.js";
import { betaSection, characteristicSection } from "./sorts.js";
import { structureSections } from "./structure.js";

/** A report on one set of weights and loadings. */
export type Evaluation = Omit<Required<Section>, "statistics"> & {
  readonly statistics: PerformanceStatistics & FactorStatistics;
  /** Every sorted portfolio and every variable's importance, of which `tables` show only some. */
  readonly details: readonly Table[];
};

/** A model's weights, scaled so that their absolute values sum to one each month, with its loadings and returns. */
export function holdingsOf(panel: AssetPanel, rawWeights: Float32Array, loadings: Float32Array): Holdings {
  const weights = unitGross(panel, rawWeights);
  return { weights, loadings, factor: portfolioReturns(panel, weights) };
}

/** Statistics, tables and figures for any weights and loadings, whoever made them. */
export async function evaluate(
  portfolio: SdfPortfolio,
  structure: WeightStructure = {},
  categories?: Categories,
): Promise<Evaluation> {
  const sections: DetailedSection[] = [];
  // A portfolio of the factors has nothing to gain from a regression on them.
  const regression = portfolio.weights.some(Number.isNaN) ? [] : [factorSection];
  for (const section of [performanceSection, ...regression, betaSection, characteristicSection]) {
    await yieldToEventLoop();
    sections.push(section(portfolio));
  }
  sections.push(...(await structureSections(portfolio, structure, categories)));
  const merged = mergeSections(sections) as Omit<Evaluation, "details">;
  return { ...merged, details: sections.flatMap(({ details }) => details ?? []) };
}
