/** Of `en`. */
export type EnStatistics = {
  /** The lasso penalty that was given or chosen. */
  readonly lasso: number;
  /** The ridge penalty that was given or chosen. */
  readonly ridge: number;
  /** The number of managed portfolios whose weight is not zero. */
  readonly portfoliosHeld: number;
};

/** Of `kns`. */
export type KnsStatistics = {
  /** The prior's annual Sharpe ratio that was given or chosen. */
  readonly kappa: number;
  /** The lasso penalty that was chosen, as a share of the smallest that keeps nothing. Only a sparse model has one. */
  readonly lassoShare?: number;
  /** The number of managed portfolios whose weight is not zero. */
  readonly portfoliosHeld: number;
};

/** Of `ipca` and `rpPca`. */
export type LatentFactorStatistics = {
  /** The number of latent factors that was given or chosen. */
  readonly factors: number;
};

/** Of `randomFeatures`. */
export type RandomFeatureStatistics = {
  /** The number of random features. */
  readonly features: number;
  /** The ridge penalty that was chosen, as a share of the mean square of the features' portfolios. */
  readonly ridge: number;
};
