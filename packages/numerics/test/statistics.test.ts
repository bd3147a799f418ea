import { describe, expect, it } from "vitest";
import { autocorrelation, extent, grid, kernelDensity, mean, meanAndCovariance } from "../src/index.js";
import { quantiles, standardDeviation, transpose, variance } from "../src/index.js";
import { thin } from "../src/internal.js";
import { expectClose } from "./close.js";
import { sample, source } from "./reference.json";

describe("statistics", () => {
  it(`match ${source}`, () => {
    const [[probabilities, levels], [points, densities]] = [sample.quantiles, sample.density].map(transpose);
    expectClose([variance(sample.values), standardDeviation(sample.values) ** 2], [sample.variance, sample.variance]);
    expectClose(quantiles(sample.values, probabilities), levels);
    expectClose(kernelDensity(sample.values, points), densities);
  });

  it("give the same quantiles one at a time as together, in any order and with ties", () => {
    const probabilities = grid(0, 1, 41);
    const orders = [
      Math.sin,
      Number,
      (n: number) => -n,
      (n: number) => n % 3,
      (n: number) => Math.abs(n - 500),
      () => 1,
    ];
    for (const order of orders) {
      for (const length of [1, 2, 7, 1000]) {
        const values = Array.from({ length }, (_, n) => order(n));
        const together = quantiles(values, probabilities);
        expect(probabilities.map((probability) => quantiles(values, [probability])[0])).toEqual(together);
      }
    }
  });

  it("keep their digits far from zero", () => {
    const shifted = sample.values.map((value) => value + 1e9);
    expectClose(variance(shifted), sample.variance, 1e-6);
  });

  it("match small cases worked out exactly", () => {
    expect([mean([1, 2, 6]), ...extent([2, -1, 5])]).toEqual([3, -1, 5]);
    expectClose([autocorrelation([1, 2, 3, 4], 0), autocorrelation([1, 2, 3, 4], 1)], [1, 0.25]);
    expect(grid(1, 2, 3)).toEqual([1, 1.5, 2]);
    expect(thin([0, 1, 2, 3, 4, 5, 6], 3)).toEqual([0, 3, 6]);
  });

  it("treat a weight as repetition", () => {
    const [a, b] = [Float64Array.of(0, 3), Float64Array.of(3, -3)];
    for (const moments of [meanAndCovariance([a, b], [2, 1]), meanAndCovariance([a, a, b])]) {
      expectClose([moments.mean, moments.covariance], [1, 1, 2, -4, -4, 8]);
    }
  });
});
