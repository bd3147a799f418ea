import { defineComponent, InputError } from "@eigenprice/core";
import type { Estimate, Fit, Output, Run, SavedFit, Series } from "@eigenprice/core";
import { columnLabel } from "@eigenprice/core/internal";
import { z } from "zod";
import { selectColumns } from "../columns.js";
import { modelsOutput } from "../forecasts.js";
import { anyModelsOption, checkComparable } from "../models.js";
import {
  inspectOutcomes,
  outsideBacktest,
  outsideSchema,
  outsideSpan,
  withinSpan,
  type OutsideSpan,
} from "../outside/backtests.js";
import { portfolioOption, withPortfolio } from "../portfolio/valuation.js";
import { release } from "../release.js";
import { checkPaths } from "../scenarios/outlook.js";
import { backtestReport, type BacktestLevelStatistics, type BacktestStatistics } from "./report.js";
import { backtestOptions } from "./schedule.js";
import {
  backtestOutline,
  inspectBacktest,
  walkForward,
  type BacktestRequest,
  type ModelBacktest,
} from "./walk-forward.js";

/** Its report has a part for each model and level, with one model's levels together. */
export interface RiskBacktestFit extends Fit<BacktestStatistics, BacktestLevelStatistics> {
  /** In the order given, and then those made elsewhere. */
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
    payload: z.looseObject({
      models: z.array(backtestOutline.extend({ name: z.string(), windows: z.array(z.looseObject({})) })).min(1),
    }),
    release,
    description: "Rolling forecasts of value at risk and shortfall by any models, and tests of them",
    options: z.strictObject({
      models: anyModelsOption.describe("The models to test, with different names and the same levels and response"),
      outside: z
        .array(outsideSchema)
        .optional()
        .describe(
          "Forecasts made elsewhere, to which the test's periods then keep. With them `models` may be empty. Default: none",
        ),
      weights: portfolioOption,
      ...backtestOptions,
    }),
  },
  ({ models, outside = [], ...options }) => {
    const all = [...models, ...outside];
    if (all.length === 0)
      throw new InputError(
        "invalid-option",
        "A backtest has nothing to test.",
        "Give `models`, or `outside` forecasts.",
      );
    checkComparable(all);
    if (models.length > 0) checkPaths(models[0].tau, options);
    const spanOf = (data: Series): OutsideSpan => outsideSpan(outside, data, options, models.length > 0);
    const tested = (data: Series): [Series, BacktestRequest] =>
      outside.length > 0 ? withinSpan(data, options, spanOf(data)) : [data, options];
    return {
      inspect: (data: Series) =>
        models.length > 0 ? inspectBacktest(models, ...tested(data)) : inspectOutcomes(data, options, spanOf(data)),
      async estimate(data: Series, run: Run): Promise<Estimate> {
        const fitted = models.length > 0 ? await walkForward(models, ...tested(data), run) : undefined;
        const outcomes = fitted && !options.weights ? selectColumns(data, [fitted.response]) : data;
        const backtests = [
          ...(fitted?.backtests ?? []),
          ...outside.map((each) => outsideBacktest(each, outcomes, options, spanOf(data))),
        ];
        const response = fitted?.response ?? (backtests[0].forecasts.series as string);
        const label = fitted?.label ?? columnLabel(withPortfolio(data, options.weights), response);
        const named = backtests.map((backtest, i) => ({ name: all[i].name, ...backtest }));
        return { report: backtestReport(all, { response, label, backtests }, options), payload: { models: named } };
      },
      restore(saved: SavedFit): RiskBacktestFit {
        const { models } = saved.payload as Pick<RiskBacktestFit, "models">;
        const report = saved.report as RiskBacktestFit["report"];
        return { saved, report, models, outputs: async () => [modelsOutput(models)] };
      },
    };
  },
);
