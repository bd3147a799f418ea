import { InputError } from "@eigenprice/core";
import { multiply, multiplyVector, sum, mean as average, transpose } from "@eigenprice/numerics";
import { riskPremiumComponents } from "../estimates.js";
import { bestOf, countsToTry } from "../factors.js";
import { solveSymmetric } from "../solve.js";
import { crossSectionalR2, crossValidate, withoutEachBlock, type FoldedSample, type Moments } from "./folds.js";
import type { PortfolioEstimate } from "./model.js";

// Fewer blocks would make the standard errors noisy, and each costs a decomposition.
const JACKKNIFE_BLOCKS = 40;

/** V (V′SV)⁻¹ V′m, for the components V up to each count. */
function tangencies({ mean, covariance }: Moments, meanWeight: number, counts: readonly number[]): Float64Array[] {
  const all = riskPremiumComponents(mean, covariance, meanWeight);
  return counts.map((count) => {
    const components = all.slice(0, count);
    const columns = transpose(components);
    const ofComponents = multiply(multiply(components, covariance), columns);
    return multiplyVector(columns, solveSymmetric(ofComponents, multiplyVector(components, mean)).solution);
  });
}

/** By a block jackknife. A formula that took the components as known would miss most of the error. */
function standardErrorsOf({ rows }: FoldedSample, meanWeight: number, count: number): Float64Array {
  const blocks = Math.min(JACKKNIFE_BLOCKS, rows.length);
  const estimates = withoutEachBlock(rows, blocks).flatMap(({ rest }) => tangencies(rest, meanWeight, [count]));
  return Float64Array.from(transpose(estimates), (values) => {
    const centre = average(values);
    return Math.sqrt((sum(values.map((value) => (value - centre) ** 2)) * (blocks - 1)) / blocks);
  });
}

/**
 * The tangency portfolio of as many of Lettau and Pelger's components as give the best Sharpe ratio in the held-out
 * folds. Nothing shrinks its size, so the R² there would favour whichever portfolio is smallest.
 */
export function rpPcaOnPortfolios(
  { factors, meanWeight }: { readonly factors?: number; readonly meanWeight: number },
  sample: FoldedSample,
): PortfolioEstimate {
  const { whole, folds } = sample;
  const most = Math.floor(Math.min(whole.mean.length, ...folds.map(({ training }) => training.periods / 2)));
  if (factors !== undefined && factors > most) {
    throw new InputError(
      "too-many-factors",
      `${factors} factors were asked for, and ${whole.mean.length} portfolios over ${whole.periods} periods allow ${most}.`,
      "Lower `factors`, or leave it out so that cross-validation chooses.",
    );
  }
  const counts = countsToTry(factors, most);
  const scores = crossValidate(sample, (training) => tangencies(training, meanWeight, counts));
  const tried = tangencies(whole, meanWeight, counts).map((coefficients, k) => {
    const trial = { setting: counts[k], ...scores[k], inSampleR2: crossSectionalR2(whole, coefficients) };
    return { score: trial.crossValidatedSharpe, coefficients, trial };
  });
  const { coefficients, trial } = bestOf(tried);
  return {
    name: "RP-PCA",
    coefficients,
    standardErrors: () => standardErrorsOf(sample, meanWeight, trial.setting),
    setting: "factors",
    criterion: "crossValidatedSharpe",
    trials: tried.map((each) => each.trial),
    chosen: trial,
    statistics: {},
  };
}
