import { dot, mean, monomials, normalRule, randomStream, standardDeviation } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { correlated, hermite, laguerre, product } from "../src/index.js";

const speeds = { "factor1.speed": 0.3, "factor2.speed": 1.1, "factor3.speed": 2 };
const links = { "factor2.link1": -0.8, "factor3.link1": 0.3, "factor3.link2": 1.1 };
const cases = [
  { basis: hermite(), values: { speed: 0.7 } },
  ...[0.6, 80].map((gammaShape) => ({ basis: laguerre({ degree: 3 }), values: { speed: 0.7, gammaShape } })),
  { basis: product({ factors: [laguerre(), hermite()] }), values: { ...speeds, "factor1.gammaShape": 2.5 } },
  { basis: correlated({ degree: 3 }), values: { ...speeds, ...links } },
];

describe.each(cases)("the $basis.name basis", ({ basis, values }) => {
  const process = basis.at(values);
  const table = monomials(basis.factors, basis.degree);
  const { points, probabilities } = normalRule(basis.factors, [30, 16, 5][basis.factors - 1]);
  const meanOf = (law, f) =>
    dot(
      probabilities,
      points.map((point) => f(law(point))),
    );
  const functionOf = (weights) => {
    const coefficients = process.toMonomials(weights);
    return (state) => dot(coefficients, table.at(state));
  };
  const functions = basis.exponents.map((_, k) =>
    functionOf(Float64Array.from(basis.exponents, (__, j) => Number(j === k))),
  );
  const weights = randomStream("weights").normals(table.size);

  it("is orthonormal under its stationary law", () => {
    const law = process.pricing.stationary();
    functions.forEach((f, i) =>
      functions.forEach((g, j) => expect(meanOf(law, (x) => f(x) * g(x))).toBeCloseTo(Number(i === j), 4)),
    );
  });

  it("moves weights ahead as integrating over its transition law does", () => {
    const state = process.pricing.stationary()([0.8, -1, 0.4]);
    for (const years of [0.02, 1.5]) {
      const integrated = meanOf(process.pricing.transition(years)(state), functionOf(weights));
      expect(functionOf(process.moveAhead(weights, years))(state)).toBeCloseTo(integrated, 4);
    }
  });

  it("goes to monomials and back", () => {
    const back = process.fromMonomials(process.toMonomials(weights));
    weights.forEach((weight, k) => expect(back[k]).toBeCloseTo(weight, 9));
  });

  it("keeps its volatility under a drift of its own, and steps and simulates by that drift", () => {
    const random = randomStream("drift");
    const shifts = basis.driftParameters("free").map(({ name }) => [name, 0.5 * random.normal()]);
    const { realWorld } = basis.at({ ...values, ...Object.fromEntries(shifts) });
    const start = realWorld.stationary()([0.5, -0.5, 1]);
    realWorld
      .diffusion(start)
      .forEach((row, i) =>
        row.forEach((value, j) => expect(value).toBeCloseTo(process.pricing.diffusion(start)[i][j], 12)),
      );

    const [paths, series, years] = [4000, basis.factors, 1 / 12];
    const shocks = random.normals(2 * paths * series);
    const states = new Float64Array(shocks.length);
    realWorld.path({ values: shocks, paths, series, burnIn: 0 }, years, states);
    const at = (array, t, p) => start.map((_, i) => array[(t * series + i) * paths + p]);
    realWorld
      .stepper(years)(at(states, 0, 7), at(shocks, 1, 7))
      .forEach((value, i) => expect(value).toBeCloseTo(at(states, 1, 7)[i], 12));
    start.forEach((level, i) => {
      const drift = (meanOf(realWorld.stepper(1e-5).bind(null, start), (x) => x[i]) - level) / 1e-5;
      expect(drift).toBeCloseTo(realWorld.drift(start)[i], 2);
      const squares = Array.from({ length: paths }, (_, p) => at(states, 1, p)[i] ** 2);
      expect(Math.abs(mean(squares) - meanOf(realWorld.stationary(), (x) => x[i] ** 2))).toBeLessThan(
        (4 * standardDeviation(squares)) / Math.sqrt(paths),
      );
    });
  });
});

it("makes correlated factors independent when their links are zero", () => {
  const basis = correlated();
  const values = { ...speeds, ...Object.fromEntries(Object.keys(links).map((name) => [name, 0])) };
  const weights = randomStream("weights").normals(basis.exponents.length);
  const independent = basis.nested.at(values).moveAhead(weights, 2);
  basis
    .at(values)
    .moveAhead(weights, 2)
    .forEach((weight, k) => expect(weight).toBeCloseTo(independent[k], 12));
});
