import { symmetricEigen, type Rows } from "./linear-algebra.js";

/** Orthonormal polynomials with p₀ = 1, defined by x pₖ = link(k + 1) pₖ₊₁ + centre(k) pₖ + link(k) pₖ₋₁. */
export interface Recurrence {
  centre(k: number): number;
  link(k: number): number;
}

/** Orthonormal under the standard normal law. */
export const hermiteRecurrence: Recurrence = { centre: () => 0, link: Math.sqrt };

/** Orthonormal under the uniform law on (−1, 1). */
export const legendreRecurrence: Recurrence = { centre: () => 0, link: (k) => k / Math.sqrt(4 * k * k - 1) };

/** The family's polynomials of degree 0 to `degree`, at x. */
export function orthonormalValues({ centre, link }: Recurrence, degree: number, x: number): Float64Array {
  const values = new Float64Array(degree + 1);
  values[0] = 1;
  for (let k = 0; k < degree; k++) {
    values[k + 1] = ((x - centre(k)) * values[k] - (k > 0 ? link(k) * values[k - 1] : 0)) / link(k + 1);
  }
  return values;
}

/** Row k holds the coefficients of pₖ, from the constant upwards. */
export function orthonormalCoefficients({ centre, link }: Recurrence, degree: number): number[][] {
  const rows: number[][] = [];
  for (let k = 0; k <= degree; k++) rows.push(new Array<number>(degree + 1).fill(0));
  rows[0][0] = 1;
  for (let k = 0; k < degree; k++) {
    for (let power = 0; power <= k + 1; power++) {
      const shifted = power > 0 ? rows[k][power - 1] : 0;
      const earlier = k > 0 ? link(k) * rows[k - 1][power] : 0;
      rows[k + 1][power] = (shifted - centre(k) * rows[k][power] - earlier) / link(k + 1);
    }
  }
  return rows;
}

/** Golub and Welsch's rule for the law under which the polynomials are orthonormal; exact to degree 2 count − 1. */
export function gaussQuadrature(
  { centre, link }: Recurrence,
  count: number,
): { nodes: number[]; probabilities: Float64Array } {
  const jacobi = Array.from({ length: count }, (_, i) =>
    Array.from({ length: count }, (_, j) => (i === j ? centre(i) : Math.abs(i - j) === 1 ? link(Math.max(i, j)) : 0)),
  );
  const { values, vectors } = symmetricEigen(jacobi);
  return { nodes: values, probabilities: Float64Array.from(vectors, (vector) => vector[0] ** 2) };
}

/** The coefficients of Σ weightₖ pₖ, given the rows from `orthonormalCoefficients`. */
export function combinePolynomials(rows: Rows, weights: Float64Array): Float64Array {
  const coefficients = new Float64Array(rows.length);
  for (let k = 0; k < rows.length; k++)
    for (let power = 0; power <= k; power++) coefficients[power] += weights[k] * rows[k][power];
  return coefficients;
}

export type Rule = { readonly points: readonly number[][]; readonly probabilities: Float64Array };

/** The Gauss-Hermite rule with `count` nodes along each of several independent standard normal axes. */
export function normalRule(axes: number, count: number): Rule {
  const { nodes, probabilities } = gaussQuadrature(hermiteRecurrence, count);
  let picks: number[][] = [[]];
  for (let axis = 0; axis < axes; axis++) picks = picks.flatMap((pick) => nodes.map((_, i) => [...pick, i]));
  return {
    points: picks.map((pick) => pick.map((i) => nodes[i])),
    probabilities: Float64Array.from(picks, (pick) => pick.reduce((product, i) => product * probabilities[i], 1)),
  };
}
