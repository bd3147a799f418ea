import { checkSeries, defineComponent, type Component, type TailForecaster } from "@eigenprice/core";
import { normalDensity, normalQuantile, rootMeanSquare } from "@eigenprice/numerics";
import { MOST_ROWS } from "@eigenprice/core/internal";
import { z } from "zod";
import { selectColumns } from "../columns.js";
import { release } from "../release.js";
import { locationScaleFit, locationScaleOutline, type LocationScale } from "../volatility/location-scale.js";
import { tailShare, tailSign } from "../levels.js";
import { untested } from "../wording.js";
import { oneColumnOptions } from "./one-column.js";

// The variance starts from these rows, and needs about as many to forget that at the usual decay.
const FEWEST_ROWS = 50;

/**
 * RiskMetrics' value at risk: normal errors, no mean, and an exponentially weighted average of squared returns. As on a
 * desk, a longer horizon is reached by the square root of time.
 *
 * @example
 * const { report } = await fit(riskBacktest({ models: [ewma({ decay: 0.97 })] }), returns);
 */
export const ewma = defineComponent(
  {
    use: "ewma",
    version: 1,
    kind: "estimator",
    role: "tail",
    payload: locationScaleOutline,
    release,
    description: "RiskMetrics' exponentially weighted variance, with normal errors",
    options: z.strictObject({
      ...oneColumnOptions,
      decay: z
        .number()
        .gt(0)
        .lt(1)
        .default(0.94)
        .describe("The weight that the weighted variance keeps from one period to the next"),
    }),
  },
  ({ tau, response, decay }): Omit<TailForecaster, keyof Component> => ({
    name: "ewma",
    title: "The exponentially weighted variance",
    tau,
    forecastsInOnePass: true,
    columns: (names) => [response ?? names[0]],
    async estimate(data) {
      const series = selectColumns(data, [response ?? data.names[0]]);
      checkSeries(series, { minimumRows: FEWEST_ROWS, maximumRows: MOST_ROWS });
      const start = rootMeanSquare(series.columns[0]) ** 2;
      const recursions = [{ archLags: 1, terms: [0, 1 - decay, 1 - decay, decay], start }];
      const payload: LocationScale = { response: series.names[0], intercept: 0, lags: [], firstRow: 0, recursions };
      return {
        report: {
          name: "EWMA",
          summary: `Normal errors, and a variance that decays by ${decay} a period.`,
          answer: untested("EWMA", series.columns[0].length),
        },
        payload,
      };
    },
    restore(saved) {
      const tails = tau.map((level) => {
        const quantile = normalQuantile(level);
        return { quantile, shortfall: (tailSign(level) * normalDensity(quantile)) / tailShare(level) };
      });
      const fit = locationScaleFit(saved.payload as LocationScale, tails);
      return { saved, report: saved.report, ...fit, scenarios: undefined };
    },
  }),
);
