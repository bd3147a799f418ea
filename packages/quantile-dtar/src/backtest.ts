import { defineComponent } from "@eigenprice/core";
import type { Estimate, Fit, Output, Run, SavedFit, Series } from "@eigenprice/core";
import type { BacktestLevelStatistics, BacktestStatistics } from "@eigenprice/risk-evaluation";
import { backtestOptions, backtestOutline, backtestReport, checkPaths } from "@eigenprice/risk-evaluation/internal";
import { inspectBacktest, modelsOutput, walkForward, type ModelBacktest } from "@eigenprice/risk-evaluation/internal";
import { z } from "zod";
import { modelOption, RISK_OPTIONS } from "./forecast.js";
import { quantileDtar } from "./quantile-dtar.js";
import { release } from "./release.js";

/** Its report has a part for each level. */
export interface BacktestFit extends Fit<BacktestStatistics, BacktestLevelStatistics>, ModelBacktest {
  outputs(): Promise<Output[]>;
}

/**
 * Refits a quantile model on a moving window, and tests its forecasts. `riskBacktest` compares several models.
 *
 * @example
 * const { report, forecasts } = await fit(quantileBacktest({ window: 2000, last: 1000 }), returns);
 */
export const quantileBacktest = defineComponent(
  {
    use: "quantile-backtest",
    version: 2,
    opensFrom: 1,
    kind: "estimator",
    data: "series",
    payload: backtestOutline,
    release,
    description: "Rolling quantile forecasts, and tests of them",
    options: z.strictObject({ model: modelOption, ...backtestOptions }),
  },
  ({ model = quantileDtar(RISK_OPTIONS), ...options }) => {
    checkPaths(model.tau, options);
    return {
      inspect: (data: Series) => inspectBacktest([model], data, options),
      async estimate(data: Series, run: Run): Promise<Estimate> {
        const results = await walkForward([model], data, options, run);
        return { report: backtestReport([model], results, results.schedule), payload: results.backtests[0] };
      },
      restore(saved: SavedFit): BacktestFit {
        const { forecasts, windows } = saved.payload as ModelBacktest;
        const report = saved.report as BacktestFit["report"];
        return {
          saved,
          report,
          forecasts,
          windows,
          outputs: async () => [modelsOutput([{ name: model.name, forecasts }])],
        };
      },
    };
  },
);
