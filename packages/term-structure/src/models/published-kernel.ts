import {
  defineComponent,
  type Component,
  type Diagnostic,
  type FactorLaw,
  type Parameter,
  type SampleSummary,
  type StructuralModel,
  type Structure,
  type Values,
} from "@eigenprice/core";
import {
  combinePolynomials,
  differentiatePolynomial,
  evaluatePolynomial,
  hermiteRecurrence,
  orthonormalCoefficients,
  orthonormalValues,
  polynomialMinimum,
  substitutePolynomial,
} from "@eigenprice/numerics";
import { z } from "zod";
import { kernelCurve, type Eigenfunctions, type KernelCurve } from "../curves/kernel-curve.js";
import { kernelFigures, type KernelView } from "../figures.js";
import { release } from "../release.js";
import { NOT_POSITIVE, type YieldFormula } from "../simulation/pricer.js";
import { openPricer } from "../simulation/simd-pricer.js";
import { unitLabel, wholeRate } from "../units.js";
import { checkTails, EXTREME_SCORE, statesWithin } from "./plausible-yields.js";
import { weightName } from "./polynomial-forms.js";
import { singleYield, yieldOptions } from "./yield-sample.js";

// Further than any simulation goes, so that a kernel that is positive on one path is positive on a fresh one.
const POSITIVE_SCORE = 6;

const NOT_ARBITRAGE_FREE: Diagnostic = {
  code: "not-arbitrage-free",
  severity: "warning",
  message:
    "The published form is not arbitrage-free: its polynomials are not the eigenfunctions of its state, and its " +
    "kernel is positive only where the state is likely to go.",
  remedy: 'Use it to compare with the paper. For prices, use the model "kernel".',
};

const publishedOptions = z.strictObject({
  degree: z.int().min(2).max(8).default(4).describe("The highest polynomial degree"),
  ...yieldOptions,
});
type Options = z.output<typeof publishedOptions>;

function structure(options: Options, sample: SampleSummary): Structure<KernelCurve> {
  const { degree, maturities, unit } = options;
  const data = singleYield(sample, options);
  const [maturity] = maturities;
  const rows = orthonormalCoefficients(hermiteRecurrence, degree);
  const freeWeights = Array.from({ length: degree - 1 }, (_, k) => weightName(k + 2));
  const weightsOf = (values: Values): Float64Array => Float64Array.of(1, 1, ...freeWeights.map((name) => values[name]));

  /** The paper prices as if the state were standard, whatever its mean and volatility. */
  function pretended({ speed, stateMean, stateVolatility }: Values): Eigenfunctions {
    const sd = stateVolatility / Math.sqrt(2 * speed);
    const law: FactorLaw = {
      mean: stateMean,
      sd,
      support: [-Infinity, Infinity],
      atScore: (score) => stateMean + sd * score,
    };
    return {
      laws: [law],
      functions: ([x]) => orthonormalValues(hermiteRecurrence, degree, x),
      gradients: ([x]) => [Float64Array.from(rows, (row) => evaluatePolynomial(differentiatePolynomial(row), x))],
      moveAhead: (weights, years) => weights.map((weight, k) => weight * Math.exp(-speed * k * years)),
      generate: (weights) => weights.map((weight, k) => -speed * k * weight),
      diffusion: () => [[stateVolatility]],
    };
  }
  /** The yield as a function of the standardised state. */
  function formulaOf(values: Values): YieldFormula {
    const process = pretended(values);
    const [{ mean, sd }] = process.laws;
    const weights = weightsOf(values);
    const [now, later] = [weights, process.moveAhead(weights, maturity)].map((each) =>
      substitutePolynomial(combinePolynomials(rows, each), mean, sd),
    );
    return { now, later, offset: 0, scale: -wholeRate(unit) / maturity };
  }
  const curve = (values: Values): KernelCurve =>
    kernelCurve({ process: pretended(values), weights: weightsOf(values), longRate: 0, unit });
  const scores = statesWithin({ atScore: (score) => score }, EXTREME_SCORE);

  return {
    parameters: [
      { name: "speed", scale: "log", prior: { mean: Math.log(0.1), sd: 1 } },
      { name: "stateMean", scale: "linear", prior: { mean: 0, sd: 3 } },
      { name: "stateVolatility", scale: "log", prior: { mean: Math.log(0.2), sd: 1.5 } },
      ...freeWeights.map((name): Parameter => ({ name, scale: "linear", prior: { mean: 0, sd: 1 } })),
    ],
    shocks: 1,
    unit: unitLabel(unit),
    check(values) {
      const formula = formulaOf(values);
      const tails = checkTails(formula, scores, data);
      if (tails) return tails;
      const isPositive = (coefficients: Float64Array): boolean =>
        polynomialMinimum(coefficients, -POSITIVE_SCORE, POSITIVE_SCORE) > 0;
      return isPositive(formula.now) && isPositive(formula.later) ? undefined : NOT_POSITIVE;
    },
    fromNested: (values) => ({ ...values, [weightName(degree)]: 0 }),
    derived: () => ({}),
    async simulator(shocks, backend) {
      const price = await openPricer(shocks, maturities.length, degree, backend);
      return (values) => price({ persistence: Math.exp(-values.speed / sample.periodsPerYear) }, [formulaOf(values)]);
    },
    solve: curve,
    describe(estimate, draws) {
      const view = (values: Values): KernelView => ({ curve: curve(values), law: pretended(values).laws[0] });
      return {
        figures: kernelFigures(view(estimate), draws.map(view), maturity, data),
        diagnostics: [NOT_ARBITRAGE_FREE],
      };
    },
  };
}

function create(options: Options): Omit<StructuralModel<KernelCurve>, keyof Component> {
  const { degree } = options;
  return {
    name: `Published kernel, degree ${degree}`,
    nested: degree > 2 ? publishedKernel({ ...options, degree: degree - 1 }) : undefined,
    forSample: (sample) => structure(options, sample),
  };
}

/** Equation (60) of Kitsul (2007) as printed: Hermite polynomials of an unstandardised state, and no long rate. */
export const publishedKernel = defineComponent(
  {
    use: "published",
    version: 1,
    kind: "structural-model",
    release,
    description: "The paper's kernel as printed, which is not arbitrage-free",
    options: publishedOptions,
  },
  create,
);
