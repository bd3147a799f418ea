// On a Gaussian state each bond's numerator is exp(quadratic) × polynomial, whose integral along a line is closed.
import type { Numbers, State } from "@eigenprice/core";
import { dot, multiplyVector, normalCdf, normalDensity, type Monomials, type Rows } from "@eigenprice/numerics";
import type { Expectation } from "../curves/expected-kernel.js";
import type { Line, Payoff } from "./payoff.js";

/** amount · exp(exponent(x)) · polynomial(x). */
export type Numerator = Expectation & { readonly amount: number };

/** The state is mean + spread · scores. */
export type NormalLaw = { readonly mean: State; readonly spread: Rows };

// A quadratic's coefficients.
const EXPONENT_TERMS = 3;

/** Each monomial on the line start + s · step, as a polynomial in s: flat, by monomial and then by power. */
function monomialsOnLine({ size, degree, parents, lastVariables }: Monomials, start: Numbers, step: Numbers): number[] {
  const width = degree + 1;
  const table = new Array<number>(size * width).fill(0);
  table[0] = 1;
  for (let k = 1; k < size; k++) {
    const parent = parents[k] * width;
    const i = lastVariables[k];
    table[k * width] = start[i] * table[parent];
    for (let power = 1; power < width; power++)
      table[k * width + power] = start[i] * table[parent + power] + step[i] * table[parent + power - 1];
  }
  return table;
}

/** Σ exp(c₀ + c₁s + c₂s²) · polynomial(s). `terms` has each flow's three c's and then its polynomial. */
class ExponentialLine implements Line {
  constructor(
    private readonly terms: readonly number[],
    private readonly stride: number,
  ) {}

  at = (score: number): number => {
    const { terms, stride } = this;
    let total = 0;
    for (let n = 0; n < terms.length; n += stride) {
      let polynomial = 0;
      for (let k = n + stride - 1; k >= n + EXPONENT_TERMS; k--) polynomial = polynomial * score + terms[k];
      total += polynomial * Math.exp(terms[n] + score * (terms[n + 1] + score * terms[n + 2]));
    }
    return total;
  };

  /** The exponential tilts the density into another normal, whose partial moments follow one from another. */
  integral(from: number, to: number): number {
    const { terms, stride } = this;
    const hasStart = from > -Infinity;
    const hasEnd = to < Infinity;
    let total = 0;
    for (let n = 0; n < terms.length; n += stride) {
      const variance = 1 / (1 - 2 * terms[n + 2]);
      const sd = Math.sqrt(variance);
      const mean = terms[n + 1] * variance;
      const low = (from - mean) / sd;
      const high = (to - mean) / sd;
      let moment = low + high > 0 ? normalCdf(-low) - normalCdf(-high) : normalCdf(high) - normalCdf(low);
      let integral = terms[n + EXPONENT_TERMS] * moment;
      let atStart = hasStart ? sd * normalDensity(low) : 0;
      let atEnd = hasEnd ? sd * normalDensity(high) : 0;
      for (let power = 1, earlier = 0; power < stride - EXPONENT_TERMS; power++) {
        const next = mean * moment + (power - 1) * variance * earlier + atStart - atEnd;
        earlier = moment;
        moment = next;
        integral += terms[n + EXPONENT_TERMS + power] * moment;
        if (hasStart) atStart *= from;
        if (hasEnd) atEnd *= to;
      }
      total += sd * Math.exp(terms[n] + (terms[n + 1] * mean) / 2) * integral;
    }
    return total;
  }
}

/** `table` has a degree of at least 2, and `degree` is that of the numerators' polynomials. */
export function gaussianPayoff(
  { mean, spread }: NormalLaw,
  numerators: readonly Numerator[],
  table: Monomials,
  degree: number,
): Payoff {
  const stateAt = (scores: Numbers): number[] => mean.map((value, i) => value + dot(spread[i], scores));
  const width = table.degree + 1;
  return {
    at(scores) {
      const powers = table.at(stateAt(scores));
      let total = 0;
      for (const { amount, exponent, polynomial } of numerators)
        total += amount * Math.exp(dot(exponent, powers)) * dot(polynomial, powers);
      return total;
    },
    along(origin, direction) {
      const onLine = monomialsOnLine(table, stateAt(origin), multiplyVector(spread, direction));
      function coefficientOf(polynomial: Float64Array, power: number): number {
        let total = 0;
        for (let k = 0; k < polynomial.length; k++) total += polynomial[k] * onLine[k * width + power];
        return total;
      }
      const terms: number[] = [];
      for (const { amount, exponent, polynomial } of numerators) {
        for (let power = 0; power < EXPONENT_TERMS; power++) terms.push(coefficientOf(exponent, power));
        for (let power = 0; power <= degree; power++) terms.push(amount * coefficientOf(polynomial, power));
      }
      return new ExponentialLine(terms, EXPONENT_TERMS + degree + 1);
    },
  };
}
