import fc from "fast-check";
import { expect, it } from "vitest";
import { grid } from "../src/index.js";
import { findRoot, monotoneCubic, signChanges } from "../src/internal.js";

it("finds a root in a few steps, and says when none is bracketed", () => {
  let calls = 0;
  const root = findRoot((x) => (calls++, Math.exp(x) - 3), -5, 20, 1e-13);
  expect(root).toBeCloseTo(Math.log(3), 12);
  expect(calls).toBeLessThan(20);
  expect(findRoot((x) => x * x + 1, -1, 1, 1e-9)).toBeNaN();
});

it("finds both roots of a parabola, even between two of the scanned points", () => {
  fc.assert(
    fc.property(fc.integer({ min: -4999, max: 4999 }), fc.integer({ min: 1, max: 2000 }), (centre, width) => {
      const roots = [(centre - width) / 1001, (centre + width) / 1001];
      const found = signChanges((x) => (x - roots[0]) * (x - roots[1]), grid(-8, 8, 9), 1e-12);
      expect(found).toEqual(roots.map((root) => expect.closeTo(root, 9)));
    }),
    { seed: 1 },
  );
});

it("interpolates smoothly, within its neighbours, and flat beyond the ends", () => {
  const xs = [0.25, 1, 2, 7, 10];
  const ys = [1, 4, 4.5, -2, -3];
  const { at, slope } = monotoneCubic(xs, ys);
  expect([0, ...xs, 30].map(at)).toEqual([1, ...ys, -3]);
  for (const x of grid(0, 11, 221)) {
    expect(slope(x)).toBeCloseTo((at(x + 1e-7) - at(x - 1e-7)) / 2e-7, 4);
    const neighbours = [ys[xs.findLastIndex((knot) => knot <= x)] ?? 1, ys[xs.findIndex((knot) => knot >= x)] ?? -3];
    expect(at(x)).toBeGreaterThanOrEqual(Math.min(...neighbours));
    expect(at(x)).toBeLessThanOrEqual(Math.max(...neighbours));
  }
});
