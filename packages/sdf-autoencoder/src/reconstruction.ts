import type { LossAndGradient } from "@eigenprice/neural";
import { dot, multiplyVector } from "@eigenprice/numerics";
import { RIDGE, slopesOn, type Regressors } from "./cross-section.js";
import { returnsIn, type Returns } from "./managed.js";
import type { Networks } from "./networks.js";

/** `managed` has each month's portfolios, if an encoder reads them. Any months after `trainMonths` validate. */
export type TrainingData = Returns & { readonly managed: readonly Float64Array[]; readonly trainMonths: number };

/** Gives a month's factor returns from its betas. */
export function encoderOf(
  networks: Networks,
  weights: Float64Array,
  data: TrainingData,
): (month: number, betas: Regressors) => Float64Array {
  if (networks.design.encoder === "betas") return (month, betas) => slopesOn(betas, returnsIn(data, month));
  const rows = networks.factorRows(weights);
  return (month) => multiplyVector(rows, data.managed[month]);
}

/**
 * Σ (R − β′f)² over Σ R² in the months from `from` up to `to`, with the regressions' ridge on f. Factors that are
 * regressed on the betas minimise exactly this, so their own change adds nothing to the gradient.
 */
export function reconstructionLoss(
  networks: Networks,
  data: TrainingData,
  from: number,
  to: number,
): (weights: Float64Array, withGradient: boolean) => LossAndGradient {
  const { offsets } = data;
  const width = networks.design.factors;
  const squares = data.returns.subarray(offsets[from], offsets[to]).reduce((sum, value) => sum + (value || 0) ** 2, 0);
  const dense = networks.beta.floats(networks.beta.denseSize);
  return (weights, withGradient) => {
    const betas = networks.betas(weights, data);
    const { pass, values } = betas;
    const encode = encoderOf(networks, weights, data);
    const seeds = networks.beta.floats(values.length);
    const gradient = new Float64Array(weights.length);
    const byRow = networks.factorRows(gradient);
    let total = 0;
    for (let t = from; t < to; t++) {
      const returns = returnsIn(data, t);
      const factors = encode(t, betas.of(t));
      const byFactor = new Float64Array(width);
      let known = 0;
      for (let i = 0, at = 0; i < returns.length; i++, at += width) {
        let error = -returns[i];
        for (let k = 0; k < width; k++) error += values[at + k] * factors[k];
        if (Number.isNaN(returns[i])) error = 0;
        else known++;
        total += error * error;
        for (let k = 0; k < width; k++) {
          seeds[at + k] = error * factors[k];
          byFactor[k] += error * values[at + k];
        }
      }
      total += RIDGE * known * dot(factors, factors);
      if (!withGradient) continue;
      pass.sweep(t, values, { seeds, gradient: dense });
      pass.add(t, dense, 2 / squares);
      byRow.forEach((row, k) => {
        const slope = (2 * (byFactor[k] + RIDGE * known * factors[k])) / squares;
        for (let j = 0; j < row.length; j++) row[j] += slope * data.managed[t][j];
      });
    }
    gradient.set(networks.gradient(betas));
    return { loss: total / squares, gradient };
  };
}
