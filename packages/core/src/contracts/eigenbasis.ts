import type { Component } from "../component.js";
import type { Numbers } from "./report.js";
import type { Paths } from "./simulation.js";
import type { Parameter, Values } from "./structural.js";

/** One value a factor. */
export type State = readonly number[];

/** A law, as a smooth map from independent standard normal scores, one a factor. For one factor: its quantiles. */
export type Law = (scores: Numbers) => State;

/** dx = −speeds (x − mean) dt + diffusion dW, by rows. A state that is simulated needs lower triangular `speeds`. */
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

/**
 * A basis at given parameter values. Weights refer to its functions, which are polynomials that are orthonormal under
 * the stationary law of `pricing`; the first is 1. Both weights and coefficients follow the basis's `exponents`.
 */
export interface StateProcess {
  readonly pricing: Dynamics;
  /** The same as `pricing` where the drift parameters are zero or absent. */
  readonly realWorld: Dynamics;
  /** The weights of x ↦ E[f(x after `years`) | x] under `pricing`. Smooth in `years`, which may be slightly negative. */
  moveAhead(weights: Float64Array, years: number): Float64Array;
  toMonomials(weights: Float64Array): Float64Array;
  fromMonomials(coefficients: Float64Array): Float64Array;
}

/** How far the real-world drift may differ from the pricing drift; each includes those before it. */
export type DriftFreedom = "level" | "speeds" | "free";

/** A family of states, with polynomials whose conditional means are known exactly. A pricing kernel is built on one. */
export interface Eigenbasis extends Component {
  readonly name: string;
  readonly factors: number;
  /** The highest total degree. */
  readonly degree: number;
  /** For each function, its degree in each factor, in the order of `monomials` in @eigenprice/numerics. */
  readonly exponents: readonly (readonly number[])[];
  /** For each factor, whether x and −x have the same law, so that a fit is identified only up to reflection. */
  readonly symmetric: readonly boolean[];
  readonly parameters: readonly Parameter[];
  /** Further parameters for a real-world drift of its own. At zero they change nothing. */
  driftParameters?(freedom: DriftFreedom): readonly Parameter[];
  /** A basis that this one equals when its further parameters are zero. */
  readonly nested?: Eigenbasis;
  /** The same family with another degree. */
  withDegree(degree: number): Eigenbasis;
  at(values: Values): StateProcess;
}
