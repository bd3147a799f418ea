import { multiply, randomStream, singularValues, transpose } from "@eigenprice/numerics";
import { along } from "@eigenprice/numerics/internal";
import type { Curvature } from "./curvature.js";
import { mapEigenvalues } from "./map-eigenvalues.js";

// As a share of the scores' outer product. Heavy tails make the Hessian some times smaller; less than this is rounding.
const SMALLEST_CURVATURE = 0.05;
// In the prior's standard deviations. Data cannot add much doubt, so any more comes from a poor quadratic approximation.
const WIDEST_SPREAD = 1.5;

/** The uncertainty about a mode, on the parameters' sampling scales. Each matrix's columns are steps of one standard deviation. */
export type Spread = {
  /** Allowing for a wrong model of the errors. */
  readonly robust: number[][];
  /** The same steps if the model were true. */
  readonly nominal: number[][];
};

/** The sandwich H⁻¹JH⁻¹, widened in any direction in which it is narrower than the model's own H⁻¹. */
export function sandwich({ directions, hessian, scoreVariance }: Curvature, priorSds: readonly number[]): Spread {
  const root = mapEigenvalues(hessian, (value) => Math.max(value, SMALLEST_CURVATURE) ** -0.5);
  const widening = mapEigenvalues(multiply(root, multiply(scoreVariance, root)), (value) =>
    Math.sqrt(Math.max(1, value)),
  );
  const nominal = multiply(transpose(directions), root);
  const scaled = multiply(nominal, widening).map((row, i) => row.map((value) => value / priorSds[i]));
  const narrowing = mapEigenvalues(
    multiply(scaled, transpose(scaled)),
    (value) => WIDEST_SPREAD / Math.sqrt(Math.max(value, WIDEST_SPREAD ** 2)),
  );
  return { robust: multiply(narrowing, scaled).map((row, i) => row.map((value) => value * priorSds[i])), nominal };
}

/**
 * Twice as many points as parameters, in mirrored pairs, with exactly the mode's mean and covariance. Their axes are
 * turned by a fixed rotation, so that each point moves every parameter a little and no seed is needed.
 */
export function spanningPoints(mode: Float64Array, { robust }: Spread): Float64Array[] {
  const random = randomStream("spanning-points");
  const rotation = singularValues(robust.map(() => random.normals(mode.length))).left;
  return multiply(rotation, transpose(robust)).flatMap((step) =>
    [1, -1].map((sign) => along(mode, Float64Array.from(step), sign * Math.sqrt(mode.length))),
  );
}
