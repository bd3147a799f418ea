import { dot, gaussQuadrature, hermiteRecurrence, mean, multiply, multiplyVector } from "@eigenprice/numerics";
import { normalDensity, randomStream, sum, transpose } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { drawPath, nextDensity, oneStepMoments } from "../src/density/conditional.js";
import { scoreContributions } from "../src/density/contributions.js";
import { below, carryOver } from "../src/density/layout.js";
import { Likelihood } from "../src/density/likelihood.js";
import { Recursion } from "../src/density/recursion.js";
import { logDeterminant, scalingOf, standardise } from "../src/density/scaling.js";
import { garchWeight } from "../src/density/stability.js";
import type { SnpOptions } from "../src/index.js";
import { densityOf, expectClose, wanderingPaths } from "./support.js";

const ROWS = 60;
const { values } = wanderingPaths(1, ROWS, 0, 3);
const columns = below(3).map((j) => values.filter((_, i) => i % 3 === j));
const before = (t: number) => columns.map((column) => column.slice(0, t));

const TYPES = ["scalar", "diagonal", "full"] as const;
const matricesOf = (type: (typeof TYPES)[number]) => ({
  archMatrix: type,
  garchMatrix: type,
  leverageMatrix: type,
  levelMatrix: type,
});
const paper = { meanLags: 1, archLags: 1, garchLags: 1, innovationDegree: 4 };
const everyLag = { meanLags: 2, archLags: 2, garchLags: 2, leverageLags: 2, levelLags: 3, innovationDegree: 3 };
const varying = {
  ...paper,
  innovationCrossDegree: 3,
  lagDegree: 2,
  crossDegree: 2,
  varyingDegree: 3,
  varyingCrossDegree: 2,
};
const models: [string, SnpOptions][] = [
  ["independent normal draws", { orders: {}, drop: 0 }],
  ["the published orders", { orders: "published" }],
  ...TYPES.map((type): [string, SnpOptions] => [
    `${type} matrices`,
    { orders: { ...everyLag, ...matricesOf(type) }, squash: "logistic", drop: 4, initialVariance: 0.7 },
  ]),
  ["every cross term", { orders: { ...paper, innovationCrossDegree: 4 }, normalWeight: 0.2 }],
  ["a shape that depends on the lags", { orders: varying, squash: "none" }],
];

describe.each(models)("three series with %s", (_, options) => {
  const density = densityOf(options, undefined, 3);
  const { layout, settings, scaling, theta } = density;
  const recursion = Recursion.over(layout, settings, standardise(columns, scaling));
  const likelihood = new Likelihood(recursion);
  const moments = oneStepMoments(density, columns);
  const last = ROWS - 1;
  const lastMean = moments.mean.map((column) => column[last]);

  it("have scores that match finite differences, in the mean and in single rows", () => {
    const differencesOf = (objective: (at: Float64Array) => number) =>
      theta.map((value, i) => (objective(theta.with(i, value + 1e-6)) - objective(theta.with(i, value - 1e-6))) / 2e-6);
    const gradient = theta.slice();
    likelihood.objective(theta, gradient);
    expectClose(
      gradient,
      differencesOf((at) => likelihood.objective(at)),
      1e-4,
    );
    const contributions = scoreContributions(recursion, theta);
    expectClose(
      contributions.map((scores) => -mean(scores)),
      gradient,
      1e-10,
    );
    const lastRow = new Likelihood(recursion, last);
    expectClose(
      contributions.map((scores) => -scores[last - settings.drop]),
      differencesOf((at) => lastRow.objective(at)),
      1e-4,
    );
  });

  it("have a likelihood that is the product of their conditional densities", () => {
    // Rows so unlikely that their density underflows would say nothing, so the path is the model's own.
    const drawn = drawPath(
      density,
      recursion.values.map((column) => column.slice(0, 20)),
      10,
      randomStream("own"),
    );
    const path = before(20).map((column, j) => Float64Array.from([...column, ...drawn[j]]));
    const logs = below(10).map((step) => {
      const history = path.map((column) => column.slice(0, 20 + step));
      return Math.log(nextDensity(density, history, [drawn.map((column) => column[step])])[0]);
    });
    const objective = new Likelihood(Recursion.over(layout, settings, standardise(path, scaling)), 20).objective(theta);
    expectClose([-mean(logs) - logDeterminant(scaling)], [objective], 1e-6);
  });

  it("integrate to one, with the moments that quadrature gives", () => {
    recursion.run(theta);
    const spread = multiply(scaling.factor, recursion.rootAt(last));
    const centre = multiplyVector(scaling.factor, recursion.locationAt(last)).map(
      (value, j) => value + scaling.centre[j],
    );
    const { nodes, probabilities } = gaussQuadrature(hermiteRecurrence, 6);
    const picks = below(6 ** 3).map((n) => [n % 6, Math.floor(n / 6) % 6, Math.floor(n / 36)]);
    const points = picks.map((pick) =>
      multiplyVector(
        spread,
        pick.map((i) => nodes[i]),
      ).map((value, j) => value + centre[j]),
    );
    const weights = nextDensity(density, before(last), points).map((height, n) =>
      picks[n].reduce((product, i, j) => (product * spread[j][j] * probabilities[i]) / normalDensity(nodes[i]), height),
    );
    const deviations = transpose(points).map((column, j) => column.map((value) => value - lastMean[j]));
    expectClose([sum(weights), ...multiplyVector(deviations, weights)], [1, 0, 0, 0], 1e-9);
    for (const [i, k] of layout.cells) {
      const products = deviations[i].map((value, n) => value * deviations[k][n]);
      expectClose([moments.covariance[i][k][last]], [dot(weights, products)], 1e-9);
    }
  });

  it("are drawn with those moments", () => {
    const [random, history] = [randomStream("draws"), recursion.values.map((column) => column.slice(0, last))];
    const draws = below(1500).map(() => drawPath(density, history, 1, random).map(([value], j) => value - lastMean[j]));
    const expectMean = (sample: number[], expected: number) => {
      const error = Math.sqrt(mean(sample.map((value) => (value - expected) ** 2)) / sample.length);
      expect(Math.abs(mean(sample) - expected)).toBeLessThan(4 * error);
    };
    for (const sample of transpose(draws)) expectMean(sample, 0);
    for (const [i, k] of layout.cells)
      expectMean(
        draws.map((row) => row[i] * row[k]),
        moments.covariance[i][k][last],
      );
  });
});

