import type { Numbers } from "@eigenprice/core";
import type { Rows } from "./linear-algebra.js";

/**
 * Polynomials in several variables up to a total degree, as coefficients of the monomials in graded order:
 * 1, x₁, x₂, …, x₁², x₁x₂, …. A lower degree's coefficients are a prefix of a higher one's.
 */
export class Monomials {
  readonly exponents: number[][];
  readonly size: number;
  /** Monomial k ≥ 1 is monomial `parents[k]` times variable `lastVariables[k]`. */
  readonly parents = [0];
  readonly lastVariables = [0];
  /** For each variable and monomial, the place of their product; −1 past the degree. */
  private readonly raised: number[][];
  private readonly scratch: Float64Array;

  constructor(
    readonly variables: number,
    readonly degree: number,
  ) {
    this.exponents = [new Array<number>(variables).fill(0)];
    for (let k = 0; k < this.exponents.length && this.degreeOf(k) < degree; k++) {
      for (let i = this.lastVariables[k]; i < variables; i++) {
        this.exponents.push(this.exponents[k].with(i, this.exponents[k][i] + 1));
        this.parents.push(k);
        this.lastVariables.push(i);
      }
    }
    this.size = this.exponents.length;
    this.scratch = new Float64Array(this.size);
    const places = new Map(this.exponents.map((powers, k) => [powers.join(), k]));
    this.raised = this.exponents[0].map((_, i) =>
      this.exponents.map((powers) => places.get(powers.with(i, powers[i] + 1).join()) ?? -1),
    );
  }

  degreeOf(k: number): number {
    return this.exponents[k].reduce((total, power) => total + power, 0);
  }

  /** The place of the product of the given variables. */
  placeOf(...variables: number[]): number {
    return variables.reduce((k, i) => this.raised[i][k], 0);
  }

  /** Every monomial's value. The array is reused by the next call. */
  at(point: Numbers): Float64Array {
    const { scratch, parents, lastVariables } = this;
    scratch[0] = 1;
    for (let k = 1; k < scratch.length; k++) scratch[k] = scratch[parents[k]] * point[lastVariables[k]];
    return scratch;
  }

  differentiate(coefficients: Numbers, variable: number): Float64Array {
    const result = new Float64Array(this.size);
    this.raised[variable].forEach((higher, k) => {
      if (higher >= 0 && higher < coefficients.length)
        result[k] = coefficients[higher] * this.exponents[higher][variable];
    });
    return result;
  }

  /** The product, which must not exceed the degree. */
  multiply(a: Numbers, b: Numbers): Float64Array {
    const product = new Float64Array(this.size);
    const places = new Int32Array(b.length);
    for (let j = 0; j < a.length; j++) {
      if (a[j] === 0) continue;
      for (let k = 0; k < b.length; k++) {
        const parent = places[this.parents[k]];
        places[k] = k === 0 ? j : parent < 0 ? -1 : this.raised[this.lastVariables[k]][parent];
        if (places[k] >= 0) product[places[k]] += a[j] * b[k];
      }
    }
    return product;
  }

  /** The coefficients of x ↦ E[p(N(shift + slope · x, covariance))]. */
  gaussianMean(coefficients: Numbers, shift: Numbers, slope: Rows, covariance: Rows): Float64Array {
    // The noise acts as exp(½ Σ Vᵢⱼ ∂ᵢ∂ⱼ), a series that ends because each term lowers the degree by two.
    const smoothed = Float64Array.from(coefficients);
    let term: Numbers = coefficients;
    for (let order = 1; 2 * order <= this.degree; order++) {
      const next = new Float64Array(this.size);
      for (let i = 0; i < this.variables; i++) {
        const once = this.differentiate(term, i);
        for (let j = 0; j < this.variables; j++) {
          this.differentiate(once, j).forEach((value, k) => (next[k] += (covariance[i][j] * value) / (2 * order)));
        }
      }
      next.forEach((value, k) => (smoothed[k] += value));
      term = next;
    }
    const lines = slope.map((row, i) => [shift[i], ...row]);
    const images: Numbers[] = [[1]];
    const result = new Float64Array(this.size);
    for (let k = 0; k < this.size; k++) {
      if (k > 0) images.push(this.multiply(images[this.parents[k]], lines[this.lastVariables[k]]));
      for (let m = 0; m < images[k].length; m++) result[m] += smoothed[k] * images[k][m];
    }
    return result;
  }
}

const known = new Map<string, Monomials>();

/** The monomials in `variables` variables up to a total degree. Calls share one table. */
export function monomials(variables: number, degree: number): Monomials {
  const key = `${variables},${degree}`;
  if (!known.has(key)) known.set(key, new Monomials(variables, degree));
  return known.get(key) as Monomials;
}
