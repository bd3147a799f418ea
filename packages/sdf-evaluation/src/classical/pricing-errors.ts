import type { MonthlyColumns } from "@eigenprice/core";
import { dot, mean } from "@eigenprice/numerics";
import { meanAndDeviation } from "../measures/portfolio.js";
import { regress } from "../measures/regression.js";
import type { Months } from "../panel.js";
import type { Section } from "../report/section.js";
import type { TestAssetStatistics } from "../statistics.js";

/** Each given asset's mean excess return in the test months, less what its beta on the SDF portfolio explains. */
export function pricingErrors(factor: Float64Array, { from, to }: Months, { names, columns }: MonthlyColumns): Section {
  const own = factor.subarray(from, to);
  const priced = columns.map((column) => {
    const returns = column.subarray(from, to).map((value, t) => (Number.isNaN(own[t]) ? NaN : value));
    const fitted = regress(returns, [own]);
    const [error, beta] = fitted?.coefficients ?? [NaN, NaN];
    return { mean: meanAndDeviation(returns)[0], beta, error, t: error / (fitted?.standardErrors[0] ?? NaN) };
  });
  const means = priced.map((asset) => asset.mean);
  const errors = priced.map(({ error }) => error);
  return {
    statistics: {
      testAssetMeanError: mean(errors.map(Math.abs)),
      testAssetR2: 1 - dot(errors, errors) / dot(means, means),
    } satisfies TestAssetStatistics,
    labels: {
      testAssetMeanError: "Test assets' mean |error| a period: test",
      testAssetR2: "Test assets' cross-sectional R²: test",
    },
    tables: [
      {
        id: "pricing-errors",
        title: "Pricing errors of the given test assets, test months",
        note: "An error is the intercept of the asset's excess return on the SDF portfolio's. The t statistics use Newey-West errors.",
        columns: ["Asset", "Mean return", "Beta", "Pricing error", "t"],
        rows: priced.map((asset, i) => [names[i], asset.mean, asset.beta, asset.error, asset.t]),
      },
    ],
  };
}
