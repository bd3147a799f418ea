import type { Numbers, State, StateProcess } from "@eigenprice/core";
import { dot, multiplyVector, transpose } from "@eigenprice/numerics";
import { wholeRate, type Unit } from "../units.js";
import { yieldCurve, type YieldCurve } from "./yield-curve.js";

export interface KernelCurve extends YieldCurve {
  /** ψ, the state's part of the deflator. */
  kernel(state: State): number;
}

/** What prices need of a state process. */
export type Eigenfunctions = Pick<
  StateProcess,
  "laws" | "functions" | "gradients" | "moveAhead" | "generate" | "diffusion"
>;

export interface KernelCurveOptions {
  readonly process: Eigenfunctions;
  /** The weight of each eigenfunction in ψ. */
  readonly weights: Numbers;
  /** α, the limit of long yields, in `unit`. */
  readonly longRate: number;
  readonly unit: Unit;
}

/** The curve of the deflator exp(−αt) ψ(xₜ). Prices are NaN at a state where ψ is not positive. */
export function kernelCurve({ process, weights: given, longRate, unit }: KernelCurveOptions): KernelCurve {
  const weights = Float64Array.from(given);
  const alpha = longRate / wholeRate(unit);
  const positive = (coefficients: Float64Array, state: State): number => {
    const value = dot(coefficients, process.functions(state));
    return value > 0 ? value : NaN;
  };
  const curve = yieldCurve(
    {
      factors: process.laws.length,
      logBondPrice: (state, years) =>
        Math.log(positive(process.moveAhead(weights, years), state) / positive(weights, state)) - alpha * years,
      forwardRate(state, years) {
        const moved = process.moveAhead(weights, years);
        return alpha - dot(process.generate(moved), process.functions(state)) / positive(moved, state);
      },
      priceOfRisk(state) {
        const gradient = multiplyVector(process.gradients(state), weights);
        return transpose(process.diffusion(state)).map((column) => -dot(column, gradient) / positive(weights, state));
      },
    },
    unit,
  );
  return { ...curve, kernel: (state) => dot(weights, process.functions(state)) };
}
