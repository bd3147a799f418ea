import { dot, mean, randomStream, standardDeviation } from "@eigenprice/numerics";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hermite, laguerre } from "../src/index.js";

const speed = 0.7;
const cases = [
  { name: "Hermite", process: hermite().at({ speed }), drift: (x) => -speed * x },
  ...[0.6, 2.5, 80].map((gammaShape) => ({
    name: `Laguerre with shape ${gammaShape}`,
    process: laguerre().at({ speed, gammaShape }),
    drift: (x) => speed * (gammaShape - x),
  })),
];
const weights = Float64Array.of(1, 0.3, -0.2, 0.1, 0.05);

describe.each(cases)("$name", ({ process, drift }) => {
  const [law] = process.laws;
  const f = (x) => dot(weights, process.functions([x]));

  it("is orthonormal under its stationary law", () => {
    const { states, probabilities } = process.quadrature();
    const values = states.map((state) => process.functions(state));
    for (let i = 0; i <= 4; i++) {
      for (let j = 0; j <= i; j++) {
        expect(
          dot(
            probabilities,
            values.map((row) => row[i] * row[j]),
          ),
        ).toBeCloseTo(Number(i === j), 3);
      }
    }
  });

  it("has the generator and gradients that finite differences give", () => {
    const h = 1e-4 * law.sd;
    for (const x of [-1, 0.5, 2].map(law.atScore)) {
      const [slope, bend] = [(f(x + h) - f(x - h)) / (2 * h), (f(x + h) - 2 * f(x) + f(x - h)) / h ** 2];
      expect(dot(weights, process.gradients([x])[0])).toBeCloseTo(slope, 6);
      const generated = drift(x) * slope + 0.5 * process.diffusion([x])[0][0] ** 2 * bend;
      expect(dot(process.generate(weights), process.functions([x]))).toBeCloseTo(generated, 5);
    }
  });

  it("goes to monomials and back", () => {
    const back = process.fromMonomials(process.toMonomials(weights));
    weights.forEach((weight, k) => expect(back[k]).toBeCloseTo(weight, 9));
  });

  it("simulates paths along which its functions decay at their eigenvalues", () => {
    const [paths, periods, years] = [4000, 13, 1 / 12];
    const states = new Float64Array(paths * periods);
    process.path({ values: randomStream("paths").normals(states.length), paths, series: 1, burnIn: 0 }, years, states);
    for (const k of [1, 2]) {
      const decay = Math.exp(-speed * k);
      const at = (i) => process.functions([states[i]])[k];
      const surprises = Array.from({ length: paths }, (_, p) => at(12 * paths + p) - decay * at(p));
      const starts = Array.from({ length: paths }, (_, p) => at(p));
      for (const sample of [starts, surprises, surprises.map((value, p) => value * Math.sign(starts[p]))]) {
        expect(Math.abs(mean(sample))).toBeLessThan((4 * standardDeviation(sample)) / Math.sqrt(paths));
      }
    }
  });
});

it("tells a kernel that just misses zero from one that just crosses it", () => {
  const process = hermite({ degree: 2 }).at({ speed });
  const property = fc.property(fc.double({ min: -50, max: 50, noNaN: true }), fc.boolean(), (centre, misses) => {
    const monomials = Float64Array.of(centre ** 2 + (misses ? 1e-6 : -1e-6), -2 * centre, 1);
    expect(process.isPositive(process.fromMonomials(monomials))).toBe(misses);
  });
  fc.assert(property, { seed: 1 });
});

it("lets a Laguerre kernel be negative off its support", () => {
  const process = laguerre({ degree: 1 }).at({ speed, gammaShape: 2 });
  expect(process.isPositive(process.fromMonomials(Float64Array.of(1, 1)))).toBe(true);
  expect(process.isPositive(process.fromMonomials(Float64Array.of(-1, 1)))).toBe(false);
});
