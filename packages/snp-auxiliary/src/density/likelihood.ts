import { positivePart, type Recursion } from "./recursion.js";
import { Shape } from "./shape.js";

const LOG_TWO_PI = Math.log(2 * Math.PI);

/** The objective s_n and its gradient. Derivatives run backwards in time, so their cost barely grows with the orders. */
export class Likelihood {
  private readonly shape: Shape;
  /** Derivatives of the log likelihood in each row's residual and variance. */
  private readonly byResidual: Float64Array;
  private readonly byVariance: Float64Array;

  constructor(
    readonly recursion: Recursion,
    readonly firstScored = recursion.settings.drop,
  ) {
    this.shape = new Shape(recursion.layout, recursion.settings.normalWeight);
    this.byResidual = new Float64Array(recursion.rows);
    this.byVariance = new Float64Array(recursion.rows);
  }

  /** Minus the mean log density of the standardised series. Writes its gradient, which is minus the mean score. */
  objective(theta: Float64Array, gradient: Float64Array = new Float64Array(theta.length)): number {
    const observations = this.recursion.rows - this.firstScored;
    gradient.fill(0);
    this.recursion.run(theta);
    const logLikelihood = this.scoreInnovations(theta, gradient);
    this.carryVarianceBack(theta);
    this.scoreVariance(theta, gradient);
    this.scoreMean(gradient);
    for (let i = 0; i < gradient.length; i++) gradient[i] /= -observations;
    return LOG_TWO_PI / 2 - logLikelihood / observations;
  }

  private scoreInnovations(theta: Float64Array, scores: Float64Array): number {
    const { shape, byResidual, byVariance, firstScored } = this;
    const { layout, rows, lagged, residual, variance } = this.recursion;
    const varies = layout.varying.length > 0;
    byResidual.fill(0, 0, firstScored);
    byVariance.fill(0, 0, firstScored);
    let total = 0;
    let product = 1;
    for (let t = firstScored; t < rows; t++) {
      if (varies || t === firstScored) shape.condition(theta, lagged, t);
      const precision = 1 / Math.sqrt(variance[t]);
      const z = residual[t] * precision;
      shape.score(z, scores);
      byResidual[t] = shape.slope * precision;
      byVariance[t] = -0.5 * (1 + shape.slope * z) * precision * precision;
      total -= 0.5 * z * z;
      // One logarithm serves as many rows as the product can hold.
      product *= (shape.height * precision) / shape.mass;
      if (product > 1e100 || product < 1e-100) {
        total += Math.log(product);
        product = 1;
      }
    }
    return total + Math.log(product);
  }

  private carryVarianceBack(theta: Float64Array): void {
    const { byVariance } = this;
    const { layout, rows, first } = this.recursion;
    const lags = layout.garch.length;
    if (lags === 0) return;
    const firstRoot = layout.garch[0].index;
    for (let t = rows - 2; t >= first; t--) {
      let total = byVariance[t];
      for (let i = 0; i < lags && t + 1 + i < rows; i++) {
        total += theta[firstRoot + i] * theta[firstRoot + i] * byVariance[t + 1 + i];
      }
      byVariance[t] = total;
    }
  }

  private scoreVariance(theta: Float64Array, scores: Float64Array): void {
    const { recursion, byResidual, byVariance } = this;
    const { layout, rows, first } = recursion;
    let constant = 0;
    for (let t = first; t < rows; t++) constant += byVariance[t];
    scores[layout.varianceConstant] = 2 * theta[layout.varianceConstant] * constant;

    for (const { index, lag } of layout.garch) {
      let total = 0;
      for (let t = first; t < rows; t++) total += byVariance[t] * recursion.earlierVariance(t - lag);
      scores[index] = 2 * theta[index] * total;
    }

    for (const term of layout.shocks) {
      const [source, root, lag] = [recursion.sourceOf(term), theta[term.index], term.lag];
      const [oneSided, onResidual] = [term.kind === "leverage", term.kind !== "level"];
      let total = 0;
      for (let t = Math.max(first, lag); t < rows; t++) {
        const shock = root * source[t - lag];
        const byShock = 2 * byVariance[t] * (oneSided ? positivePart(shock) : shock);
        total += byShock * source[t - lag];
        if (onResidual) byResidual[t - lag] += byShock * root;
      }
      scores[term.index] = total;
    }
  }

  private scoreMean(scores: Float64Array): void {
    const { byResidual } = this;
    const { layout, rows, first, lagged } = this.recursion;
    let intercept = 0;
    for (let t = first; t < rows; t++) intercept -= byResidual[t];
    scores[0] = intercept;
    for (const { index, lag } of layout.mean) {
      let total = 0;
      for (let t = first; t < rows; t++) total -= byResidual[t] * lagged[t - lag];
      scores[index] = total;
    }
  }
}
