import { periodsIn, type Dynamics, type Paths } from "@eigenprice/core";
import { diagonalMatrix } from "@eigenprice/numerics";
import { gaussianStep, isLowerTriangular, type GaussianStep } from "@eigenprice/numerics/internal";

/** Consecutive periods that the kernel steps through in one way, and the draws that drive them. */
type Stretch = { step: GaussianStep; source: Float64Array; from: number; periods: number };

export function stretchesOf(dynamics: Dynamics, shocks: Paths, years: number, states: Float64Array): Stretch[] {
  const { gaussian, support } = dynamics;
  const periods = periodsIn(shocks);
  // The kernels overwrite the state in place, so there a factor can depend only on earlier ones.
  if (gaussian && isLowerTriangular(gaussian.speeds)) {
    return [
      { step: gaussianStep(gaussian, Infinity), source: shocks.values, from: 0, periods: 1 },
      { step: gaussianStep(gaussian, years), source: shocks.values, from: 1, periods: periods - 1 },
    ];
  }
  // With nothing kept from the period before, a finished path passes through the kernel's recursion unchanged.
  dynamics.path(shocks, years, states);
  const zeros = support.map(() => 0);
  const step = { shift: zeros, slope: diagonalMatrix(zeros), covariance: diagonalMatrix(support.map(() => 1)) };
  return [{ step, source: states, from: 0, periods }];
}
