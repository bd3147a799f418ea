import { dot, grid, mean, randomStream, sum, transpose } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { drawPath, nextDensity, oneStepMoments } from "../src/density/conditional.js";
import { scoreContributions } from "../src/density/contributions.js";
import { Innovation } from "../src/density/innovation.js";
import { Likelihood } from "../src/density/likelihood.js";
import { Recursion } from "../src/density/recursion.js";
import { logDeterminant, standardise } from "../src/density/scaling.js";
import { PUBLISHED_ORDERS, type SnpOptions } from "../src/index.js";
import { densityOf, expectClose, wanderingPaths } from "./support.js";

const { values } = wanderingPaths(1, 120, 0);
const everyLag = { meanLags: 3, archLags: 2, garchLags: 3, leverageLags: 2, levelLags: 4, innovationDegree: 5 };
const varying = { ...PUBLISHED_ORDERS, lagDegree: 2, polynomialLags: 2, crossDegree: 2, varyingDegree: 2 };
const models: [string, SnpOptions][] = [
  ["independent normal draws", { orders: {}, drop: 0 }],
  ["the published orders", { orders: PUBLISHED_ORDERS }],
  ["several lags of every kind", { orders: everyLag, squash: "logistic", drop: 4, initialVariance: 0.7 }],
  ["a shape that depends on the lags", { orders: varying, squash: "none" }],
];

describe.each(models)("%s", (_, options) => {
  const density = densityOf(options);
  const { layout, settings, scaling, theta } = density;
  const recursion = Recursion.over(layout, settings, standardise([values], scaling));
  const likelihood = new Likelihood(recursion);

  it("has scores that match finite differences, forwards and backwards", () => {
    const moved = (i: number, step: number): number => likelihood.objective(theta.with(i, theta[i] + step));
    const differences = theta.map((_, i) => (moved(i, 1e-7) - moved(i, -1e-7)) / 2e-7);
    const gradient = theta.slice();
    likelihood.objective(theta, gradient);
    expectClose(gradient, differences, 1e-5);
    expectClose(
      scoreContributions(recursion, theta).map((scores) => -mean(scores)),
      gradient,
      1e-11,
    );
  });

  it("has a likelihood that is the product of its conditional densities", () => {
    const logs = values.map((value, t) =>
      t < settings.drop ? 0 : Math.log(nextDensity(density, [values.slice(0, t)], [[value]])[0]),
    );
    const objective = -sum(logs) / (values.length - settings.drop) - logDeterminant(scaling);
    expectClose([objective], [likelihood.objective(theta)], 1e-8);
  });

  it("integrates to one, with the moments that quadrature gives", () => {
    const at = grid(-45, 55, 5001);
    const weights = nextDensity(density, [values.slice(0, -1)], transpose([at])).map(
      (height) => height * (at[1] - at[0]),
    );
    const centre = dot(weights, at);
    const spread = dot(
      weights,
      at.map((value) => (value - centre) ** 2),
    );
    const moments = oneStepMoments(density, [values]);
    expectClose([1, moments.mean[0][119], moments.variance[0][119]], [sum(weights), centre, spread], 1e-9);
  });

  it("draws each row from its conditional density", () => {
    const path = Float64Array.from([...values, ...drawPath(density, recursion.values, 5, randomStream("draws"))[0]]);
    const uniforms = randomStream("draws");
    for (let t = values.length; t < path.length; t++) {
      const midpoints = grid(path[t] - 39.999, path[t] - 0.001, 20_000);
      expect(sum(nextDensity(density, [path.slice(0, t)], transpose([midpoints]))) * 0.002).toBeCloseTo(
        uniforms.uniform(),
        4,
      );
    }
  });
});

it("inverts the distribution function across the polynomial's roots and in the tails", () => {
  const innovation = new Innovation([[1, 0.8, -0.9, 0.3, 0.7]], 0);
  for (const probability of [1e-9, ...grid(0.01, 0.99, 50), 1 - 1e-9]) {
    expect(innovation.moment(0, innovation.quantile(probability))).toBeCloseTo(probability, 11);
  }
});

it("counts parameters as Chernov, Gallant, Ghysels and Tauchen (2003) do", () => {
  const orders = { meanLags: 1, archLags: 1, garchLags: 1, innovationDegree: 8 };
  expect(densityOf({ orders }).layout.size).toBe(13);
  expect(densityOf({ orders: { ...orders, lagDegree: 1, varyingDegree: 2 } }).layout.size).toBe(16);
});

it("multiplies different lags only up to the cross degree", () => {
  const products = (crossDegree: number): string[] =>
    densityOf({
      orders: { innovationDegree: 1, varyingDegree: 0, lagDegree: 3, polynomialLags: 2, crossDegree },
    }).layout.varying.map(({ lags }) => lags.map(({ lag }) => lag).join(""));
  expect(products(0)).toEqual(["1", "2", "11", "22", "111", "222"]);
  expect(products(2)).toEqual(["1", "2", "11", "12", "22", "111", "222"]);
});
