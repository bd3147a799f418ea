import { createSeries, fit } from "@eigenprice/core";
import { dot, mean, randomStream, singularValues } from "@eigenprice/numerics";
import { expect, it } from "vitest";
import { tRatios } from "../src/assessment/specification-test.js";
import { longRunCovariance, testedSquares, weigh } from "../src/criterion/weighting.js";
import { moments, stack } from "../src/index.js";

it("weights lags by Parzen's kernel", () => {
  const [a, b] = [Float64Array.of(1, 2, -1, -2), Float64Array.of(0, 1, 0, -1)];
  expect(longRunCovariance([a, b], 1)).toEqual([
    [2.5, 1],
    [1, 0.5],
  ]);
  // k(1/2) = 1/4; the lag-one products sum to 2 for (a, a), to −1 for (a, b) and to 2 for (b, a).
  expect(longRunCovariance([a, b], 2)[0]).toEqual([2.5 + 0.25, 1 + 0.25 / 4]);
});

it("keeps blocks apart and tests only the test blocks", () => {
  const weighting = weigh(
    [
      { name: "a", role: "test", scores: ["x"], observations: 4, contributions: [Float64Array.of(2, -2, 2, -2)] },
      { name: "b", role: "anchor", scores: ["y"], observations: 9, covariance: [[36]] },
    ],
    { weight: "outer-product" },
  );
  expect(weighting.factor).toEqual([
    [1, 0],
    [0, 2],
  ]);
  expect(testedSquares(weighting, Float64Array.of(3, 5))).toBe(9);
});

it("refuses scores that repeat each other", () => {
  const score = randomStream("score").normals(50);
  const block = {
    name: "a",
    role: "test",
    scores: ["x", "y"],
    observations: 50,
    contributions: [score, score.map((value) => 3 * value)],
  };
  expect(() => weigh([block], { weight: "outer-product" })).toThrow("linearly dependent");
});

it("gives every adjusted t-ratio the size √J when there is one degree of freedom", () => {
  const random = randomStream("ratios");
  const { left } = singularValues(Array.from({ length: 4 }, () => random.normals(4)));
  const factor = [0, 1, 2, 3].map((i) => [0, 1, 2, 3].map((j) => (j <= i ? 1 + random.uniform() : 0)));
  const residuals = Float64Array.from(left[3], (value) => 2.5 * value);
  for (const { adjusted, unadjusted } of tRatios({ factor }, residuals, left.slice(0, 3))) {
    expect(Math.abs(adjusted)).toBeCloseTo(Math.sqrt(dot(residuals, residuals)), 9);
    expect(Math.abs(unadjusted)).toBeLessThanOrEqual(Math.abs(adjusted));
  }
});

it("matches the level of the first series and the spread of the next, with their scaling frozen", async () => {
  const random = randomStream("moments");
  const [short, long] = [random.normals(501), random.normals(501)];
  const result = await fit(stack({ parts: [moments()] }), createSeries({ columns: { short, long } }));
  const values = Float64Array.from([
    9,
    9,
    ...Array.from(short, (value, t) => [value + 1, 2 * long[t] - value + 1]).flat(),
  ]);
  const scores = (await result.meanScore("plain"))({ values, paths: 1, series: 2, burnIn: 1 });
  const expected = [1, 0, mean(long) - mean(short), Math.log(2)];
  expected.forEach((value, i) => expect(scores[i]).toBeCloseTo(value, 2));
});
