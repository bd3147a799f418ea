import type { StateSpace } from "@eigenprice/core";
import { monomials } from "@eigenprice/numerics";
import type { YieldFormula } from "../simulation/pricer.js";

// Quadratics in three and four factors have 10 and 15 terms, and their slopes at most 5.
const BLOCK = 5;

export function degreeOf(terms: number, factors: number): number {
  let degree = 0;
  while (monomials(factors, degree).size < terms) degree++;
  return degree;
}

/** Polynomials with the same number of terms, evaluated together. The filter spends most of its time here. */
class Polynomials {
  /** By block of terms, then by polynomial, so that a block's monomials stay in registers. */
  private readonly coefficients: Float64Array;

  constructor(
    polynomials: readonly Float64Array[],
    private readonly terms: number,
    private readonly count = polynomials.length,
  ) {
    this.coefficients = new Float64Array(Math.ceil(terms / BLOCK) * BLOCK * count);
    polynomials.forEach((polynomial, j) => {
      for (let k = 0; k < terms; k++)
        this.coefficients[(k - (k % BLOCK)) * count + j * BLOCK + (k % BLOCK)] = polynomial[k];
    });
  }

  /** `powers` are the monomials' values, padded to whole blocks. */
  evaluate(powers: Float64Array, results: Float64Array): void {
    const { coefficients: c, terms, count } = this;
    for (let k = 0, n = 0; k < terms; k += BLOCK) {
      const p0 = powers[k];
      const p1 = powers[k + 1];
      const p2 = powers[k + 2];
      const p3 = powers[k + 3];
      const p4 = powers[k + 4];
      for (let j = 0; j < count; j++, n += BLOCK) {
        const part = c[n] * p0 + c[n + 1] * p1 + c[n + 2] * p2 + c[n + 3] * p3 + c[n + 4] * p4;
        results[j] = k === 0 ? part : results[j] + part;
      }
    }
  }
}

/** Some polynomials of one degree, and their derivatives in the order of a state space's slopes. */
function withSlopes(
  polynomials: readonly Float64Array[],
  factors: number,
): { values: Polynomials; slopes: Polynomials } {
  const degree = degreeOf(polynomials[0].length, factors);
  const table = monomials(factors, degree);
  const slopes: Float64Array[] = [];
  for (const polynomial of polynomials)
    for (let i = 0; i < factors; i++) slopes.push(table.differentiate(polynomial, i));
  return {
    values: new Polynomials(polynomials, table.size),
    slopes: new Polynomials(slopes, monomials(factors, Math.max(0, degree - 1)).size),
  };
}

/** The yields of some formulas, which share their `now`, as the series of a state space. */
export function observeFormulas(
  formulas: readonly YieldFormula[],
  factors: number,
): Pick<StateSpace, "observe" | "isLinear" | "isQuadratic"> {
  const [{ exponent, now }] = formulas;
  const { size, parents, lastVariables } = monomials(factors, degreeOf(Math.max(exponent.length, now.length), factors));
  const exponents = withSlopes(
    formulas.map((formula) => formula.exponent),
    factors,
  );
  const ratios = now.length > 1 ? withSlopes([now, ...formulas.map(({ later }) => later)], factors) : undefined;
  const scales = Float64Array.from(formulas, ({ scale }) => scale);
  const powers = new Float64Array(size + BLOCK).fill(1, 0, 1);
  const parts = new Float64Array(1 + formulas.length);
  const partSlopes = new Float64Array(parts.length * factors);
  return {
    isLinear: !ratios && exponent.length <= 1 + factors,
    isQuadratic: !ratios && degreeOf(exponent.length, factors) <= 2,
    observe(state, values, slopes) {
      for (let k = 1; k < size; k++) powers[k] = powers[parents[k]] * state[lastVariables[k]];
      exponents.values.evaluate(powers, values);
      if (slopes) exponents.slopes.evaluate(powers, slopes);
      if (!ratios) return;
      ratios.values.evaluate(powers, parts);
      const overNow = parts[0] > 0 ? 1 / parts[0] : NaN;
      for (let j = 0; j < scales.length; j++) values[j] += scales[j] * Math.log(parts[j + 1] * overNow);
      if (!slopes) return;
      ratios.slopes.evaluate(powers, partSlopes);
      for (let j = 0, n = 0; j < scales.length; j++) {
        const ofLater = scales[j] / parts[j + 1];
        const ofNow = scales[j] * overNow;
        for (let i = 0; i < factors; i++, n++) slopes[n] += ofLater * partSlopes[n + factors] - ofNow * partSlopes[i];
      }
    },
  };
}
