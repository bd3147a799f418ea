import type { StateSpace } from "@eigenprice/core";
import { monomials } from "@eigenprice/numerics";
import type { YieldFormula } from "../simulation/pricer.js";

/** Several polynomials of one degree, each followed by its derivatives, in one flat array. */
class Polynomials {
  private readonly coefficients: Float64Array;
  private readonly terms: number;
  private readonly slopeTerms: number;
  /** For each polynomial, its value and then its derivative by each factor. */
  readonly results: Float64Array;

  constructor(
    polynomials: readonly Float64Array[],
    private readonly factors: number,
  ) {
    this.terms = polynomials[0].length;
    const degree = degreeOf(this.terms, factors);
    this.slopeTerms = degree === 0 ? 0 : monomials(factors, degree - 1).size;
    const table = monomials(factors, degree);
    const width = this.terms + factors * this.slopeTerms;
    this.coefficients = new Float64Array(polynomials.length * width);
    polynomials.forEach((polynomial, j) => {
      this.coefficients.set(polynomial, j * width);
      for (let i = 0; i < factors; i++) {
        const slope = table.differentiate(polynomial, i);
        for (let k = 0; k < this.slopeTerms; k++)
          this.coefficients[j * width + this.terms + i * this.slopeTerms + k] = slope[k];
      }
    });
    this.results = new Float64Array(polynomials.length * (1 + factors));
  }

  evaluate(powers: Float64Array, hasSlopes: boolean): void {
    const { coefficients, terms, slopeTerms, factors, results } = this;
    for (let n = 0, from = 0; n < results.length; n += 1 + factors, from += terms + factors * slopeTerms) {
      let value = 0;
      for (let k = 0; k < terms; k++) value += coefficients[from + k] * powers[k];
      results[n] = value;
      if (!hasSlopes) continue;
      for (let i = 0, start = from + terms; i < factors; i++, start += slopeTerms) {
        let slope = 0;
        for (let k = 0; k < slopeTerms; k++) slope += coefficients[start + k] * powers[k];
        results[n + 1 + i] = slope;
      }
    }
  }
}

export function degreeOf(terms: number, factors: number): number {
  let degree = 0;
  while (monomials(factors, degree).size < terms) degree++;
  return degree;
}

/** The yields of some formulas, which share their `now`, as the series of a state space. */
export function observeFormulas(
  formulas: readonly YieldFormula[],
  factors: number,
): Pick<StateSpace, "observe" | "isLinear"> {
  const [{ exponent, now }] = formulas;
  const table = monomials(factors, degreeOf(Math.max(exponent.length, now.length), factors));
  const exponents = new Polynomials(
    formulas.map((formula) => formula.exponent),
    factors,
  );
  const ratios = now.length > 1 ? new Polynomials([now, ...formulas.map(({ later }) => later)], factors) : undefined;
  const scales = Float64Array.from(formulas, ({ scale }) => scale);
  const width = 1 + factors;
  return {
    isLinear: !ratios && exponent.length <= width,
    observe(state, values, slopes) {
      const powers = table.at(state);
      exponents.evaluate(powers, slopes !== undefined);
      const own = exponents.results;
      for (let j = 0; j < scales.length; j++) {
        values[j] = own[j * width];
        if (slopes) for (let i = 0; i < factors; i++) slopes[j * factors + i] = own[j * width + 1 + i];
      }
      if (!ratios) return;
      ratios.evaluate(powers, slopes !== undefined);
      const parts = ratios.results;
      const overNow = 1 / parts[0];
      for (let j = 0, n = width; j < scales.length; j++, n += width) {
        values[j] += overNow > 0 ? scales[j] * Math.log(parts[n] * overNow) : NaN;
        if (!slopes) continue;
        const overLater = 1 / parts[n];
        for (let i = 0; i < factors; i++)
          slopes[j * factors + i] += scales[j] * (parts[n + 1 + i] * overLater - parts[1 + i] * overNow);
      }
    },
  };
}
