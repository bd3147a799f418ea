import { checkBasis, checkStructuralModel } from "@eigenprice/conformance";
import { dot, normalCdf, normalRule } from "@eigenprice/numerics";
import { plugin as termStructure, pricingKernel } from "@eigenprice/term-structure";
import { expect, it } from "vitest";
import { betaAtScore } from "../src/beta.js";
import { jacobi, plugin } from "../src/index.js";

const extremes = [
  { speed: 0.01, concentration: 60, tilt: 1 },
  { speed: 3, concentration: 0.05, tilt: -0.5 },
  { speed: 0.2, concentration: 2, tilt: 2.5 },
];

it.each([undefined, extremes])("keeps the contract at %j", async (values) => {
  expect(await checkBasis(jacobi(), { plugins: [plugin], values })).not.toEqual([]);
});

it.each([3, 4])("makes a pricing kernel of degree %i", async (degree) => {
  const model = pricingKernel({ basis: jacobi({ degree }), maturities: [0.5], unit: "percent" });
  const columns = [{ name: "y", mean: 6, sd: 2.5, minimum: 2.5, maximum: 14 }];
  const sample = { observations: 500, periodsPerYear: 12, columns };
  expect(await checkStructuralModel(model, { plugins: [plugin, termStructure], sample })).not.toEqual([]);
});

it("inverts the beta law whose distribution function is a power, far into both tails", () => {
  for (const score of [-8, -1, 0, 2, 5])
    expect(betaAtScore(score, { lower: 7.5, upper: 1 })).toBeCloseTo(2 * normalCdf(score) ** (1 / 7.5) - 1, 10);
});

it.each(extremes)("steps with the exact mean and variance at %j", (values) => {
  const process = jacobi({ degree: 2 }).at(values);
  const { points, probabilities } = normalRule(1, 40);
  for (const x of [-0.999, 0.3, 1]) {
    const later = points.map((shock) => process.pricing.stepper(0.25)([x], shock)[0]);
    for (const power of [1, 2]) {
      const monomial = new Float64Array(3).with(power, 1);
      const exact = process.toMonomials(process.moveAhead(process.fromMonomials(monomial), 0.25));
      const powers = later.map((value) => value ** power);
      expect(dot(probabilities, powers)).toBeCloseTo(dot(exact, [1, x, x * x]), 9);
    }
  }
});
