import { grid, invertPositiveDefinite, multiplyVector, symmetricEigen, transpose } from "@eigenprice/numerics";
import { LASSO_SHARES, lassoCeiling, ridgeFor } from "../estimates.js";
import { bestOf } from "../factors.js";
import { elasticNet } from "../solve.js";
import { crossSectionalR2, crossValidate, type FoldedSample, type Moments } from "./folds.js";
import type { PortfolioEstimate } from "./model.js";

/** Annual Sharpe ratios from almost none to more than any market offers. */
export const KAPPA_RANGE = { lowest: 0.01, highest: 10 };
// Steps of 3% for a ridge, which costs one product each, and of 26% for a lasso, which costs a descent.
const KAPPA_COUNTS = { ridge: 241, lasso: 31 };

function kappasToTry(count: number): number[] {
  const exponents = grid(Math.log(KAPPA_RANGE.lowest), Math.log(KAPPA_RANGE.highest), count);
  return exponents.map((exponent) => Number(Math.exp(exponent).toPrecision(3)));
}

/** (S + γI)⁻¹ m for each γ. */
function ridgeSolutions({ mean, shrunk }: Moments, ridges: readonly number[]): Float64Array[] {
  const { values, vectors } = symmetricEigen(shrunk);
  const along = multiplyVector(vectors, mean);
  const back = transpose(vectors);
  return ridges.map((ridge) =>
    multiplyVector(
      back,
      along.map((value, k) => value / (values[k] + ridge)),
    ),
  );
}

/** For each γ and then each of the lasso's shares. Each solution starts the next. */
function lassoSolutions({ mean, shrunk }: Moments, ridges: readonly number[]): Float64Array[] {
  const ceiling = lassoCeiling(mean);
  let earlier: Float64Array[] = [];
  return ridges.flatMap((ridge) => {
    earlier = LASSO_SHARES.map((share, k) => elasticNet(shrunk, mean, { ridge, lasso: share * ceiling }, earlier[k]));
    return earlier;
  });
}

/** From the posterior variance (S + γI)⁻¹ / T of the portfolios that are held. */
function standardErrorsOf({ shrunk, periods }: Moments, ridge: number, coefficients: Float64Array): Float64Array {
  const held = [...coefficients.keys()].filter((i) => coefficients[i] !== 0);
  const errors = coefficients.map(() => NaN);
  const inverse = invertPositiveDefinite(held.map((i) => held.map((j) => shrunk[i][j] + (i === j ? ridge : 0))));
  inverse?.forEach((row, k) => (errors[held[k]] = Math.sqrt(row[k] / periods)));
  return errors;
}

/** Kozak, Nagel and Santosh's estimator, with the penalties that cross-validate best. */
export function knsOnPortfolios(
  { kappa, sparse }: { readonly kappa?: number; readonly sparse: boolean },
  sample: FoldedSample,
): PortfolioEstimate {
  const { whole, folds, periodsPerYear } = sample;
  const kappas = kappa ? [kappa] : kappasToTry(sparse ? KAPPA_COUNTS.lasso : KAPPA_COUNTS.ridge);
  const ridges = kappas.map((each) => ridgeFor(each, whole.covariance, whole.periods, periodsPerYear));
  // The same prior weighs more against fewer periods.
  const inFolds = ridges.map((ridge) => (ridge * folds.length) / (folds.length - 1));
  const solve = sparse ? lassoSolutions : ridgeSolutions;
  const scores = crossValidate(sample, (training) => solve(training, inFolds));
  const solutions = solve(whole, ridges);
  const shares = sparse ? LASSO_SHARES : [0];
  const tried = kappas.map((setting, k) => {
    const { score, share, place } = bestOf(
      shares.map((each, j) => {
        const place = k * shares.length + j;
        return { share: each, score: scores[place].crossValidatedR2, place };
      }),
    );
    const coefficients = solutions[place];
    const trial = { setting, ...scores[place], inSampleR2: crossSectionalR2(whole, coefficients) };
    return { score, share, coefficients, ridge: ridges[k], trial };
  });
  const { share, coefficients, ridge, trial } = bestOf(tried);
  return {
    name: sparse ? "Sparse KNS" : "KNS",
    coefficients,
    standardErrors: () => standardErrorsOf(whole, ridge, coefficients),
    setting: "kappa",
    criterion: "crossValidatedR2",
    trials: tried.map((each) => each.trial),
    chosen: trial,
    statistics: { ...(sparse && { lassoShare: share }), portfoliosHeld: coefficients.filter(Boolean).length },
  };
}
