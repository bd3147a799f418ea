import { describe, expect, it } from "vitest";
import { createSimplex, jacobianColumns, lbfgs, levenbergMarquardtStep, nelderMeadStep } from "../src/index.js";
import { simplexSpread, startLeastSquares, type Objective, type Residuals } from "../src/index.js";
import { expectClose, identity } from "./close.js";

// Problems and starting points are from Moré, Garbow and Hillstrom (1981).

function rosenbrock(x: Float64Array, gradient = new Float64Array(x.length)): number {
  let value = 0;
  for (let i = 0; i < x.length; i += 2) {
    const valley = x[i + 1] - x[i] ** 2;
    value += 100 * valley ** 2 + (1 - x[i]) ** 2;
    gradient.set([-400 * x[i] * valley - 2 * (1 - x[i]), 200 * valley], i);
  }
  return value;
}

const rosenbrockStart = (size: number) => Array.from({ length: size }, (_, i) => (i % 2 ? 1 : -1.2));
const beale: Residuals = ([x, y]) => Float64Array.of(1.5, 2.25, 2.625).map((c, i) => c - x * (1 - y ** (i + 1)));

describe("lbfgs", () => {
  it.each([2, 30])("solves Rosenbrock's problem in %i dimensions", (size) => {
    const { point, converged } = lbfgs(rosenbrock, rosenbrockStart(size));
    expect(converged).toBe(true);
    expectClose(point, Array(size).fill(1), 1e-6);
  });

  it("backs away from undefined points", () => {
    const barrier = ([x]: Float64Array, gradient: Float64Array) => {
      gradient[0] = 100 - 1 / x;
      return 100 * x - Math.log(x);
    };
    expectClose(lbfgs(barrier, [0.5]).point, [0.01], 1e-8);
  });

  it("does not claim convergence when out of iterations, at a bad start or with a wrong gradient", () => {
    expect(lbfgs(rosenbrock, [-1.2, 1], { iterations: 3 }).converged).toBe(false);
    expect(lbfgs(() => NaN, [0]).converged).toBe(false);
    expect(lbfgs((x, gradient) => gradient.fill(-1)[0] + x[0] ** 2, [1]).converged).toBe(false);
  });
});

describe("Nelder-Mead", () => {
  function minimise(objective: Objective, start: number[]): Float64Array {
    let simplex = createSimplex(objective, start, identity(start.length));
    for (let i = 0; i < 10_000 && simplexSpread(simplex) > 1e-15; i++) simplex = nelderMeadStep(objective, simplex);
    return simplex[0].point;
  }

  it.each([2, 6])("solves Rosenbrock's problem in %i dimensions", (size) => {
    expectClose(minimise(rosenbrock, rosenbrockStart(size)), Array(size).fill(1), 1e-5);
  });

  it("works in one dimension, beside inadmissible points", () => {
    const barrier: Objective = ([x]) => (x > 0 ? 10 * x - Math.log(x) : Infinity);
    expectClose(minimise(barrier, [3]), [0.1], 1e-6);
  });

  it("leaves the simplex that it is given unchanged", () => {
    const simplex = createSimplex(rosenbrock, [-1.2, 1], identity(2));
    const copy = structuredClone(simplex);
    nelderMeadStep(rosenbrock, simplex);
    expect(simplex).toEqual(copy);
  });
});

describe("Levenberg-Marquardt", () => {
  const logarithm: Residuals = ([x]) => (x > 0 ? Float64Array.of(10 * Math.log(x / 0.1)) : undefined);

  it.each<[string, Residuals, number[], number[]]>([
    ["Rosenbrock's problem", ([x, y]) => Float64Array.of(10 * (y - x * x), 1 - x), [-1.2, 1], [1, 1]],
    ["Beale's problem", beale, [1, 1], [3, 0.5]],
    ["a problem whose first step is inadmissible", logarithm, [3], [0.1]],
  ])("solves %s", (_, residuals, start, solution) => {
    const scales = start.map(() => 1);
    let state = startLeastSquares(residuals, start);
    for (let i = 0; i < 200 && !state.stalled; i++) state = levenbergMarquardtStep(residuals, state, scales, 1e-18);
    expect(state.stalled).toBe(true);
    expectClose(state.point, solution, 1e-7);
  });

  it("stalls at an inadmissible start", () => {
    expect(startLeastSquares(logarithm, [-1])).toMatchObject({ value: Infinity, stalled: true });
  });

  it("differences on one side at a boundary", () => {
    const bounded: Residuals = ([x, y]) => (x >= 0 && y <= 0 ? Float64Array.of(3 * x + 5 * y) : undefined);
    expectClose(jacobianColumns(bounded, Float64Array.of(0, 0), Float64Array.of(0), [1e-3, 1e-3]), [3, 5]);
  });
});
