import { addMatrices, dot, mean, multiply, multiplyVector, transpose, type Rows } from "@eigenprice/numerics";
import type { Autoregression, Loadings } from "./factor-model.js";
import { leastSquaresMap, meanProducts, regress } from "./regression.js";

/** What the three regressions take. Rates are decimals a period, and each array has one entry a row. */
export type BondHistory = {
  /** The rows in one period. */
  readonly rows: number;
  /** They have mean zero. */
  readonly factors: Rows;
  readonly shortRates: readonly number[];
  /** The log returns of some bonds over the next period, less the short rate. The last `rows` rows have none. */
  readonly excessReturns: Rows;
};

/** The factors' dynamics, and for 1, 2, … periods to maturity the yield and the mean expected short rate. */
export type AffineCurve = {
  readonly dynamics: Autoregression;
  readonly yields: Loadings;
  readonly expectedShortRates: Loadings;
};

type Drift = Pick<Autoregression, "intercept" | "transition">;

/** The recursion for log bond prices under a drift, as yields. `convexity` is that of a bond with these slopes. */
function averageRates(
  [constant, ...slope]: readonly number[],
  { intercept, transition }: Drift,
  convexity: (slopes: readonly number[]) => number,
  longest: number,
): Loadings {
  const constants = [constant];
  const slopes = [slope];
  for (let n = 1; n < longest; n++) {
    const last = slopes[n - 1];
    constants.push(constants[n - 1] + constant + dot(last, intercept) - convexity(last));
    slopes.push(addMatrices(multiply([last], transition), [slope])[0]);
  }
  return {
    constants: constants.map((total, n) => total / (n + 1)),
    slopes: slopes.map((totals, n) => totals.map((total) => total / (n + 1))),
  };
}

/** Adrian, Crump and Moench's three steps, and the curve that they imply out to `longest` periods. */
export function threeRegressions(history: BondHistory, longest: number): AffineCurve {
  const { rows, factors, shortRates, excessReturns } = history;
  const count = factors[0].length;
  const before = factors.slice(0, -rows);

  // With no intercept the factors revert to their sample mean, and not to a level that a trend would put far outside it.
  const { coefficients: transition, residuals: shocks } = regress(before, factors.slice(rows));
  const covariance = meanProducts(shocks);
  const dynamics = { rows, intercept: transition.map(() => 0), transition, covariance };

  const returns = regress(
    before.map((row, t) => [1, ...row, ...shocks[t]]),
    excessReturns,
  );
  const exposures = returns.coefficients.map((row) => row.slice(1 + count));
  const errorVariance = mean(returns.residuals.map((row) => dot(row, row) / row.length));
  const convexity = (slopes: readonly number[]): number =>
    (dot(slopes, multiplyVector(covariance, slopes)) + errorVariance) / 2;

  const expectedReturns = returns.coefficients.map((row, n) => [
    row[0] + convexity(exposures[n]),
    ...row.slice(1, 1 + count),
  ]);
  const pricesOfRisk = multiply(leastSquaresMap(exposures), expectedReturns);
  const pricing = {
    intercept: pricesOfRisk.map(([constant]) => -constant),
    transition: addMatrices(
      transition,
      pricesOfRisk.map((row) => row.slice(1)),
      -1,
    ),
  };

  const withConstant = factors.map((row) => [1, ...row]);
  const [shortRate] = regress(withConstant, transpose([shortRates])).coefficients;
  return {
    dynamics,
    yields: averageRates(shortRate, pricing, convexity, longest),
    expectedShortRates: averageRates(shortRate, dynamics, () => 0, longest),
  };
}
