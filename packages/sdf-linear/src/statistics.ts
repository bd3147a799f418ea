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

/** Of one model in `portfolioSdf`: what `kns` or `rpPca` chose from all the periods, and its scores. */
export type PortfolioSdfStatistics = Partial<KnsStatistics & LatentFactorStatistics> & {
  /** The mean cross-sectional R² in the held-out folds, at the settings that it chose. */
  readonly crossValidatedR2: number;
  /** The mean annual Sharpe ratio in the held-out folds, at those settings. */
  readonly crossValidatedSharpe: number;
  /** The share of squared mean returns that the SDF explains in the periods that it was fitted to. */
  readonly inSampleR2: number;
  /** The Sharpe ratio a period in the test periods, from refits to earlier periods alone. */
  readonly testSharpe: number;
  /** That Sharpe ratio for a year. */
  readonly testAnnualSharpe: number;
  /** The lower end of its 95% interval. */
  readonly testAnnualSharpeLower: number;
  /** The upper end of its 95% interval. */
  readonly testAnnualSharpeUpper: number;
};
