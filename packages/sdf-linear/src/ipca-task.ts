import { defineComponent, type Stepper } from "@eigenprice/core";
import { dot, invertPositiveDefinite, multiply, multiplyVector, sum, symmetricEigen } from "@eigenprice/numerics";
import { transpose, type Rows } from "@eigenprice/numerics";
import { crossMeans, gramRows, type MonthMoments } from "@eigenprice/sdf-evaluation";
import { z } from "zod";
import { release } from "./release.js";

export type Moments = Pick<MonthMoments, "gram" | "products">;

/** `gamma` holds Γ's columns. `explained` is the sum of squared returns that the factors account for. */
export type Alternation = { readonly gamma: Rows; readonly explained: number; readonly converged: boolean };

export const [SWEEPS_A_STEP, STEPS] = [5, 100];
const TOLERANCE = 1e-8;

/** A trace of ridge gives a singular month, or a characteristic that was left out, the shortest solution. */
function solveNearly(matrix: Rows, right: Float64Array): Float64Array {
  const ridge = 1e-11 * sum(matrix.map((row, i) => row[i]));
  const inverse = invertPositiveDefinite(matrix.map((row, i) => Array.from(row).with(i, row[i] + ridge)));
  return inverse ? multiplyVector(inverse, right) : new Float64Array(right.length);
}

/** The same span with Γ′Γ = I, and factors that are uncorrelated about zero, largest first. */
function normalised(gamma: Rows, factors: Rows): number[][] {
  const overlap = symmetricEigen(multiply(gamma, transpose(gamma)));
  const powered = (power: number): number[][] =>
    overlap.vectors.map((vector, k) => vector.map((value) => value * Math.max(overlap.values[k], 1e-300) ** power));
  const rotation = symmetricEigen(crossMeans(multiply(powered(0.5), transpose(factors)))).vectors.toReversed();
  return multiply(multiply(rotation, powered(-0.5)), gamma);
}

/**
 * The factors given Γ, then each column of Γ given the rest. That descends like the pooled regression on Z ⊗ f and has
 * its solution, and nearly its speed since the factors are kept uncorrelated, without a system of all Γ's entries.
 */
function sweep(months: readonly Moments[], { gamma: given, explained: before }: Alternation): Alternation {
  const gamma = [...given];
  const grams = months.map(gramRows);
  const moved = grams.map((gram) => gamma.map((column) => multiplyVector(gram, column)));
  let explained = 0;
  const factors = months.map(({ products }, t) => {
    const right = multiplyVector(gamma, products);
    const factor = solveNearly(
      moved[t].map((each) => multiplyVector(gamma, each)),
      right,
    );
    explained += dot(factor, right);
    return factor;
  });
  const unexplained = months.map(({ products }, t) => {
    const [fitted] = multiply([factors[t]], moved[t]);
    return products.map((value, i) => value - fitted[i]);
  });
  gamma.forEach((column, k) => {
    const [gram, products] = [new Float64Array(column.length ** 2), new Float64Array(column.length)];
    months.forEach(({ gram: own }, t) => {
      const value = factors[t][k];
      for (let i = 0; i < gram.length; i++) gram[i] += value * value * own[i];
      for (let i = 0; i < products.length; i++) products[i] += value * unexplained[t][i];
    });
    const change = solveNearly(gramRows({ gram, products }), products);
    gamma[k] = change.map((value, i) => value + column[i]);
    grams.forEach((rows, t) => rows.forEach((row, i) => (unexplained[t][i] -= factors[t][k] * dot(row, change))));
  });
  return { gamma: normalised(gamma, factors), explained, converged: explained - before <= TOLERANCE * explained };
}

export const ipcaTask = defineComponent(
  {
    use: "ipca-alternation",
    version: 1,
    kind: "task",
    release,
    description: "Alternating least squares for IPCA",
    options: z.strictObject({ factors: z.int() }),
  },
  ({ factors }) => ({
    open: async (months: readonly Moments[]): Promise<Stepper<Alternation, never>> => ({
      init() {
        const { vectors } = symmetricEigen(crossMeans(transpose(months.map(({ products }) => products))));
        return { gamma: vectors.toReversed().slice(0, factors), explained: 0, converged: false };
      },
      step(state) {
        for (let done = 0; done < SWEEPS_A_STEP && !state.converged; done++) state = sweep(months, state);
        return { state };
      },
    }),
  }),
);
