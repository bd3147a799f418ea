import type { Dynamics } from "./dynamics.js";

/** A model at given parameter values, as a hidden state and series that are smooth functions of it plus normal errors. */
export interface StateSpace {
  /** How the state moves in the real world. */
  readonly dynamics: Dynamics;
  /** The standard deviation of each series' error. */
  readonly errors: readonly number[];
  /** Whether the series are affine in the state, so that one Kalman step is exact. */
  readonly isLinear: boolean;
  /** Whether they are polynomials of degree 2 at most, so that their means need no quadrature. Default: no. */
  readonly isQuadratic?: boolean;
  /**
   * Writes each series' value at the state, with NaN where the model is undefined. The derivative of series j by
   * factor i goes to `slopes[j * factors + i]`.
   */
  observe(state: Float64Array, values: Float64Array, slopes?: Float64Array): void;
}
