import type { Estimate, Estimator, Fit, Run } from "./estimator.js";

/** Series with one value for each month of a panel. A missing value is NaN. */
export type MonthlyColumns = { readonly names: readonly string[]; readonly columns: readonly Float64Array[] };

/**
 * Assets ready for an SDF. A row holds the excess return earned in its month beside what was known before that month.
 * Rows run by month, then by id. A "month" is one period at any frequency; none is skipped, but one may have no rows.
 */
export type AssetPanel = {
  readonly dates: readonly string[];
  readonly periodsPerYear: number;
  /** Month `t` has the rows from `offsets[t]` up to `offsets[t + 1]`. */
  readonly offsets: Int32Array;
  readonly ids: readonly string[];
  readonly idOfRow: Int32Array;
  /** Decimals. NaN where the return is not known: such a row still gets a weight, and earns nothing. */
  readonly returns: Float32Array;
  /** The characteristics' names. */
  readonly names: readonly string[];
  /** One row after another, with nothing missing. */
  readonly characteristics: Float32Array;
  /** Market values before the month, for value weights. */
  readonly sizes: Float32Array | null;
  /** Known before the month, and not yet scaled. `stationary` says that they need no treatment for trends. */
  readonly macro: MonthlyColumns & { readonly stationary: boolean };
  /** Returns earned during the month. */
  readonly factors: MonthlyColumns;
  readonly riskFree: Float64Array;
};

/** All that a model sees: training months, then validation months to the panel's end. */
export type SdfSample = { readonly panel: AssetPanel; readonly trainMonths: number };

/** The mean absolute derivative of a weight with respect to each input. */
export type Sensitivity = { readonly characteristics: Float64Array; readonly macro?: Float64Array };

/** Weights on the factors of a panel, in their order. */
export type FactorWeights = { readonly names: readonly string[]; readonly values: Float64Array };

/**
 * A fitted stochastic discount factor. What it gives for a month uses no later month, and none of that month's returns.
 * A panel must have the sample's columns and begin with its first month, which is where macro states start.
 */
export interface SdfFit extends Fit {
  /** Whether 1 − Σ weight × return is the SDF itself. Otherwise only each month's proportions mean anything. */
  readonly scaled: boolean;
  /** For a model that holds the panel's factors instead of its assets, whose `weights` are then zero. */
  readonly factorWeights?: FactorWeights;
  /** One for each row. */
  weights(panel: AssetPanel): Promise<Float32Array>;
  /** One for each row, proportional within a month to the asset's exposure to the SDF. */
  loadings(panel: AssetPanel): Promise<Float32Array>;
  /** For an ensemble, the weights that each member would give alone. */
  memberWeights?(panel: AssetPanel): AsyncIterable<Float32Array>;
  /** Over the months from `from` on. Left out by a model whose weights are no function of characteristics. */
  sensitivity?(panel: AssetPanel, from: number): Promise<Sensitivity>;
  /** The weights of made-up rows of characteristics, with every macro series at its mean. */
  response?(characteristics: Float32Array): Promise<Float32Array>;
  /** The hidden macro states, where the model has any. */
  states?(panel: AssetPanel): Promise<MonthlyColumns>;
}

/** A stochastic discount factor that `sdf` can fit and score. */
export interface SdfModel extends Estimator<SdfSample, SdfFit> {
  /** A short name in lower case, such as "gan", for the `model` column of tables. */
  readonly label: string;
  /** Whether its fit has `factorWeights`, so that the factors must cover the test months. */
  readonly holdsFactors?: boolean;
  /** Whether it is the market by design. It learns nothing, so it cannot grow stale. */
  readonly isMarket?: boolean;
  /**
   * Trains on every month of a panel, with the settings that validation chose for an earlier fit of this model. A model
   * without it is fitted again as usual, and validated on the panel's last months.
   */
  refit?(earlier: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate>;
}
