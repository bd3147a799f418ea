import type { Series } from "../series.js";
import type { Estimator, Fit } from "./estimator.js";
import type { Paths } from "./simulation.js";
import type { Backend } from "./task.js";

/** Conditions whose mean is zero on the data. Different blocks are weighted as if independent. */
export type ScoreBlock = {
  readonly name: string;
  /** `test` blocks make up the reported chi-squared statistic; `anchor` blocks only steer the estimate. */
  readonly role: "test" | "anchor";
  readonly scores: readonly string[];
  readonly observations: number;
} & (
  | {
      /** Each score in each period, one array a score. The criterion estimates their covariance. */
      readonly contributions: readonly Float64Array[];
    }
  | {
      /** The covariance of √observations times the mean score, where the model knows it better. */
      readonly covariance: readonly (readonly number[])[];
    }
);

/** One-step moments in the data's units, one array a series and one value a row; NaN where lags are lacking. */
export type ConditionalMoments = { readonly mean: Float64Array[]; readonly variance: Float64Array[] };

export interface AuxiliaryFit extends Fit {
  readonly blocks: readonly ScoreBlock[];
  /**
   * Prepares the mean of every block's scores over simulated paths in the data's units, with the fit's parameters and
   * scaling frozen. Each call returns a new array.
   */
  meanScore(backend: Backend): Promise<(simulated: Paths) => Float64Array>;
  conditionalMoments?(data: Series): ConditionalMoments;
  /** The same model, with the same scaling and started from this fit, to be fitted to a long simulation. */
  forReprojection?(): AuxiliaryModel;
  /** The same model, with its size fixed and started from this fit, to be fitted quickly to many similar samples. */
  forResampling?(): AuxiliaryModel;
}

/** An estimator whose fit's scores serve as EMM's moment conditions. */
export interface AuxiliaryModel extends Estimator<Series, AuxiliaryFit> {
  /** For a model that chooses its own size: the same model, going on until it has this many `test` scores. */
  withMinimumScores?(count: number): AuxiliaryModel;
}
