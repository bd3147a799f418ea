import type { Series } from "../series.js";
import type { Estimator, Fit } from "./estimator.js";
import type { Statistics } from "./report.js";
import type { StateSpace } from "./state-space.js";

/** How rates are written: 5.2 or 0.052. */
export type RateUnit = "percent" | "decimal";

/** The probability inside a curve forecast's band. */
export const FORECAST_COVERAGE = 0.9;

/** A model of the yield curve at given parameter values. */
export interface StateSpaceCurve {
  readonly unit: RateUnit;
  /** The fitted columns, and the maturity in years at which the model prices each. */
  readonly observed: {
    readonly names: readonly string[];
    readonly maturities: readonly number[];
    /** The maturities at which they are quoted, where the model takes one for the short rate. Default: the same. */
    readonly quotedAt?: readonly number[];
    readonly periodsPerYear: number;
  };
  /** Its series are the zero yields at these maturities, where 0 is the short rate. Default: the fitted columns. */
  stateSpace(maturities?: readonly number[]): StateSpace;
}

export type CurveForecastRequest = {
  /** Forecasts are made from each row from this one to the last. Rows count from 0. */
  readonly firstOrigin: number;
  /** In rows ahead. */
  readonly horizons: readonly number[];
  /** In years. Default: the fitted columns. A model that knows only those refuses others. */
  readonly maturities?: readonly number[];
};

/** The curve `horizon` rows after the row `origin`, with one value a maturity. A model without bands gives NaN. */
export type CurveForecast = {
  readonly origin: number;
  readonly horizon: number;
  readonly mean: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
};

/** One array for each fitted column, with one value a row. What a model cannot say is NaN. */
export type Decomposition = {
  readonly fitted: readonly Float64Array[];
  /** The short rate expected on average over the bond's life. The term premium is the fitted yield less this. */
  readonly expectedShortRate: readonly Float64Array[];
  /** The ends of a 95% band for the term premium. */
  readonly premiumLower: readonly Float64Array[];
  readonly premiumUpper: readonly Float64Array[];
};

/** The yields that a curve was fitted to, and so how new data must be read for it. */
export type ObservedYields = {
  readonly names: readonly string[];
  /** The maturity in years at which each column is quoted. */
  readonly maturities: readonly number[];
  readonly unit: RateUnit;
  /** The rows in a year of the fitted data. A fit that gives it is not used on data of another frequency. */
  readonly periodsPerYear?: number;
};

/**
 * A fitted model of a whole curve. `data` has the fitted columns in their order and unit, may have empty cells, and may
 * run past the fitted sample. Nothing said of a row may depend on a later one.
 */
export interface CurveFit<Own extends Statistics = Statistics> extends Fit<Own> {
  readonly observed: ObservedYields;
  /** By origin, and then by horizon. */
  forecast(data: Series, request: CurveForecastRequest): CurveForecast[];
  /** For a model with a density: the log density of each row's observed cells given the earlier rows, in the data's unit. */
  logScores?(data: Series): Float64Array;
  decompose(data: Series): Decomposition;
}

/** A fit whose prices are those of one or more models, each of which is the true one with some probability. */
export interface CurveMixture<Model = StateSpaceCurve, Own extends Statistics = Statistics> extends CurveFit<Own> {
  readonly members: readonly {
    readonly name: string;
    readonly model: Model;
    /** The model at parameter values that span the uncertainty about the estimate. */
    draws?(): readonly Model[];
  }[];
  /** One array for each member: its probability in each row, given the rows up to that one. */
  weights(data: Series): Float64Array[];
}

/** What the scoreboard for curves takes. */
export interface CurveEstimator<F extends CurveFit = CurveFit> extends Estimator<Series, F> {
  /** Also the name of its report, and its entry in the `model` column of tables. */
  readonly name: string;
  /** The same estimator without the work that only a report needs. Its forecasts are the same. */
  forRefits?(): CurveEstimator<F>;
}
