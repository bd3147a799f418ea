// What other eigenprice packages share with this one. Any release may change it.
export { backtestReport } from "./backtest/report.js";
export { backtestOptions, type BacktestOptions } from "./backtest/schedule.js";
export { backtestOutline, inspectBacktest, seriesTimeline, walkForward } from "./backtest/walk-forward.js";
export type { ModelBacktest } from "./backtest/walk-forward.js";
export { checkLevel, checkLoss } from "./check-loss.js";
export { columnOf, quoted, selectColumns } from "./columns.js";
export { fanFigure, hitFigures } from "./figures.js";
export { forecastFromEarlier, inspectNewData, refuseStressed } from "./forecast/earlier-fit.js";
export { checkNewData, labelForecasts, type FittedForecaster } from "./forecast/fitted-forecaster.js";
export { forecastOptions } from "./forecast/fitted-rows.js";
export type { Reusable } from "./forecast/forecast-from.js";
export { fitAndForecast, inspectForecast } from "./forecast/fresh-forecast.js";
export { unitOption } from "./forecast/risk-forecast.js";
export { forecastsOutline, forecastsOutput, modelsOutput, sliceForecasts } from "./forecasts.js";
export { tailShare } from "./levels.js";
export { correlationOf, looksAhead } from "./outside/dating.js";
export { isJudged, scaleOf, signOf, type Target } from "./outside/units.js";
export { outcomesOf, PORTFOLIO, type Weights } from "./portfolio/valuation.js";
export { checkPaths, outlookOutline, USUAL_WINDOW, type Outlook } from "./scenarios/outlook.js";
export { cappedShocks, checkReach, fittedTails } from "./volatility/fitted-tail.js";
export { filterSeries, fromRow, simulateSums, type LocationScale } from "./volatility/location-scale.js";
export {
  filledRangeNotes,
  hasRanges,
  judgeRanges,
  rangeNormsSchema,
  rangesLeftOut,
  swingsOf,
} from "./volatility/ranges.js";
export type { RangeNorms } from "./volatility/ranges.js";
export { betasOf, burnIn, meanVolatility, recursionSchema, rescaled, Track, trackOf } from "./volatility/recursion.js";
export type { Recursion } from "./volatility/recursion.js";
export { fitFromEach, fitVolatility, searchDiagnostics, varianceGuesses, volatilityTask } from "./volatility/search.js";
export type { FittedVolatility } from "./volatility/search.js";
export { when } from "./when.js";
export { allowingFor, counted, decimalsFor, inWords, levelName } from "./wording.js";
export { isEachSeriesFit } from "./many/each-series.js";
export { failureOf } from "./many/series-set.js";
export { kindOf, RECORD_COLUMNS } from "./record/entries.js";
