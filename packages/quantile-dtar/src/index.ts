import type { Plugin } from "@eigenprice/core";
import { volatilityTask } from "@eigenprice/risk-evaluation/internal";
import { quantileBacktest } from "./backtest.js";
import { quantileForecast } from "./forecast.js";
import { commonScaleTask, splitTask } from "./level/comparison.js";
import { regressionTask } from "./level/context.js";
import { chainTask } from "./posterior/chain.js";
import { pilotTask } from "./posterior/pilot.js";
import { tuningTask } from "./posterior/tuning.js";
import { quantileDtar } from "./quantile-dtar.js";
import { release } from "./release.js";

export type { Regression } from "@eigenprice/numerics/internal";
export { backtestQuantiles, type Backtest, type ChiSquaredTest, type Forecasts } from "@eigenprice/risk-evaluation";
export { alignKnown } from "./align.js";
export { quantileBacktest, type BacktestFit } from "./backtest.js";
export { quantileForecast, ruleOf, type ForecastFit } from "./forecast.js";
export type { QuantileOptions } from "./options.js";
export { quantileDtar, type QuantileFit, type QuantileModel } from "./quantile-dtar.js";
export { quantileRegression, type LinearFit } from "./regression/linear.js";
export { thresholdQuantileRegression, type Split, type ThresholdOptions } from "./regression/threshold.js";
export type { QuantileLevelStatistics, QuantileStatistics } from "./report/statistics.js";
export type { Rule } from "./rule.js";
export { simulateDtar, type SimulationOptions } from "./simulate.js";

const tasks = [pilotTask, tuningTask, chainTask, regressionTask, splitTask, commonScaleTask, volatilityTask];

export const plugin: Plugin = {
  contract: 1,
  ...release,
  components: [quantileDtar, quantileForecast, quantileBacktest, ...tasks],
};
