import type { Series } from "../series.js";
import type { Estimator, Fit } from "./estimator.js";
import type { Diagnostic } from "./report.js";

/** Which rows each simulated path starts from, and whose shocks it draws. All are rows of the data. */
export type Resampling = {
  /** For each path, the first row that it replaces. It knows the rows before that one alone. */
  readonly origins: Int32Array;
  /** For each step and then each path, the row whose standardised shock it takes. */
  readonly days: readonly Int32Array[];
};

/** A fitted model of one series' tails. */
export interface TailFit extends Fit {
  /**
   * One array for each level: the quantile of each row from `first` on, and last of the period after the data. Each uses
   * earlier rows alone, and is NaN where there are too few of them. `data` has the fitted columns, the response first.
   */
  quantiles(data: Series, first: number): Float64Array[];
  /** The same for the expected shortfall: the mean outcome below the quantile, or above it at levels over 0.5. */
  shortfalls?(data: Series, first: number): Float64Array[];
  /**
   * The response summed over each path's steps. It gives longer horizons, portfolios and stressed periods. Without it a
   * horizon is reached by the square root of time, and a portfolio is fitted as one series.
   */
  scenarios?(data: Series, resampling: Resampling): Float64Array;
  /** The earliest row that it can forecast, counting from 0. Default 1. */
  readonly firstRow?: number;
  /** The fewest rows of new data from which it forecasts soundly. Default 1. */
  readonly fewestRows?: number;
  /** Says what it leaves out of new data, when it forecasts from them without a refit. */
  inspect?(data: Series): readonly Diagnostic[];
  /** What someone who takes its quantiles as value at risk should know. */
  readonly caveats?: readonly Diagnostic[];
}

/** What the forecasts and backtests of value at risk take. Its definition has the role "tail". */
export interface TailForecaster<F extends TailFit = TailFit> extends Estimator<Series, F> {
  /** Its entry in the `model` column of tables. */
  readonly name: string;
  /** The quantile levels, ascending. */
  readonly tau: readonly number[];
  /** How a report's summary begins a sentence about it, such as "The scaled form". Default: by its name. */
  readonly title?: string;
  /**
   * A backtest asks for each forecast separately, with the data cut off before its period, so that no model can see the
   * outcome. A model that has been tested for look-ahead may set this, and is then asked once a window, which is faster;
   * only the first forecast of each window is then checked.
   */
  readonly forecastsInOnePass?: boolean;
  /** It is meant for a response that looks like prices, which is otherwise refused. Default: false. */
  readonly allowsLevels?: boolean;
  /** Which of the data's columns it uses, the response first. It is given no others. Default: the first column. */
  columns?(names: readonly string[]): readonly string[];
  /** The same model without the work that forecasts do not need, such as intervals. */
  forRefits?(): TailForecaster<F>;
  /** The same model, starting its search from an earlier fit. */
  warmStart?(earlier: F): Estimator<Series, F>;
  /** Judges from a backtest's first window whether the series suits it at all, and throws an InputError if not. */
  checkSuitable?(firstWindow: Series): void;
}
