import type { Component, Statistics } from "@eigenprice/core";
import type { FoldedSample, HeldOutScores } from "./folds.js";

/** One setting that was tried: κ with its best lasso, or a number of components. */
export type Trial = HeldOutScores & { readonly setting: number; readonly inSampleR2: number };

/** M = 1 − b′(F − E F), on portfolios that are hedged and scaled. */
export type PortfolioSolution = {
  readonly name: string;
  /** b. */
  readonly coefficients: Float64Array;
  /** NaN for a portfolio that is not held. */
  readonly standardErrors: Float64Array;
  readonly setting: "kappa" | "factors";
  /** What chose it. */
  readonly criterion: keyof HeldOutScores;
  readonly trials: readonly Trial[];
  readonly chosen: Trial;
  /** Any others of its own. */
  readonly statistics: Statistics;
};

/** A solution whose standard errors are left until they are needed, which they are not in a refit. */
export type PortfolioEstimate = Omit<PortfolioSolution, "standardErrors"> & { standardErrors(): Float64Array };

/** An SDF model that can also take given portfolios as its factors. */
export interface PortfolioModel extends Component {
  readonly label: string;
  onPortfolios(sample: FoldedSample): PortfolioEstimate;
}
