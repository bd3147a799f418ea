import type { Dynamics, StateProcess } from "@eigenprice/core";
import type { Rows } from "./linear-algebra.js";
import { combinePolynomials, orthonormalCoefficients, type Recurrence } from "./orthonormal.js";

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
