import { dot } from "@eigenprice/numerics";
import { positivePart, type Recursion } from "./recursion.js";
import { Shape } from "./shape.js";

/** The derivative of every row's variance in each parameter of the mean and the variance. */
function varianceDerivatives(recursion: Recursion, theta: Float64Array): Float64Array[] {
  const { layout, rows, first, lagged } = recursion;
  const derivatives = Array.from({ length: layout.firstHermite }, () => new Float64Array(rows));
  derivatives[layout.varianceConstant].fill(2 * theta[layout.varianceConstant], first);
  for (const { index, lag } of layout.garch) {
    for (let t = first; t < rows; t++) derivatives[index][t] = 2 * theta[index] * recursion.earlierVariance(t - lag);
  }
  for (const term of layout.shocks) {
    const [source, root] = [recursion.sourceOf(term), theta[term.index]];
    for (let t = Math.max(first, term.lag); t < rows; t++) {
      const then = t - term.lag;
      const shock = term.kind === "leverage" ? positivePart(root * source[then]) : root * source[then];
      derivatives[term.index][t] = 2 * shock * source[then];
      if (term.kind === "level" || then < first) continue;
      // The mean's parameters reach the variance through the lagged residual.
      derivatives[0][t] -= 2 * shock * root;
      for (let lag = 1; lag <= layout.mean.length; lag++) derivatives[lag][t] -= 2 * shock * root * lagged[then - lag];
    }
  }
  const weights = Float64Array.from(layout.garch, ({ index }) => theta[index] ** 2);
  for (const derivative of derivatives) {
    for (let t = first; t < rows; t++) {
      for (let i = 0; i < weights.length && i < t; i++) derivative[t] += weights[i] * derivative[t - 1 - i];
    }
  }
  return derivatives;
}

/** The score of each parameter in each row after those dropped: one array a parameter. */
export function scoreContributions(recursion: Recursion, theta: Float64Array): Float64Array[] {
  const { layout, settings, rows, lagged, residual, variance } = recursion;
  recursion.run(theta);
  const derivatives = varianceDerivatives(recursion, theta);
  const shape = new Shape(layout, settings.normalWeight);
  const contributions = layout.names.map(() => new Float64Array(rows - settings.drop));
  const scores = new Float64Array(layout.size);
  for (let t = settings.drop; t < rows; t++) {
    const scale = Math.sqrt(variance[t]);
    const z = residual[t] / scale;
    shape.condition(theta, lagged, t);
    shape.score(z, scores);
    const byLocation = -shape.slope / scale;
    const byVariance = -(1 + shape.slope * z) / (2 * variance[t]);
    scores[0] = byLocation;
    for (let lag = 1; lag <= layout.mean.length; lag++) scores[lag] = byLocation * lagged[t - lag];
    for (let i = 0; i < derivatives.length; i++) scores[i] += byVariance * derivatives[i][t];
    for (let i = 0; i < scores.length; i++) {
      contributions[i][t - settings.drop] = scores[i];
      scores[i] = 0;
    }
  }
  return contributions;
}

/** The mean outer product of the scores. */
export function outerProduct(contributions: readonly Float64Array[]): number[][] {
  const lower = contributions.map((a, i) => contributions.slice(0, i + 1).map((b) => dot(a, b) / a.length));
  return lower.map((_, i) => lower.map((_, j) => (j <= i ? lower[i][j] : lower[j][i])));
}
