import { InputError, type Numbers, type State, type StateProcess } from "@eigenprice/core";
import { dot, monomials, solveLower, transpose } from "@eigenprice/numerics";
import { gaussianStepper } from "@eigenprice/numerics/internal";
import { hundredPercentIn, type Unit } from "../units.js";
import type { Discounting } from "./discounting.js";
import {
  expectedKernel,
  isIntegrable,
  tiltedStep,
  type Expectation,
  type Kernel,
  type LeadingTerm,
} from "./expected-kernel.js";
import { gaussianPricing } from "./gaussian-pricing.js";
import { remembered } from "./remembered.js";
import { degreeOf } from "./state-space.js";
import { yieldCurve, type YieldCurve } from "./yield-curve.js";

export interface KernelCurve extends YieldCurve {
  /** ψ, the state's part of the deflator. */
  kernel(state: State): number;
}

export interface KernelCurveOptions {
  /** The state and its eigenfunctions at given parameters, as from `hermite({ degree }).at({ speed })`. */
  readonly process: StateProcess;
  /** The weight of each of the basis's functions. */
  readonly weights: Numbers;
  /** The exponential that multiplies the polynomial. Default: none. */
  readonly leading?: LeadingTerm;
  /** α, the limit of long yields, in `unit`. */
  readonly longRate: number;
  /** The unit of `longRate`, and of every rate that the curve gives. */
  readonly unit: Unit;
}

// A five-point difference in maturity, whose error is about 1e-13 for speeds up to 10 a year.
const STEP_YEARS = 2e-4;
const STENCIL = [-2, -1, 1, 2].map((steps) => ({
  years: steps * STEP_YEARS,
  weight: (Math.abs(steps) === 1 ? 8 * steps : -steps / 2) / (12 * STEP_YEARS),
}));

function kernelDiscounting(kernel: Kernel, alpha: number): Discounting & { logKernel(state: State): number } {
  const { process, degree, leading } = kernel;
  const { pricing, realWorld } = process;
  const table = monomials(pricing.support.length, Math.max(2, degree));
  const expected = remembered((years) => expectedKernel(kernel, years));
  const today = expected(0);
  const logOf = ({ exponent, polynomial }: Expectation, powers: Float64Array): number =>
    dot(exponent, powers) + Math.log(dot(polynomial, powers));
  /** The rate of change of ln(f), given f and the rates of change of its coefficients. */
  function logSlope({ polynomial }: Expectation, change: Expectation, powers: Float64Array): number {
    const level = dot(polynomial, powers);
    return level > 0 ? dot(change.exponent, powers) + dot(change.polynomial, powers) / level : NaN;
  }
  const gradients = pricing.support.map((_, i) => ({
    exponent: table.differentiate(today.exponent, i),
    polynomial: table.differentiate(today.polynomial, i),
  }));

  return {
    realWorld,
    shortRateDegree: degree > 0 ? undefined : leading?.quadratic ? 2 : 1,
    gaussian: pricing.gaussian && realWorld.gaussian && gaussianPricing(kernel, alpha, expected),
    logKernel: (state) => logOf(today, table.at(state)),
    logBondPrice(years) {
      const later = expected(years);
      return (state) => {
        const powers = table.at(state);
        return logOf(later, powers) - logOf(today, powers) - alpha * years;
      };
    },
    forwardRate(years) {
      const later = expected(years);
      const around = STENCIL.map((point) => expectedKernel(kernel, years + point.years));
      const slopeOf = (part: keyof Expectation): Float64Array =>
        later[part].map((_, k) => STENCIL.reduce((total, { weight }, n) => total + weight * around[n][part][k], 0));
      const change = { exponent: slopeOf("exponent"), polynomial: slopeOf("polynomial") };
      return (state) => alpha - logSlope(later, change, table.at(state));
    },
    priceOfRisk(state) {
      const powers = table.at(state);
      const gradient = gradients.map((change) => logSlope(today, change, powers));
      const diffusion = realWorld.diffusion(state);
      const pricingDrift = pricing.drift(state);
      const gap = realWorld.drift(state).map((value, i) => value - pricingDrift[i]);
      const shift = gap.every((value) => value === 0) ? gap : solveLower(diffusion, gap);
      return transpose(diffusion).map((column, i) => shift[i] - dot(column, gradient));
    },
    statePrices(state, years) {
      const tilted = leading && tiltedStep(kernel, leading, years);
      const step = tilted && gaussianStepper(tilted.step);
      const powers = table.at(state);
      const factor = Math.exp((tilted ? dot(tilted.exponent, powers) : 0) - logOf(today, powers) - alpha * years);
      return {
        law: step ? (scores) => step(state, scores) : pricing.transition(years)(state),
        weight: (later) => factor * dot(today.polynomial, table.at(later)),
      };
    },
  };
}

function checkedKernel({ process, weights, leading }: KernelCurveOptions): Kernel {
  const { support, gaussian } = process.pricing;
  const degree = degreeOf(weights.length, support.length);
  const kernel = { process, degree, weights: Float64Array.from(weights), leading };
  if (
    process.toMonomials(kernel.weights).some(Number.isNaN) ||
    process.toMonomials(kernel.weights).length !== weights.length
  ) {
    throw new InputError(
      "weight-count",
      `The ${weights.length} weights do not match the basis.`,
      "Give one number for each of its functions.",
    );
  }
  if (leading && !(gaussian && isIntegrable(kernel))) {
    throw new InputError(
      "invalid-leading-term",
      "The leading term needs a Gaussian state, and a finite mean under its stationary law.",
      "Use Hermite factors, and a smaller quadratic part.",
    );
  }
  return kernel;
}

export function curveOfKernel(kernel: Kernel, longRate: number, unit: Unit): KernelCurve {
  const discounting = kernelDiscounting(kernel, longRate / hundredPercentIn(unit));
  return { ...yieldCurve(discounting, unit), kernel: (state) => Math.exp(discounting.logKernel(state)) };
}

/**
 * The curve of the deflator exp(−αt) Zₜ ψ(xₜ). Prices are NaN at a state where ψ is not positive.
 *
 * @example
 * const process = hermite({ degree: 2 }).at({ speed: 0.1 });
 * kernelCurve({ process, weights: [1, 0.2, 0.1], longRate: 5, unit: "percent" }).zeroYield([1], 10);
 */
export function kernelCurve(options: KernelCurveOptions): KernelCurve {
  return curveOfKernel(checkedKernel(options), options.longRate, options.unit);
}
