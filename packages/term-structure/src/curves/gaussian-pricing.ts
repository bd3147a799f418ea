// What a kernel on a Gaussian state gives in closed form: its options' payoffs, and its deflator over a whole period.
import type { Numbers, State } from "@eigenprice/core";
import { dot, monomials, multiplyVector, solveLower, sum, transpose } from "@eigenprice/numerics";
import { along, gaussianStep, noiseFactor, type GaussianStep } from "@eigenprice/numerics/internal";
import { gaussianPayoff, type NormalLaw } from "../pricing/gaussian-payoff.js";
import type { DeflatedStep, GaussianPricing } from "./discounting.js";
import { tiltedStep, type Expectation, type Kernel } from "./expected-kernel.js";
import { remembered } from "./remembered.js";

/** The law of the next state, as a function of this one. */
function lawOf({ shift, slope, covariance }: GaussianStep): (state: State) => NormalLaw {
  const spread = noiseFactor(covariance);
  return (state) => ({ mean: shift.map((value, i) => value + dot(slope[i], state)), spread });
}

const stateAt = ({ mean, spread }: NormalLaw, scores: Numbers): State =>
  mean.map((value, i) => value + dot(spread[i], scores));

const logDeterminant = ({ spread }: NormalLaw): number => sum(spread.map((row, i) => Math.log(row[i])));

/** `expected` gives E[ψ] after some years, and `alpha` is the long rate as a decimal. */
export function gaussianPricing(
  kernel: Kernel,
  alpha: number,
  expected: (years: number) => Expectation,
): GaussianPricing {
  const { process, degree, leading } = kernel;
  const table = monomials(process.pricing.support.length, Math.max(2, degree));
  const today = expected(0);
  const slopes = process.pricing.support.map((_, i) => table.differentiate(today.polynomial, i));

  /** The price of h(x) at a later date is exp(logScale) times the mean of h(x) · ψ's polynomial under the law. */
  const tiltedOver = remembered((years) => {
    const { step, exponent } = leading
      ? tiltedStep(kernel, leading, years)
      : { step: gaussianStep(process.pricing.gaussian!, years), exponent: today.exponent };
    const lawFrom = lawOf(step);
    const growth = along(exponent, today.exponent, -1);
    return (state: State): { law: NormalLaw; logScale: number } => {
      const powers = table.at(state);
      const logScale = dot(growth, powers) - Math.log(dot(today.polynomial, powers)) - alpha * years;
      return { law: lawFrom(state), logScale };
    };
  });
  const numeratorAfter = remembered((years) => {
    const { exponent, polynomial } = expected(years);
    return { exponent: along(exponent, today.exponent, -1), polynomial };
  });
  const logPolynomial = (state: State): number => Math.log(dot(today.polynomial, table.at(state)));

  /** The polynomial pulls the shocks. The deflator has the exact likelihood ratio of that pull, so it prices without bias. */
  function riskNeutralStep(years: number): DeflatedStep {
    const tilted = tiltedOver(years);
    return (state, random) => {
      const { law, logScale } = tilted(state);
      const shocks = state.map(() => random.normal());
      if (degree === 0) return { state: stateAt(law, shocks), logDeflator: logScale + logPolynomial(state) };
      const powers = table.at(law.mean);
      const gradient = slopes.map((slope) => dot(slope, powers) / dot(today.polynomial, powers));
      const pull = multiplyVector(transpose(law.spread), gradient);
      const next = stateAt(
        law,
        shocks.map((shock, i) => shock + pull[i]),
      );
      return { state: next, logDeflator: logScale + logPolynomial(next) - dot(pull, shocks) - dot(pull, pull) / 2 };
    };
  }

  /** The deflator is the next state's price over its real-world density. */
  function realWorldStep(years: number): DeflatedStep {
    const tilted = tiltedOver(years);
    const realFrom = lawOf(gaussianStep(process.realWorld.gaussian!, years));
    return (state, random) => {
      const { law, logScale } = tilted(state);
      const real = realFrom(state);
      const shocks = state.map(() => random.normal());
      const next = stateAt(real, shocks);
      const scores = solveLower(
        law.spread,
        next.map((value, i) => value - law.mean[i]),
      );
      const logRatio = (dot(shocks, shocks) - dot(scores, scores)) / 2 + logDeterminant(real) - logDeterminant(law);
      return { state: next, logDeflator: logScale + logPolynomial(next) + logRatio };
    };
  }

  return {
    payoffs(state, expiry) {
      const { law, logScale } = tiltedOver(expiry)(state);
      return (flows) => {
        const numerators = flows.map(({ after, amount }) => {
          const { exponent, polynomial } = numeratorAfter(after);
          return { exponent, polynomial, amount: amount * Math.exp(logScale - alpha * after) };
        });
        return gaussianPayoff(law, numerators, table, degree);
      };
    },
    step: (measure, years) => (measure === "real-world" ? realWorldStep : riskNeutralStep)(years),
  };
}
