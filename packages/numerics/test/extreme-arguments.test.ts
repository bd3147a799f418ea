import fc from "fast-check";
import { expect, it } from "vitest";
import * as numerics from "../src/index.js";

const { gammaAtScore, gammaCdf, gammaTail, grid, logGamma, noncentralGammaAtScore, normalCdf } = numerics;

it("gives a number for any arguments at all", () => {
  const anything = fc.oneof(
    fc.double(),
    fc.double({ min: -40, max: 40 }).map(Math.exp),
    fc.integer({ min: -40, max: 40 }),
  );
  const answers = (x: number, shape: number, mean: number): void => {
    const tails = [gammaCdf(x, shape), gammaTail(x, shape)];
    if (shape > 0 && shape < Infinity && !Number.isNaN(x)) expect(tails[0] + tails[1]).toBeCloseTo(1, 9);
    const others = [
      logGamma(x),
      numerics.normalQuantile(x),
      gammaAtScore(x, shape),
      noncentralGammaAtScore(x, shape, mean),
    ];
    for (const value of others) expect(value).toBeTypeOf("number");
  };
  fc.assert(fc.property(anything, anything, anything, answers), { seed: 1, numRuns: 2000 });
});

it("inverts the gamma law for shapes from 0.05 to 1e12", () => {
  for (const shape of grid(Math.log(0.05), Math.log(1e12), 40).map(Math.exp)) {
    for (const score of grid(-7, 7, 15)) {
      const tail = (score < 0 ? gammaCdf : gammaTail)(gammaAtScore(score, shape), shape);
      expect(tail / normalCdf(-Math.abs(score))).toBeCloseTo(1, 5);
    }
  }
});

it("has no step where the approximations for large arguments take over", () => {
  for (const score of [-6, -1, 0, 2, 6]) {
    const [exact, approximate] = [-1e-4, 1e-4].map((offset) => gammaAtScore(score, 1e7 + offset));
    expect(exact / approximate).toBeCloseTo(1, 9);
    const [mixed, matched] = [-1e-4, 1e-4].map((offset) => noncentralGammaAtScore(score, 2, 1e6 - 2 + offset));
    expect(mixed / matched).toBeCloseTo(1, 7);
  }
});
