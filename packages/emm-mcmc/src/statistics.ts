/** The statistics of EMM's specification test. */
export type TestStatistics = {
  /** J of the auxiliary model's scores, without the anchors, on shocks that the search never saw. */
  readonly chiSquared: number;
  /** The standard error that simulation leaves in `chiSquared`. */
  readonly chiSquaredError: number;
  /** `scores` less `rank`. */
  readonly degreesOfFreedom: number;
  /** By the chi-squared table, which rejects too often on persistent series. */
  readonly pValue: number;
  /** `chiSquared` less its degrees of freedom, over the square root of twice those. */
  readonly zStatistic: number;
  /** The same J on the shocks that the estimate minimised. */
  readonly chiSquaredSameShocks: number;
  /** The whole criterion, with any anchors, on those shocks. */
  readonly criterion: number;
  /** The number of scores tested. */
  readonly scores: number;
  /** The number of identified parameters. */
  readonly rank: number;
};

/** The statistics of an EMM fit. */
export type EmmStatistics = TestStatistics & {
  /** The share of the model's own samples with as large a J. Absent without a bootstrap, and NaN if most of its samples failed. */
  readonly bootstrapPValue?: number;
  /** The bootstrap samples that could be fitted. Absent without a bootstrap. */
  readonly bootstrapSamples?: number;
  /** The smallest tail share of the data's mean, standard deviation and extremes among the model's samples. Below 0.005 it fails. */
  readonly realityCheck: number;
  /** The chains sample exp(−power · J / 2). Absent from fits saved by the estimator's version 1. */
  readonly criterionPower?: number;
  /** The largest rank-normalised split R-hat of any reported quantity. */
  readonly worstRHat: number;
  /** The least bulk or tail effective sample size of any reported quantity. */
  readonly minimumEss: number;
  /** The rows of the data. */
  readonly observations: number;
  /** In periods. */
  readonly simulationLength: number;
  /** The draws kept from each chain. */
  readonly draws: number;
};
