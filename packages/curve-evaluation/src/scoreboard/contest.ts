import { dieboldMariano, mean } from "@eigenprice/numerics";
import { logScoreGains, type Standing, type Standings } from "./standings.js";

// The conventional level of a test.
export const LEVEL = 0.05;

type Horizon = Standing["horizons"][number];

/** NaN for a model without a density, or with a gap in its record. */
export const meanLogScore = ({ logScores }: Standing): number => (logScores ? mean(logScores) : NaN);

/** The p-value that two models have the same log score. */
export const logScorePValue = (model: Standing, other: Standing): number =>
  dieboldMariano(logScoreGains(model, other) ?? [], 1).pValue;

/** The model with the best log score, and the rival over which its lead is least sure. */
export type Lead = { readonly leader: Standing; readonly closest: Standing; readonly pValue: number };

/** Nothing unless two models have a log score. The leader must beat each of the others, so the largest p-value counts. */
export function leadOf({ models }: Standings): Lead | undefined {
  const [leader, ...others] = models
    .filter((model) => !Number.isNaN(meanLogScore(model)))
    .sort((a, b) => meanLogScore(b) - meanLogScore(a));
  const leads = others.map((closest) => ({ leader, closest, pValue: logScorePValue(leader, closest) }));
  return leads.find(({ pValue }) => Number.isNaN(pValue)) ?? leads.sort((a, b) => b.pValue - a.pValue)[0];
}

/**
 * The horizons at which a model's errors differ significantly from the random walk's, by Bonferroni's rule over every
 * model and horizon. The furthest from the random walk is first.
 */
export function clearDifferences(model: Standing, { models }: Standings): { better: Horizon[]; worse: Horizon[] } {
  const tests = models.flatMap(({ horizons }) => horizons).filter(({ test }) => !Number.isNaN(test.pValue)).length;
  const clear = model.horizons
    .filter(({ test }) => test.pValue < LEVEL / tests)
    .sort((a, b) => a.errorRatio - b.errorRatio);
  return {
    better: clear.filter(({ errorRatio }) => errorRatio < 1),
    worse: clear.filter(({ errorRatio }) => errorRatio > 1).reverse(),
  };
}
