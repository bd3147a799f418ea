import type { AssetPanel } from "@eigenprice/core";
import { portfolioReturns, unitGross } from "../measures/portfolio.js";
import { breathe } from "../panel.js";
import type { Categories } from "./categories.js";
import { factorSection, performanceSection } from "./performance.js";
import { mergeSections, type Explainer, type Holdings, type Section, type Subject } from "./section.js";
import { betaSection, characteristicSection } from "./sorts.js";
import { structureSections } from "./structure.js";

/** A model's weights, scaled so that their absolute values sum to one each month, with its loadings and returns. */
export function holdingsOf(panel: AssetPanel, rawWeights: Float32Array, loadings: Float32Array): Holdings {
  const weights = unitGross(panel, rawWeights);
  return { weights, loadings, factor: portfolioReturns(panel, weights) };
}

/** Statistics, tables and figures for any weights and loadings, whoever made them. */
export async function evaluate(
  subject: Subject,
  explainer: Explainer = {},
  categories?: Categories,
): Promise<Required<Section>> {
  const sections: Section[] = [];
  // A portfolio of the factors has nothing to gain from a regression on them.
  const regression = subject.weights.some(Number.isNaN) ? [] : [factorSection];
  for (const section of [performanceSection, ...regression, betaSection, characteristicSection]) {
    await breathe();
    sections.push(section(subject));
  }
  return mergeSections([...sections, ...(await structureSections(subject, explainer, categories))]);
}
