import type { Plugin } from "@eigenprice/core";
import { riskBacktest } from "./backtest/risk-backtest.js";
import { riskForecast } from "./forecast/risk-forecast.js";
import { release } from "./release.js";
import { caviar, caviarLevel } from "./rivals/caviar.js";
import { historical } from "./rivals/historical.js";

export { backtestQuantiles, type Backtest, type ChiSquaredTest } from "./backtest/coverage-tests.js";
export type { BacktestLevelStatistics, BacktestStatistics } from "./backtest/report.js";
export type { RiskBacktestFit } from "./backtest/risk-backtest.js";
export { fittedColumns, forecastFrom, type ForecastFromOptions } from "./forecast/forecast-from.js";
export type { ForecastLevelStatistics } from "./forecast/next-period.js";
export type { RiskForecastFit } from "./forecast/risk-forecast.js";
export type { Forecasts } from "./forecasts.js";
export { caviar, historical, riskBacktest, riskForecast };

export const plugin: Plugin = {
  contract: 1,
  ...release,
  components: [riskForecast, riskBacktest, historical, caviar, caviarLevel],
};
