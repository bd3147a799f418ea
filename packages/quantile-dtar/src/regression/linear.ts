import { InputError, type Numbers } from "@eigenprice/core";
import { quantileCoefficients, type Regression } from "@eigenprice/numerics/internal";
import { checkLevel, checkLoss } from "@eigenprice/risk-evaluation/internal";
import { residualsOf } from "./columns.js";

/** `loss` is the summed check loss. A column that repeats earlier ones gets the coefficient 0. */
export type LinearFit = { readonly coefficients: number[]; readonly loss: number };

export function checkRegression({ y, x }: Regression, tau: number): void {
  checkLevel(tau);
  [y, ...x].forEach((column, index) => {
    const name = index === 0 ? "The response" : `Regressor ${index}`;
    const missing = column.findIndex((value) => !Number.isFinite(value));
    if (missing < 0 && column.length === y.length) return;
    const fault = missing < 0 ? `${column.length} values for ${y.length} rows` : `no value in row ${missing + 1}`;
    throw new InputError("missing-value", `${name} has ${fault}.`, "Give every column one number a row.");
  });
}

export function summedLoss(residuals: Float64Array, tau: number): number {
  let loss = 0;
  for (let t = 0; t < residuals.length; t++) loss += checkLoss(residuals[t], tau);
  return loss;
}

/** `quantileRegression` for data that are known to be sound. A `start` near the answer saves time. */
export function solveRegression(data: Regression, tau: number, start?: Numbers): LinearFit {
  const coefficients = quantileCoefficients(data, tau, start);
  return { coefficients, loss: summedLoss(residualsOf(data, coefficients), tau) };
}

/**
 * The coefficients that minimise the check loss exactly.
 *
 * @example
 * const { coefficients } = quantileRegression({ y, x: [y.map(() => 1), x] }, 0.5);
 */
export function quantileRegression(data: Regression, tau: number): LinearFit {
  checkRegression(data, tau);
  return solveRegression(data, tau);
}
