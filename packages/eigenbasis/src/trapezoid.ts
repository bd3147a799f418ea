import type { StateProcess } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";

/**
 * The trapezoid rule on evenly spaced nodes, given the log density at each up to a constant. Yields have poles near
 * the real line, where this converges faster than a Gauss rule.
 */
export function trapezoidRule(levels: number[], logDensities: number[]): ReturnType<StateProcess["quadrature"]> {
  const peak = Math.max(...logDensities);
  const densities = Float64Array.from(logDensities, (value) => Math.exp(value - peak));
  const total = sum(densities);
  return { states: levels.map((level) => [level]), probabilities: densities.map((value) => value / total) };
}
