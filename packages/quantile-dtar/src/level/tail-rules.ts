import { cappedShocks, fittedTails, tailShare } from "@eigenprice/risk-evaluation/internal";
import { residualsOf } from "@eigenprice/numerics/internal";
import type { Moments } from "../combined.js";
import { coefficientsInUnits, type Design } from "../design.js";
import { valuesAt } from "../regression/columns.js";
import type { RegimeRule } from "../rule.js";

/** The combined form's quantile and shortfall in some rows, from a tail that is fitted to their shocks. */
export function fittedTailRule(
  design: Design,
  { mean, volatility }: Moments,
  tau: number,
  rows?: readonly number[],
): RegimeRule {
  const shocks = cappedShocks(residualsOf(design, mean).map((residual, t) => residual / volatility[t]));
  const [{ quantile, shortfall }] = fittedTails(rows ? valuesAt(shocks, rows) : shocks, [tau]);
  return { coefficients: coefficientsInUnits(design, mean), volatility: quantile, excess: shortfall - quantile };
}

/** The shortfall less the quantile, from the residuals of a fitted quantile. */
export function meanExcess(residuals: Float64Array, tau: number): number {
  const beyond = residuals.reduce((total, residual) => total + (tau > 0.5 ? Math.max : Math.min)(0, residual), 0);
  return beyond / (residuals.length * tailShare(tau));
}
