import type { Dynamics, Eigenbasis, Parameter, StateProcess } from "@eigenprice/core";
import {
  combinePolynomials,
  monomials,
  orthonormalCoefficients,
  type Recurrence,
  type Rows,
} from "@eigenprice/numerics";
import { z } from "zod";

export const degreeOption = z.int().min(0).max(12).default(4).describe("The highest polynomial degree");

/** κ, per year. The prior's 95% range is a half-life from 1 to 50 years. */
export const SPEED: Parameter = { name: "speed", scale: "log", prior: { mean: Math.log(0.1), sd: 1 } };
/** The log of the real-world speed over κ. */
export const SPEEDUP: Parameter = { name: "realSpeedup", scale: "linear", prior: { mean: 0, sd: 1.5 } };

export function shapeOf(factors: number, degree: number): Pick<Eigenbasis, "factors" | "degree" | "exponents"> {
  return { factors, degree, exponents: monomials(factors, degree).exponents };
}

/** The change of basis for functions whose monomial coefficients are the rows of a lower triangular matrix. */
export function changeOfBasis(rows: Rows): Pick<StateProcess, "toMonomials" | "fromMonomials"> {
  return {
    toMonomials: (weights) => combinePolynomials(rows, weights),
    fromMonomials(coefficients) {
      const weights = coefficients.slice();
      for (let k = rows.length - 1; k >= 0; k--) {
        weights[k] /= rows[k][k];
        for (let lower = 0; lower < k; lower++) weights[lower] -= weights[k] * rows[k][lower];
      }
      return weights;
    },
  };
}

export interface PolynomialFamily {
  readonly recurrence: Recurrence;
  readonly degree: number;
  readonly pricing: Dynamics;
  readonly realWorld: Dynamics;
  /** δ in E[φ(x after τ) | x] = exp(−δτ) φ(x), for the function of the given degree. */
  decayRate(degree: number): number;
}

/** A one-factor process from its orthonormal polynomials and their eigenvalues. */
export function polynomialProcess({
  recurrence,
  degree,
  pricing,
  realWorld,
  decayRate,
}: PolynomialFamily): StateProcess {
  const { toMonomials, fromMonomials } = changeOfBasis(orthonormalCoefficients(recurrence, degree));
  const moveAhead: StateProcess["moveAhead"] = (weights, years) =>
    weights.map((weight, k) => weight * Math.exp(-decayRate(k) * years));
  return { pricing, realWorld, moveAhead, toMonomials, fromMonomials };
}
