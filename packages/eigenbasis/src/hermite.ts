import { defineComponent, type Component, type Eigenbasis, type FactorLaw } from "@eigenprice/core";
import { gaussianPath, grid, hermiteRecurrence } from "@eigenprice/numerics";
import { z } from "zod";
import { degreeOption, oneFactorShape, polynomialProcess, SPEED } from "./one-factor.js";
import { release } from "./release.js";
import { trapezoidRule } from "./trapezoid.js";

const law: FactorLaw = { mean: 0, sd: 1, support: [-Infinity, Infinity], atScore: (score) => score };
const nodes = grid(-8, 8, 65);
const rule = trapezoidRule(
  nodes,
  nodes.map((x) => -0.5 * x * x),
);

function create({ degree }: { degree: number }): Omit<Eigenbasis, keyof Component> {
  return {
    name: "Hermite",
    ...oneFactorShape(degree),
    symmetric: true,
    parameters: [SPEED],
    withDegree: (other) => hermite({ degree: other }),
    at: ({ speed }) =>
      polynomialProcess({
        recurrence: hermiteRecurrence,
        degree,
        law,
        decayRate: (k) => speed * k,
        diffusion: () => [[Math.sqrt(2 * speed)]],
        quadrature: () => rule,
        path: (shocks, years, states) => gaussianPath(shocks, Math.exp(-speed * years), states),
        gaussianPersistence: (years) => [Math.exp(-speed * years)],
      }),
  };
}

/** Orthonormal Hermite polynomials: the eigenfunctions of the state dx = −κ x dt + √(2κ) dW. */
export const hermite = defineComponent(
  {
    use: "hermite",
    version: 1,
    kind: "basis",
    release,
    description: "Hermite polynomials of a Gaussian state",
    options: z.strictObject({ degree: degreeOption }),
  },
  create,
);
