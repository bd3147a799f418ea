import { defineComponent, type Component, type Eigenbasis, type Parameter, type StateProcess } from "@eigenprice/core";
import { gammaAtScore, grid, SMALLEST_SQUARE_ROOT_SHAPE, squareRootPath } from "@eigenprice/numerics";
import { z } from "zod";
import { degreeOption, oneFactorShape, polynomialProcess, SPEED } from "./one-factor.js";
import { release } from "./release.js";
import { trapezoidRule } from "./trapezoid.js";

/** The shape of the stationary gamma law, which is also its mean: s + 1 for the polynomials L^(s). */
const SHAPE: Parameter = {
  name: "gammaShape",
  scale: "log",
  prior: { mean: Math.log(5), sd: 1 },
  minimum: SMALLEST_SQUARE_ROOT_SHAPE,
};

function squareRootProcess(degree: number, speed: number, shape: number): StateProcess {
  return polynomialProcess({
    recurrence: { centre: (k) => 2 * k + shape, link: (k) => -Math.sqrt(k * (k + shape - 1)) },
    degree,
    law: {
      mean: shape,
      sd: Math.sqrt(shape),
      support: [0, Infinity],
      atScore: (score) => gammaAtScore(score, shape),
    },
    decayRate: (k) => speed * k,
    diffusion: ([x]) => [[Math.sqrt(2 * speed * x)]],
    quadrature() {
      // Even in ln x, where the density is smooth whatever the shape.
      const logs = grid(Math.log(gammaAtScore(-5.5, shape)), Math.log(gammaAtScore(8, shape)), 160);
      const levels = logs.map(Math.exp);
      return trapezoidRule(
        levels,
        logs.map((log, i) => shape * log - levels[i]),
      );
    },
    path: (shocks, years, states) => squareRootPath(shocks, Math.exp(-speed * years), shape, states),
  });
}

function create({ degree }: { degree: number }): Omit<Eigenbasis, keyof Component> {
  return {
    name: "Laguerre",
    ...oneFactorShape(degree),
    symmetric: false,
    parameters: [SPEED, SHAPE],
    withDegree: (other) => laguerre({ degree: other }),
    at: ({ speed, gammaShape }) => squareRootProcess(degree, speed, gammaShape),
  };
}

/** Orthonormal Laguerre polynomials: the eigenfunctions of the state dx = κ (gammaShape − x) dt + √(2κx) dW. */
export const laguerre = defineComponent(
  {
    use: "laguerre",
    version: 1,
    kind: "basis",
    release,
    description: "Laguerre polynomials of a square-root state",
    options: z.strictObject({ degree: degreeOption }),
  },
  create,
);
