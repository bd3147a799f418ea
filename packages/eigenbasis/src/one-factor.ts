import type { Eigenbasis, FactorLaw, Parameter, StateProcess } from "@eigenprice/core";
import {
  combinePolynomials,
  differentiatePolynomial,
  evaluatePolynomial,
  orthonormalCoefficients,
  orthonormalValues,
  polynomialMinimum,
  type Recurrence,
} from "@eigenprice/numerics";
import { z } from "zod";

export const degreeOption = z.int().min(1).max(12).default(4).describe("The highest polynomial degree");

/** κ, per year. The prior's 95% range is a half-life from 1 to 50 years. */
export const SPEED: Parameter = { name: "speed", scale: "log", prior: { mean: Math.log(0.1), sd: 1 } };

export function oneFactorShape(degree: number): Pick<Eigenbasis, "factors" | "degree" | "exponents"> {
  return { factors: 1, degree, exponents: Array.from({ length: degree + 1 }, (_, power) => [power]) };
}

export interface PolynomialFamily extends Pick<
  StateProcess,
  "diffusion" | "quadrature" | "path" | "gaussianPersistence"
> {
  readonly recurrence: Recurrence;
  readonly degree: number;
  readonly law: FactorLaw;
  /** δ in E[φ(x after τ) | x] = exp(−δτ) φ(x), for the function of the given degree. */
  decayRate(degree: number): number;
}

/** Completes a one-factor process from its orthonormal polynomials and their eigenvalues. */
export function polynomialProcess(family: PolynomialFamily): StateProcess {
  const { recurrence, degree, law, decayRate, diffusion, quadrature, path, gaussianPersistence } = family;
  const rows = orthonormalCoefficients(recurrence, degree);
  return {
    laws: [law],
    diffusion,
    quadrature,
    path,
    gaussianPersistence,
    functions: ([x]) => orthonormalValues(recurrence, degree, x),
    gradients: ([x]) => [Float64Array.from(rows, (row) => evaluatePolynomial(differentiatePolynomial(row), x))],
    moveAhead: (weights, years) => weights.map((weight, k) => weight * Math.exp(-decayRate(k) * years)),
    generate: (weights) => weights.map((weight, k) => -decayRate(k) * weight),
    toMonomials: (weights) => combinePolynomials(rows, weights),
    fromMonomials(coefficients) {
      const weights = coefficients.slice();
      for (let k = degree; k >= 0; k--) {
        weights[k] /= rows[k][k];
        for (let power = 0; power < k; power++) weights[power] -= weights[k] * rows[k][power];
      }
      return weights;
    },
    isPositive: (weights) => polynomialMinimum(combinePolynomials(rows, weights), ...law.support) > 0,
  };
}
