import { describe, expect, it } from "vitest";
import { autocorrelation, gammaTail, normalCdf, randomStream, type Random } from "../src/index.js";

const DRAWS = 20_000;

/** Kolmogorov's statistic for values that should be uniform. It exceeds 2.3 once in 20,000 samples. */
function kolmogorov(values: number[]): number {
  const gaps = Float64Array.from(values)
    .sort()
    .map((value, i) => Math.abs(value - (i + 0.5) / values.length));
  return Math.max(...gaps) * Math.sqrt(values.length);
}

function expectIndependentUniform(values: number[]): void {
  expect(kolmogorov(values)).toBeLessThan(2.3);
  expect(Math.abs(autocorrelation(values, 1)) * Math.sqrt(values.length)).toBeLessThan(4);
}

describe("randomStream", () => {
  it("repeats for a key, one draw at a time or in bulk", () => {
    const single = randomStream("1/a");
    expect([...randomStream("1/a").normals(5)]).toEqual(Array.from({ length: 5 }, () => single.normal()));
  });

  it.each<[string, (random: Random) => number]>([
    ["uniform", (random) => random.uniform()],
    ["integer", (random) => (random.integer(7) + random.uniform()) / 7],
    ["normal", (random) => normalCdf(random.normal())],
    ["gamma, shape 0.3", (random) => gammaTail(random.gamma(0.3), 0.3)],
    ["gamma, shape 1", (random) => gammaTail(random.gamma(1), 1)],
    ["gamma, shape 40", (random) => gammaTail(random.gamma(40), 40)],
  ])("draws independently from the right law: %s", (name, toUniform) => {
    const random = randomStream(name);
    expectIndependentUniform(Array.from({ length: DRAWS }, () => toUniform(random)));
  });

  it("starts neighbouring keys independently", () => {
    expectIndependentUniform(Array.from({ length: 3000 }, (_, step) => randomStream(`1/chains/0/${step}`).uniform()));
  });
});