it("follows the variance recursion as matrices", () => {
  const orders = { archLags: 1, garchLags: 1, leverageLags: 1, levelLags: 1, ...matricesOf("full") };
  const { layout, settings, theta } = densityOf({ orders, squash: "none", initialVariance: 0.5 }, undefined, 3);
  const matrix = (name: string) =>
    [1, 2, 3].map((i) => [1, 2, 3].map((k) => theta[layout.names.indexOf(`${name}[${i},${k}]`)] ?? 0));
  const [R0, P, Q, V, W] = ["variance.constant", "arch.lag1", "garch.lag1", "leverage.lag1", "level.lag1"].map(matrix);
  const square = (a: number[][]) => multiply(a, transpose(a));
  const recursion = Recursion.over(layout, settings, columns);
  recursion.run(theta);
  const x = columns.map((column) => [column[8]]);
  const e = x.map(([value], j) => [value - theta[j]]);
  const positive = multiply(V, e).map(([value]) => [Math.max(0, value)]);
  const parts = [R0, multiply(P, e), multiply(Q, recursion.rootAt(8)), positive, multiply(W, x)].map((a) =>
    square(a).flat(),
  );
  expectClose(square(recursion.rootAt(9)).flat(), transpose(parts).map(sum), 1e-12);
});

it("standardises by the upper factor, so that the last series stands alone", () => {
  const mixed = columns.map((column, j) => column.map((value, t) => value + (j + 1) * columns[1][t]));
  const [full, diagonal] = (["full", "diagonal"] as const).map((type) =>
    standardise(mixed, scalingOf(mixed, [], type)),
  );
  expectClose(
    full.flatMap((a) => full.map((b) => dot(a, b) / ROWS)),
    [1, 0, 0, 0, 1, 0, 0, 0, 1],
    1e-7,
  );
  expectClose(
    diagonal.map((a) => dot(a, a) / ROWS),
    [1, 1, 1],
    1e-7,
  );
  expect(full[2]).toEqual(diagonal[2]);
});

it("counts the parameters of the paper's three-yield density", () => {
  const sizeOf = (orders: SnpOptions["orders"]) => densityOf({ orders }, undefined, 3).layout.size;
  expect(sizeOf("published")).toBe(36);
  expect(TYPES.map((type) => sizeOf({ ...paper, ...matricesOf(type) }))).toEqual([32, 36, 48]);
  expect(sizeOf({ ...paper, innovationCrossDegree: 4 })).toBe(58);
  // 10 cross terms up to degree 3; the constant, 9 powers and 3 cross terms each vary with 9 products of lags.
  expect(sizeOf(varying)).toBe(36 + 10 + 13 * 9);
});

it("keeps a density unchanged as its matrices widen", () => {
  const [scalar, ...wider] = TYPES.map((type) =>
    densityOf({ orders: { ...everyLag, ...matricesOf(type) } }, undefined, 3),
  );
  const objectives = [scalar, ...wider].map(({ layout, settings }) =>
    new Likelihood(Recursion.over(layout, settings, columns)).objective(carryOver(scalar.theta, scalar.layout, layout)),
  );
  expectClose(objectives, [objectives[0], objectives[0], objectives[0]], 1e-12);
});

it("weighs a full GARCH matrix by its largest eigenvalue, squared", () => {
  const { layout, theta } = densityOf({ orders: { archLags: 1, garchLags: 1, garchMatrix: "full" } }, undefined, 2);
  // The eigenvalues are 0.6 ± 0.9i.
  theta.set([0.6, -0.27, 3, 0.6], layout.garch[0].diagonal[0]);
  expect(garchWeight(layout, theta)).toBeCloseTo(0.36 + 0.81, 8);
});
