import { InputError, type Numbers } from "@eigenprice/core";
import { dot, fTail, invertPositiveDefinite, mean } from "@eigenprice/numerics";
import { multiply, multiplyVector, transpose, type Rows } from "@eigenprice/numerics";
import { centred } from "@eigenprice/numerics/internal";
import { independentColumns } from "../moments.js";

// Throughout, assets and factors are series of excess returns over the same months, with none missing.

/** The mean product of each series of `a` with each of `b`, which defaults to `a`. */
export function crossMeans(a: Rows, b: Rows = a): number[][] {
  return a.map((x) => b.map((y) => dot(x, y) / x.length));
}

function inverse(gram: Rows, what: string): number[][] {
  const kept = independentColumns(gram);
  const inverted = kept.length === gram.length ? invertPositiveDefinite(gram) : undefined;
  if (inverted) return inverted;
  const place = 1 + gram.findIndex((_, i) => kept[i] !== i);
  throw new InputError(
    "collinear",
    `Among the ${what}, number ${place} is constant, has gaps or is a combination of those before it.`,
    "Leave it out, or give more months.",
  );
}

const quadratic = (matrix: Rows, vector: Numbers): number => dot(vector, multiplyVector(matrix, vector));

/** Returns are centred. `leverage` is each month's Ω⁻¹ (f − mean f): how its residuals move the betas. */
type FirstPass = Record<"returns" | "covariance" | "precision" | "betas" | "residuals" | "leverage", Rows>;

function firstPass(assets: Rows, factors: Rows): FirstPass {
  const returns = assets.map(centred);
  const shocks = factors.map(centred);
  const covariance = crossMeans(shocks);
  const precision = inverse(covariance, "factors");
  const betas = multiply(crossMeans(returns, shocks), precision);
  const residuals = multiply(betas, shocks).map((fitted, i) => returns[i].map((value, t) => value - fitted[t]));
  const leverage = multiply(transpose(shocks), precision);
  return { returns, covariance, precision, betas, residuals, leverage };
}

export type HypothesisTest = {
  readonly statistic: number;
  readonly degrees: readonly number[];
  readonly pValue: number;
};

export type AlphaTests = {
  readonly alphas: readonly number[];
  readonly betas: Rows;
  /** Gibbons, Ross and Shanken's F test, exact for normal residuals. */
  readonly grs: HypothesisTest;
  /**
   * The test that allows for heteroskedasticity. Its p-value is that of statistic × (T − N − K)/(T N) under GRS's F law,
   * since the χ² limit rejects a true model far too often unless months vastly outnumber assets.
   */
  readonly wald: HypothesisTest;
};

/** Tests that the assets' intercepts on traded factors are all zero. */
export function alphaTests(assets: Rows, factors: Rows): AlphaTests {
  const { precision, betas, residuals, leverage } = firstPass(assets, factors);
  const count = assets.length;
  const months = assets[0].length;
  const means = factors.map(mean);
  const alphas = assets.map((series, i) => mean(series) - dot(betas[i], means));
  const spare = months - count - factors.length;
  const size = (series: Rows): number => quadratic(inverse(crossMeans(series), "assets' residuals"), alphas);
  const grs = ((spare / count) * size(residuals)) / (1 + quadratic(precision, means));
  const shares = leverage.map((row) => 1 - dot(row, means));
  const wald = months * size(residuals.map((series) => series.map((value, t) => value * shares[t])));
  return {
    alphas,
    betas,
    grs: { statistic: grs, degrees: [count, spare], pValue: fTail(grs, count, spare) },
    wald: { statistic: wald, degrees: [count, spare], pValue: fTail((wald * spare) / (months * count), count, spare) },
  };
}

export type Premia = {
  readonly premia: Float64Array;
  readonly shankenErrors: readonly number[];
  /** Robust to heteroskedasticity and to a model that is wrong. */
  readonly robustErrors: readonly number[];
};

/** Time-series betas, then a regression of mean returns on them without an intercept. */
export function twoPass(assets: Rows, factors: Rows): Premia {
  const { returns, covariance, precision, betas, residuals, leverage } = firstPass(assets, factors);
  const months = assets[0].length;
  const means = assets.map(mean);
  const exposures = transpose(betas);
  const bread = inverse(multiply(exposures, betas), "factors' betas");
  const projection = multiply(bread, exposures);
  const premia = multiplyVector(projection, means);
  const errors = means.map((value, i) => value - dot(betas[i], premia));
  const slopes = multiply(projection, returns);
  const noise = multiply(projection, residuals);
  const [mispricing] = multiply([errors], residuals);
  const inflation = 1 + quadratic(precision, premia);
  return {
    premia,
    shankenErrors: noise.map((each, k) =>
      Math.sqrt(((inflation * dot(each, each)) / months + covariance[k][k]) / months),
    ),
    robustErrors: slopes.map((each, k) => {
      const influence = leverage.map(
        (row, t) => each[t] + dot(bread[k], row) * mispricing[t] - noise[k][t] * dot(row, premia),
      );
      return Math.sqrt(dot(influence, influence)) / months;
    }),
  };
}

/** √(a′ E[RR′]⁻¹ a) for the pricing errors a = E[M R]: the root mean square of the least change that corrects M. */
export function hansenJagannathan(assets: Rows, discounts: Numbers): number {
  return Math.sqrt(quadratic(inverse(crossMeans(assets), "assets"), crossMeans([discounts], assets)[0]));
}
