import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { differentiatePolynomial, dot, evaluatePolynomial, gaussQuadrature, grid } from "../src/index.js";
import { hermiteRecurrence, multiplyPolynomials, orthonormalCoefficients } from "../src/index.js";
import { orthonormalValues, polynomialMinimum, transpose } from "../src/index.js";
import { expectClose, identity } from "./close.js";

const number = fc.integer({ min: -200, max: 200 }).map((value) => value / 100);
const polynomial = fc.array(number, { minLength: 1, maxLength: 7 });

describe("polynomials", () => {
  it("multiply and differentiate as their values do", () => {
    const property = fc.property(polynomial, polynomial, number, (a, b, x) => {
      const at = (point: number) => evaluatePolynomial(a, point);
      expectClose(evaluatePolynomial(multiplyPolynomials(a, b), x), at(x) * evaluatePolynomial(b, x));
      expectClose(evaluatePolynomial(differentiatePolynomial(a), x), (at(x + 1e-5) - at(x - 1e-5)) / 2e-5, 1e-6);
    });
    fc.assert(property, { seed: 1 });
  });

  it("have the minimum that a fine grid finds", () => {
    const points = grid(-2, 2, 4001);
    const property = fc.property(polynomial, (coefficients) => {
      const searched = Math.min(...points.map((x) => evaluatePolynomial(coefficients, x)));
      expectClose(polynomialMinimum(coefficients, -2, 2), searched, 1e-3);
    });
    fc.assert(property, { seed: 1 });
  });

  it("have minima on unbounded intervals", () => {
    expectClose(polynomialMinimum([1, 0, -2, 0, 1, 0], -Infinity, Infinity), 0);
    expectClose(polynomialMinimum([0, -3, 0, 1], 0, Infinity), -2);
    expect(polynomialMinimum([0, -3, 0, 1], -Infinity, 0)).toBe(-Infinity);
    expect(polynomialMinimum([5, 0, -1e-9], 0, Infinity)).toBe(-Infinity);
  });
});

describe("orthonormal polynomials", () => {
  const laguerre = { centre: (k: number) => 2 * k + 1, link: (k: number) => k };

  it("match the textbook Hermite polynomial and three-point rule", () => {
    const fourth = [3, 0, -6, 0, 1].map((value) => value / Math.sqrt(24));
    expectClose(orthonormalCoefficients(hermiteRecurrence, 4)[4], fourth);
    const { nodes, probabilities } = gaussQuadrature(hermiteRecurrence, 3);
    expectClose(nodes, [-Math.sqrt(3), 0, Math.sqrt(3)]);
    expectClose(probabilities, [1 / 6, 2 / 3, 1 / 6]);
  });

  it.each([hermiteRecurrence, laguerre])("are orthonormal under their rule, and match their coefficients", (family) => {
    const { nodes, probabilities } = gaussQuadrature(family, 7);
    const weighted = nodes.map((x, i) => orthonormalValues(family, 6, x).map((p) => p * Math.sqrt(probabilities[i])));
    const functions = transpose(weighted);
    const gram = functions.map((a) => functions.map((b) => dot(a, b)));
    expectClose(gram, identity(7));
    const fromCoefficients = orthonormalCoefficients(family, 6).map((row) => evaluatePolynomial(row, 1.3));
    expectClose(fromCoefficients, orthonormalValues(family, 6, 1.3));
  });
});
