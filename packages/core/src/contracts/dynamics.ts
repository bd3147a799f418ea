import type { Numbers } from "./report.js";
import type { Paths } from "./simulation.js";

/** One value a factor. */
export type State = readonly number[];

/** A law, as a smooth map from independent standard normal scores, one a factor. For one factor: its quantiles. */
export type Law = (scores: Numbers) => State;

/** dx = −speeds (x − mean) dt + diffusion dW, by rows. */
export type GaussianForm = {
  readonly speeds: readonly (readonly number[])[];
  readonly diffusion: readonly (readonly number[])[];
  readonly mean: State;
};

/** How a state moves: dx = drift dt + diffusion dW, with time in years. */
export interface Dynamics {
  /** The ends of each factor's range, which may be infinite. */
  readonly support: readonly (readonly [number, number])[];
  drift(state: State): State;
  diffusion(state: State): readonly (readonly number[])[];
  stationary(): Law;
  /** The exact law of the state `years` after a given one. */
  transition(years: number): (state: State) => Law;
  /** A quick step for simulations. It need only be accurate for short steps, and must be smooth in the parameters. */
  stepper(years: number): (state: State, shocks: Numbers) => State;
  /** The same steps for whole arrays: writes states laid out like the shocks. Period 0 is stationary. */
  path(shocks: Paths, years: number, states: Float64Array): void;
  /** Present for Gaussian dynamics, which a fast kernel can simulate and which allow a leading term. */
  readonly gaussian?: GaussianForm;
}
