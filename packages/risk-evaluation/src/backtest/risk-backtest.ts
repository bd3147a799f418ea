import { defineComponent } from "@eigenprice/core";
import type { Estimate, Fit, Output, Run, SavedFit, Series } from "@eigenprice/core";
import { z } from "zod";
import { modelsOutput } from "../forecasts.js";
import { checkComparable, modelsOption } from "../models.js";
import { portfolioOption } from "../portfolio/valuation.js";
import { release } from "../release.js";
import { backtestReport, type BacktestLevelStatistics, type BacktestStatistics } from "./report.js";
import { backtestOptions } from "./schedule.js";
import { backtestOutline, inspectBacktest, walkForward, type ModelBacktest } from "./walk-forward.js";

/** Its report has a part for each model and level, with one model's levels together. */
export interface RiskBacktestFit extends Fit<BacktestStatistics, BacktestLevelStatistics> {
  /** In the order given. */
  readonly models: readonly (ModelBacktest & { readonly name: string })[];
  outputs(): Promise<Output[]>;
}

/**
 * Refits tail forecasters on a moving window, and tests their forecasts on the same days and levels.
 *
 * @example
 * const models = [quantileDtar({ form: "scaled", tau: [0.01, 0.05] })];
 * const { report } = await fit(riskBacktest({ models, last: 500 }), returns);
 */
export const riskBacktest = defineComponent(
  {
    use: "risk-backtest",
    version: 1,
    kind: "estimator",
    data: "series",
    payload: z.looseObject({ models: z.array(backtestOutline.extend({ name: z.string() })).min(1) }),
    release,
    description: "Rolling forecasts of value at risk and shortfall by any models, and tests of them",
    options: z.strictObject({
      models: modelsOption.describe("The models to test, with different names and the same levels and response"),
      weights: portfolioOption,
      ...backtestOptions,
    }),
  },
  ({ models, ...options }) => {
    checkComparable(models);
    return {
      inspect: (data: Series) => inspectBacktest(models, data, options),
      async estimate(data: Series, run: Run): Promise<Estimate> {
        const results = await walkForward(models, data, options, run);
        const named = results.backtests.map((backtest, i) => ({ name: models[i].name, ...backtest }));
        return { report: backtestReport(models, results, results.schedule), payload: { models: named } };
      },
      restore(saved: SavedFit): RiskBacktestFit {
        const { models } = saved.payload as Pick<RiskBacktestFit, "models">;
        const report = saved.report as RiskBacktestFit["report"];
        return { saved, report, models, outputs: async () => [modelsOutput(models)] };
      },
    };
  },
);
