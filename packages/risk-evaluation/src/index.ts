import type { Plugin } from "@eigenprice/core";
import { riskBacktest } from "./backtest/risk-backtest.js";
import { riskForecast } from "./forecast/risk-forecast.js";
import { eachSeries } from "./many/each-series.js";
import { forecastAgain } from "./many/forecast-again.js";
import { release } from "./release.js";
import { caviar, caviarLevel } from "./rivals/caviar.js";
import { ewma } from "./rivals/ewma.js";
import { filteredHistorical, gjrGarch } from "./rivals/garch.js";
import { historical } from "./rivals/historical.js";
import { volatilityTask } from "./volatility/search.js";

export { backtestQuantiles, type Backtest, type ChiSquaredTest } from "./backtest/coverage-tests.js";
export type { BacktestStatistics } from "./backtest/report.js";
export { modelConfidenceSet, type ConfidenceSet, type ConfidenceSetOptions } from "./scoring/confidence-set.js";
export { exactCoverageTests, type ExactCoverage } from "./scoring/exact-coverage.js";
export type { BacktestLevelStatistics } from "./scoring/level-statistics.js";
export { fz0Losses, pinballLosses } from "./scoring/losses.js";
export { backtestShortfalls, type ShortfallBacktest, type ShortfallTest } from "./scoring/shortfall-tests.js";
export { trafficLight, type BaselYear, type TrafficLight } from "./scoring/traffic-light.js";
export { dieboldMariano, type Comparison } from "@eigenprice/numerics";
export type { RiskBacktestFit } from "./backtest/risk-backtest.js";
export {
  fittedColumns,
  forecastFrom,
  type ForecastFromOptions,
  type ReportedForecast,
} from "./forecast/forecast-from.js";
export type { ForecastLevelStatistics } from "./forecast/level-reports.js";
export type { RiskForecastFit } from "./forecast/risk-forecast.js";
export { eachSeries, forecastEachFrom, type EachSeriesFit } from "./many/each-series.js";
export { forecastAgain, type ForecastAgainFit } from "./many/forecast-again.js";
export type { SeriesSet } from "./many/series-set.js";
export type { OutsideForecasts } from "./outside/backtests.js";
export type { Forecasts } from "./forecasts.js";
export type { Contribution } from "./portfolio/contributions.js";
export { caviar, ewma, filteredHistorical, gjrGarch, historical, riskBacktest, riskForecast };
export { recordOutput, type RecordEntry } from "./record/entries.js";
export { extendRecord, type ExtendedRecord, type IssuedForecasts } from "./record/extend-record.js";

export const plugin: Plugin = {
  contract: 1,
  ...release,
  components: [
    riskForecast,
    riskBacktest,
    eachSeries,
    forecastAgain,
    gjrGarch,
    filteredHistorical,
    historical,
    ewma,
    caviar,
    caviarLevel,
    volatilityTask,
  ],
};
