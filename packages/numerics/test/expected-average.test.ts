import { expect, test } from "vitest";
import { gaussianDynamics, squareRootDynamics } from "@eigenprice/numerics";
import { expectedAverage } from "@eigenprice/numerics/internal";

const HORIZONS = [0.01, 0.1, 1, 2.5, 10, 30, 200];
const [speed, volatility] = [0.7, 1.5];
const dynamics = gaussianDynamics({ speeds: [[speed]], diffusion: [[volatility]], mean: [0] });
const averageDecay = (rate: number, years: number): number => -Math.expm1(-rate * years) / (rate * years);

test.each([2, undefined] as const)("a Gaussian state's square has its closed form, given the degree %s", (degree) => {
  const averages = HORIZONS.map(expectedAverage(dynamics, { at: ([x]) => x * x, degree }, "finest"));
  const variance = volatility ** 2 / (2 * speed);
  for (const x of [3, -1, 3]) {
    HORIZONS.forEach((years, j) =>
      expect(averages[j]([x])).toBeCloseTo(variance + (x * x - variance) * averageDecay(2 * speed, years), 4),
    );
  }
});

test.each([1, undefined] as const)("a square-root state reverts to its mean, given the degree %s", (degree) => {
  const root = squareRootDynamics({ speed, shape: 4, scale: 0.5 });
  const average = expectedAverage(root, { at: ([x]) => x, degree }, "finest");
  for (const years of HORIZONS) expect(average(years)([5])).toBeCloseTo(2 + 3 * averageDecay(speed, years), 4);
  expect(average(0)([5])).toBe(5);
});

test("a function need be defined only where the state can go before the horizon", () => {
  const average = expectedAverage(dynamics, { at: ([x]) => (Math.abs(x) < 4.5 ? x : NaN) }, "finest");
  expect(average(0.1)([1])).toBeCloseTo(averageDecay(speed, 0.1), 7);
  expect(average(1)([1])).toBeNaN();
});
