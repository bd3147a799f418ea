import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as numerics from "../src/index.js";
import { expectClose } from "./close.js";
import reference from "./reference.json";

const { chiSquaredTail, gammaAtScore, gammaTail, grid, normalCdf, normalQuantile } = numerics;

describe("distributions", () => {
  it.each(["normalDensity", "normalCdf", "normalQuantile", "logGamma", "chiSquaredTail", "gammaAtScore"] as const)(
    `%s has ten digits of ${reference.source}'s values`,
    (name) => {
      const ratios = reference[name].map((row) => numerics[name](row[0], row[1]) / row[row.length - 1]);
      expectClose(ratios, Array(ratios.length).fill(1));
    },
  );

  it("fTail has ten digits of SciPy's values, and its limits", () => {
    for (const [x, numerator, denominator, tail] of [
      [0.3, 4, 95, 0.8772816041808],
      [1, 1, 1, 0.5],
      [2.1, 25, 700, 0.001406996436725],
      [40, 30, 600, 1.983570530662e-122],
    ])
      expectClose(numerics.fTail(x, numerator, denominator) / tail, 1);
    expect([-1, 0, Infinity, NaN].map((x) => numerics.fTail(x, 3, 9))).toEqual([1, 1, 0, NaN]);
  });

  it("reach their limits without throwing", () => {
    expect([-Infinity, -50, 50, Infinity, NaN].map(normalCdf)).toEqual([0, 0, 1, 1, NaN]);
    expect([-1, 0, 1e-300, 1e6, Infinity, NaN].map((x) => chiSquaredTail(x, 7))).toEqual([1, 1, 1, 0, 0, NaN]);
    expect(chiSquaredTail(3, 0)).toBeNaN();
  });

  it("invert the normal distribution", () => {
    const inverts = (z: number) => expectClose(normalQuantile(normalCdf(z)), z, 1e-9);
    fc.assert(fc.property(fc.double({ min: -37, max: 4, noNaN: true }), inverts), { seed: 1 });
    grid(-37, 4, 200).forEach(inverts);
  });

  it("give gammaAtScore the normal's tail, rising with the score, for shapes from 0.5 to 1000", () => {
    const scores = grid(-6, 6, 49);
    for (const shape of grid(Math.log(0.5), Math.log(1000), 60).map(Math.exp)) {
      const levels = scores.map((score) => gammaAtScore(score, shape));
      const ratios = levels.map((level, i) => gammaTail(level, shape) / normalCdf(-scores[i]));
      expectClose(ratios, Array(scores.length).fill(1), 1e-9);
      expect(levels.every((level, i) => level > (levels[i - 1] ?? 0))).toBe(true);
    }
  });
});
