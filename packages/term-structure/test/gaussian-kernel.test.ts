import { dot, multiplyVector, normalCdf, normalDensity, randomStream, sum } from "@eigenprice/numerics";
import { gaussianStep } from "@eigenprice/numerics/internal";
import { gaussianKernel, shadowRate } from "@eigenprice/term-structure";
import { describe, expect, it } from "vitest";
import { affineKernel } from "../src/curves/short-rate-kernel.js";
import { curveFactors } from "../src/models/curve-factors.js";

const yields = { maturities: [0.25, 1, 2, 5, 10, 30], unit: "percent" };
const columns = yields.maturities.map((years) => ({ name: `y${years}`, mean: 4, sd: 3, minimum: 0, maximum: 12 }));
const sample = { observations: 300, periodsPerYear: 12, columns };
const state = [-1, 2, 0.3];

function drawn(structure, key) {
  const random = randomStream(key);
  return Object.fromEntries(
    structure.parameters.map(({ name, scale, prior }) => {
      const value = prior.mean + (name.includes("bend") ? 0.02 : 0.3) * prior.sd * random.normal();
      return [name, scale === "log" ? Math.exp(value) : value];
    }),
  );
}

function observed(view, at) {
  const [values, slopes] = [new Float64Array(6), new Float64Array(18)];
  view.observe(Float64Array.from(at), values, slopes);
  return { values, slopes };
}

const structureOf = (shape) =>
  (shape === "shadow" ? shadowRate(yields) : gaussianKernel({ ...yields, shape })).forSample(sample);

it.each(["affine", "square", "quadratic", "polynomial", "shadow"])(
  "gives the %s model's slopes as differences do",
  (shape) => {
    const structure = structureOf(shape);
    const view = structure.stateSpace(drawn(structure, shape));
    const { slopes } = observed(view, state);
    state.forEach((value, i) => {
      const [up, down] = [1e-4, -1e-4].map((step) => observed(view, state.with(i, value + step)).values);
      up.forEach((_, j) => expect(slopes[3 * j + i]).toBeCloseTo((up[j] - down[j]) / 2e-4, 5));
    });
  },
);

describe.each(["affine", "square", "quadratic", "polynomial"])("the %s kernel", (shape) => {
  const structure = structureOf(shape);
  const values = drawn(structure, shape);
  const curve = structure.solve(values);

  it("has a state-space view with its curve's yields and short rate", () => {
    observed(curve.stateSpace(), state).values.forEach((value, j) =>
      expect(value).toBeCloseTo(curve.zeroYield(state, yields.maturities[j]), 9),
    );
    // The view takes the yield over an hour for the short rate, which on a steep curve is a tenth of a basis point off.
    expect(observed(curve.stateSpace([0]), state).values[0]).toBeCloseTo(curve.shortRate(state), 2);
    expect(curve.shortRate([0, 0, 0])).toBeCloseTo(4, 6);
  });

  it("has bond prices that solve the pricing equation", () => {
    const price = (at, years = 5) => curve.bondPrice(at, years);
    const shifted = (direction, length) => state.map((value, i) => value + length * direction[i]);
    const diffusion = curve.dynamics.diffusion(state);
    const premium = multiplyVector(diffusion, curve.priceOfRisk(state));
    const drift = curve.dynamics.drift(state).map((value, i) => value - premium[i]);
    const h = 0.01;
    const carry =
      (price(shifted(drift, h)) - price(shifted(drift, -h)) - price(state, 5 + h) + price(state, 5 - h)) / (2 * h);
    const shocks = state.map((_, j) => diffusion.map((row) => row[j]));
    const convexity =
      sum(shocks.map((shock) => price(shifted(shock, h)) + price(shifted(shock, -h)) - 2 * price(state))) / (2 * h * h);
    expect((100 * (carry + convexity)) / price(state)).toBeCloseTo(curve.shortRate(state), 4);
  });

  it("is regular at equal speeds and at one near zero", () => {
    const yieldAt = (changes) => structure.solve({ ...values, ...changes }).zeroYield(state, 7);
    expect(yieldAt({ speed2: 0.7, speed3: 0.7 })).toBeCloseTo(yieldAt({ speed2: 0.7, speed3: 0.70001 }), 5);
    expect(yieldAt({ speed1: 2e-4 })).toBeCloseTo(yieldAt({ speed1: 4e-4 }), 2);
  });
});

it("simulates the pull of curvature as the exact transition has it", () => {
  const structure = structureOf("affine");
  const { dynamics } = structure.solve({ ...drawn(structure, "pull"), "level.realPull": -0.4, "slope.realPull": 1.5 });
  const shocks = randomStream("pull").normals(6);
  const states = new Float64Array(6);
  dynamics.path({ values: shocks, paths: 1, series: 3, burnIn: 0 }, 1, states);
  const wanted = dynamics.transition(1)([...states.subarray(0, 3)])(shocks.subarray(3));
  wanted.forEach((value, i) => expect(states[3 + i]).toBeCloseTo(value, 12));
});

it("makes the square kernel's short rate its floor plus the square of the index", () => {
  const structure = structureOf("square");
  const values = drawn(structure, "floor");
  const index = dot(curveFactors(yields, sample).at(values).loadings, state);
  const { floorDepth } = values;
  const wanted = structure.derived(values).floor + (index + 2 * floorDepth) ** 2 / (4 * floorDepth);
  expect(structure.solve(values).shortRate(state)).toBeCloseTo(wanted, 6);
});

it("gives the shadow rate the average of Wu and Xia's forward rates", () => {
  const structure = structureOf("shadow");
  const values = { ...drawn(structure, "shadow"), floor: 1 };
  const affine = structureOf("affine").solve(values);
  const factors = curveFactors(yields, sample).at(values);
  const pricing = affineKernel(factors, 100).process.pricing.gaussian;
  function forward(years) {
    const sd = Math.sqrt(
      dot(factors.loadings, multiplyVector(gaussianStep(pricing, years).covariance, factors.loadings)),
    );
    const z = (affine.forwardRate(state, years) - 1) / sd;
    return 1 + sd * (z * normalCdf(z) + normalDensity(z));
  }
  const ours = observed(structure.stateSpace(values), state).values;
  yields.maturities.forEach((years, j) => {
    const average = sum(Array.from({ length: 300 }, (_, n) => forward(((n + 0.5) * years) / 300))) / 300;
    expect(Math.abs(ours[j] - average)).toBeLessThan(1e-3);
  });
  const unbounded = observed(structure.stateSpace({ ...values, floor: -100 }), state).values;
  yields.maturities.forEach((years, j) => expect(unbounded[j]).toBeCloseTo(affine.zeroYield(state, years), 3));
});
