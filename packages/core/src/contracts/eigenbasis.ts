import type { Component } from "../component.js";
import type { Paths } from "./simulation.js";
import type { Parameter, Values } from "./structural.js";

/** One value a factor. */
export type State = readonly number[];

/** The stationary law of one factor. */
export interface FactorLaw {
  readonly mean: number;
  readonly sd: number;
  /** The ends of the factor's range, which may be infinite. */
  readonly support: readonly [number, number];
  /** The level that is exceeded as often as a standard normal exceeds `score`. */
  atScore(score: number): number;
}

/** A state process with polynomial eigenfunctions, at given parameter values. Weights refer to those functions. */
export interface StateProcess {
  readonly laws: readonly FactorLaw[];
  /** The functions at a state. The first is the constant 1, and all are orthonormal under the stationary law. */
  functions(state: State): Float64Array;
  /** Their derivatives, one array a factor. */
  gradients(state: State): Float64Array[];
  /** The weights of x ↦ E[f(x after `years`) | x], where f has the given weights. */
  moveAhead(weights: Float64Array, years: number): Float64Array;
  /** The weights of the generator applied to f: the rate of change of `moveAhead` at zero. */
  generate(weights: Float64Array): Float64Array;
  /** S in dx = drift dt + S dW, by rows. */
  diffusion(state: State): number[][];
  /** Coefficients of the powers listed in the basis's `exponents`. */
  toMonomials(weights: Float64Array): Float64Array;
  fromMonomials(coefficients: Float64Array): Float64Array;
  /** Whether f is positive on the whole support. */
  isPositive(weights: Float64Array): boolean;
  /** Nodes and probabilities for expectations under the stationary law. */
  quadrature(): { states: readonly State[]; probabilities: Float64Array };
  /** Writes states `years` apart, laid out like the shocks, smoothly in the parameters. Period 0 is stationary. */
  path(shocks: Paths, years: number, states: Float64Array): void;
  /** For independent standard Gaussian factors, each one's autocorrelation, so that a kernel can draw the path. */
  gaussianPersistence?(years: number): readonly number[];
}

export interface Eigenbasis extends Component {
  readonly name: string;
  readonly factors: number;
  readonly degree: number;
  /** For each function, its degree in each factor. */
  readonly exponents: readonly (readonly number[])[];
  /** Whether x and −x have the same law, so that a fit is identified only up to reflection. */
  readonly symmetric: boolean;
  readonly parameters: readonly Parameter[];
  /** The same family with another degree. */
  withDegree(degree: number): Eigenbasis;
  at(values: Values): StateProcess;
}
