import type { Dynamics, GaussianForm } from "@eigenprice/core";
import { diagonalMatrix, dot, solveLinear, transpose } from "../linear-algebra.js";
import { normalRule, type Rule } from "../orthonormal.js";
import { gaussianStep } from "./gaussian-step.js";
import { noiseFactor } from "./gaussian.js";

/** `rough` is for differences between draws, `fine` for every row of some data, and `finest` for a few states. */
export type Accuracy = "rough" | "fine" | "finest";

/** A function of the state. `degree` is that of a polynomial, whose mean is then exact at any accuracy. */
export type Integrand = { readonly at: (state: Float64Array) => number; readonly degree?: 1 | 2 };

// Nodes along each factor, by the number of factors. A state that is not Gaussian has slow quantiles, and gets fewer.
const GAUSSIAN_NODES = { fine: [24, 12, 7, 5], finest: [40, 12, 7, 5] };
const OTHER_NODES = { fine: [9, 5, 4, 3], finest: [40, 12, 6, 5] };
// The rule's outermost nodes weigh less than this, and lie where a function need not be defined.
const LEAST_PROBABILITY = 1e-9;

/** 2 · size points at the distance √size along each axis, whose first three moments are those of a standard normal. */
export function cubaturePoints(size: number): number[][] {
  const origin = new Array<number>(size).fill(0);
  return origin.flatMap((_, i) => [1, -1].map((sign) => origin.with(i, sign * Math.sqrt(size))));
}

function evenRule(points: number[][]): Rule {
  return { points, probabilities: Float64Array.from(points, () => 1 / points.length) };
}

function productRule(factors: number, nodes: readonly number[]): Rule {
  const { points, probabilities } = normalRule(factors, nodes[factors - 1] ?? 3);
  return {
    points: points.filter((_, n) => probabilities[n] > LEAST_PROBABILITY),
    probabilities: probabilities.filter((probability) => probability > LEAST_PROBABILITY),
  };
}

/** Gaussian dynamics with the same mean path, for a state whose drift is affine. */
function meanPathOf(dynamics: Dynamics): GaussianForm {
  const origin = dynamics.support.map(() => 0);
  const constant = dynamics.drift(origin);
  const speeds = transpose(
    origin.map((_, j) => dynamics.drift(origin.with(j, 1)).map((value, i) => constant[i] - value)),
  );
  const [mean] = transpose(solveLinear(speeds, transpose([constant])).solution);
  return { speeds, mean, diffusion: diagonalMatrix(origin) };
}

/** A state's mean some years on. The array is reused by the next call. */
function meanStepper(shift: number[], slope: readonly ArrayLike<number>[]): (state: Float64Array) => Float64Array {
  const centre = new Float64Array(shift.length);
  return (state) => {
    for (let i = 0; i < centre.length; i++) {
      let total = shift[i];
      for (let j = 0; j < centre.length; j++) total += slope[i][j] * state[j];
      centre[i] = total;
    }
    return centre;
  };
}

function gaussianMean(form: GaussianForm, { at, degree }: Integrand, rule: Rule, years: number): Integrand["at"] {
  const { shift, slope, covariance } = gaussianStep(form, years);
  const centreOf = meanStepper(shift, slope);
  if (degree === 1) return (state) => at(centreOf(state));
  const spread = noiseFactor(covariance);
  const { points, probabilities } = rule;
  const later = new Float64Array(shift.length);
  const offsets = new Float64Array(points.length * later.length);
  points.forEach((scores, n) => spread.forEach((row, i) => (offsets[n * later.length + i] = dot(row, scores))));
  function meanAbout(centre: Float64Array): number {
    let total = 0;
    for (let n = 0, k = 0; n < probabilities.length; n++) {
      for (let i = 0; i < later.length; i++, k++) later[i] = centre[i] + offsets[k];
      total += probabilities[n] * at(later);
    }
    return total;
  }
  if (degree === undefined) return (state) => meanAbout(centreOf(state));
  // The noise adds the same amount to a quadratic at every state.
  const origin = new Float64Array(shift.length);
  const convexity = meanAbout(origin) - at(origin);
  return (state) => at(centreOf(state)) + convexity;
}

/** The mean of a function some years (above zero) after a state. */
export function expectation(
  dynamics: Dynamics,
  integrand: Integrand,
  accuracy: Accuracy,
): (years: number) => Integrand["at"] {
  const { gaussian, support } = dynamics;
  const factors = support.length;
  if (gaussian) {
    const isEnough = accuracy === "rough" || integrand.degree !== undefined;
    const rule = isEnough ? evenRule(cubaturePoints(factors)) : productRule(factors, GAUSSIAN_NODES[accuracy]);
    return (years) => gaussianMean(gaussian, integrand, rule, years);
  }
  if (accuracy === "rough" || integrand.degree === 1) {
    const form = meanPathOf(dynamics);
    return (years) => {
      const { shift, slope } = gaussianStep(form, years);
      const centreOf = meanStepper(shift, slope);
      return (state) => integrand.at(centreOf(state));
    };
  }
  const { points, probabilities } = productRule(factors, OTHER_NODES[accuracy]);
  const later = new Float64Array(factors);
  return (years) => {
    const transition = dynamics.transition(years);
    return (state) => {
      const law = transition([...state]);
      return points.reduce((total, scores, n) => {
        later.set(law(scores));
        return total + probabilities[n] * integrand.at(later);
      }, 0);
    };
  };
}
