import type { Numbers, StateProcess } from "@eigenprice/core";
import {
  addMatrices,
  cholesky,
  diagonalMatrix,
  dot,
  gaussianStep,
  monomials,
  multiply,
  multiplyVector,
  solveLinear,
  transpose,
  type GaussianStep,
  type Rows,
} from "@eigenprice/numerics";

/** exp(linear′x + x′ quadratic x / 2), for a Gaussian state. Leave out `quadratic` where it is zero. */
export type LeadingTerm = { readonly linear: Numbers; readonly quadratic?: Rows };

/** ψ(x) = leading term × Σ weight · function. */
export type Kernel = {
  readonly process: StateProcess;
  readonly degree: number;
  readonly weights: Float64Array;
  readonly leading?: LeadingTerm;
};

/** exp(exponent(x)) · polynomial(x), both as monomial coefficients. */
export type Expectation = { readonly exponent: Float64Array; readonly polynomial: Float64Array };

function exponentOf(constant: number, { linear, quadratic }: LeadingTerm): Float64Array {
  const table = monomials(linear.length, quadratic ? 2 : 1);
  const coefficients = new Float64Array(table.size);
  coefficients.set([constant, ...linear]);
  quadratic?.forEach((row, i) => row.forEach((value, j) => (coefficients[table.placeOf(i, j)] += value / 2)));
  return coefficients;
}

/**
 * A normal density times the leading term is another normal density times a function of today's state. Returns the
 * step to that normal, and the function's logarithm.
 */
export function tiltedStep(
  { process }: Kernel,
  leading: LeadingTerm,
  years: number,
): { step: GaussianStep; exponent: Float64Array } {
  const { slope, covariance: plain } = gaussianStep(process.pricing.gaussian!, years);
  const identity = diagonalMatrix(slope.map(() => 1));
  const { linear: g, quadratic: G = diagonalMatrix(slope.map(() => 0)) } = leading;
  const { solution: covariance, determinant } = solveLinear(addMatrices(identity, multiply(plain, G), -1), plain);
  const tiltedSlope = multiply(addMatrices(identity, multiply(covariance, G)), slope);
  const shift = [...multiplyVector(covariance, g)];
  const backwards = transpose(tiltedSlope);
  const today = {
    linear: multiplyVector(backwards, g),
    quadratic: leading.quadratic && multiply(backwards, multiply(G, slope)),
  };
  return {
    step: { shift, slope: tiltedSlope, covariance },
    exponent: exponentOf((dot(g, shift) - Math.log(determinant)) / 2, today),
  };
}

/** E[ψ(x after `years`) | x] under the pricing drift, whose mean is zero if there is a leading term. */
export function expectedKernel(kernel: Kernel, years: number): Expectation {
  const { process, degree, weights, leading } = kernel;
  if (years === 0)
    return {
      exponent: leading ? exponentOf(0, leading) : Float64Array.of(0),
      polynomial: process.toMonomials(weights),
    };
  if (!leading)
    return { exponent: Float64Array.of(0), polynomial: process.toMonomials(process.moveAhead(weights, years)) };
  const { step, exponent } = tiltedStep(kernel, leading, years);
  return {
    exponent,
    polynomial: monomials(step.shift.length, degree).gaussianMean(
      process.toMonomials(weights),
      step.shift,
      step.slope,
      step.covariance,
    ),
  };
}

/** Whether ψ has a finite mean under the stationary law, so that bonds of every maturity have a price. */
export function isIntegrable({ process, leading }: Kernel): boolean {
  if (!leading?.quadratic) return true;
  const { covariance } = gaussianStep(process.pricing.gaussian!, Infinity);
  return (
    cholesky(addMatrices(covariance, multiply(covariance, multiply(leading.quadratic, covariance)), -1)) !== undefined
  );
}
