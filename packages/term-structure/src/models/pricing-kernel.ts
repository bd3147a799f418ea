import {
  componentOption,
  defineComponent,
  InputError,
  type Component,
  type Eigenbasis,
  type Parameter,
  type SampleSummary,
  type StateProcess,
  type StructuralModel,
  type Structure,
  type Values,
} from "@eigenprice/core";
import { evaluatePolynomial } from "@eigenprice/numerics";
import { z } from "zod";
import { kernelCurve, type KernelCurve } from "../curves/kernel-curve.js";
import { kernelFigures, type KernelView } from "../figures.js";
import { release } from "../release.js";
import { yieldAt, type YieldFormula } from "../simulation/pricer.js";
import { openPricer } from "../simulation/simd-pricer.js";
import { unitLabel, wholeRate } from "../units.js";
import { checkCoverage, checkTails, EXTREME_SCORE, statesWithin, USUAL_SCORE } from "./plausible-yields.js";
import { rootForm, weightForm, weightName, type PolynomialForm } from "./polynomial-forms.js";
import { singleYield, yieldOptions } from "./yield-sample.js";

const SMALLEST_KERNEL = 0.05;

const kernelOptions = z.strictObject({
  basis: componentOption<Eigenbasis>("basis"),
  ...yieldOptions,
  positivity: z
    .enum(["roots", "weights"])
    .optional()
    .describe("Default: roots for an even degree, weights for an odd one"),
  coverData: z.boolean().default(true).describe("Admit only kernels whose yields can span the data's range"),
});
type Options = z.output<typeof kernelOptions>;

type Solved = { process: StateProcess; weights: Float64Array; formula: YieldFormula };

function structure(options: Options, form: PolynomialForm, sample: SampleSummary): Structure<KernelCurve> {
  const { basis, maturities, unit, coverData } = options;
  const data = singleYield(sample, options);
  const [maturity] = maturities;
  const years = 1 / sample.periodsPerYear;
  // The mean yield is sampled in place of the long rate, because the data pin it down whatever the kernel's shape.
  const meanYield: Parameter = { name: "meanYield", scale: "linear", prior: { mean: data.mean, sd: 2 * data.sd } };

  function solve(values: Values, process = basis.at(values)): Solved {
    const weights = form.weights(values, process);
    const [now, later] = [weights, process.moveAhead(weights, maturity)].map((each) => process.toMonomials(each));
    const excess = { now, later, offset: 0, scale: -wholeRate(unit) / maturity };
    const { states, probabilities } = process.quadrature();
    const meanExcess = states.reduce((total, state, i) => total + probabilities[i] * yieldAt(excess, state[0]), 0);
    return { process, weights, formula: { ...excess, offset: values.meanYield - meanExcess } };
  }
  function curve(values: Values): KernelCurve {
    const { process, weights, formula } = solve(values);
    return kernelCurve({ process, weights, longRate: formula.offset, unit });
  }
  function usualYields({ process, formula }: Solved): number[] {
    return statesWithin(process.laws[0], USUAL_SCORE).map((x) => yieldAt(formula, x));
  }
  function isReflected(yields: number[]): boolean {
    return basis.symmetric && yields.indexOf(Math.min(...yields)) > yields.length / 2;
  }

  return {
    parameters: [...basis.parameters, meanYield, ...form.parameters],
    shocks: basis.factors,
    unit: unitLabel(unit),
    check(values) {
      const process = basis.at(values);
      const shapeProblem = form.check(values, process);
      if (shapeProblem) return shapeProblem;
      const solved = solve(values, process);
      const states = statesWithin(process.laws[0], EXTREME_SCORE);
      if (states.some((x) => evaluatePolynomial(solved.formula.now, x) < SMALLEST_KERNEL)) {
        return { reason: "the kernel comes too close to zero" };
      }
      const yields = usualYields(solved);
      if (isReflected(yields)) return { reason: "its lowest yield lies at a positive state (use the mirror image)" };
      return checkTails(solved.formula, states, data) ?? (coverData ? checkCoverage(yields, data) : undefined);
    },
    canonical: (values) => form.sort(isReflected(usualYields(solve(values))) ? form.reflect(values) : values),
    fromNested: (values) => ({ ...Object.fromEntries(form.parameters.map(({ name }) => [name, 0])), ...values }),
    derived(values) {
      const { weights, formula } = solve(values);
      const named = Array.from(weights, (weight, k) => [weightName(k), weight] as const).slice(1);
      return { longRate: formula.offset, ...Object.fromEntries(named.filter(([name]) => !(name in values))) };
    },
    async simulator(shocks, backend) {
      const price = await openPricer(shocks, maturities.length, basis.degree, backend);
      return (values) => {
        const { process, formula } = solve(values);
        const persistence = process.gaussianPersistence?.(years)[0];
        const write = (states: Float64Array): void => process.path(shocks, years, states);
        return price(persistence === undefined ? { write } : { persistence }, [formula]);
      };
    },
    solve: curve,
    describe(estimate, draws) {
      const view = (values: Values): KernelView => ({ curve: curve(values), law: basis.at(values).laws[0] });
      return { figures: kernelFigures(view(estimate), draws.map(view), maturity, data), diagnostics: [] };
    },
  };
}

function create(options: Options): Omit<StructuralModel<KernelCurve>, keyof Component> {
  const { basis } = options;
  if (basis.degree % 2 === 1 && isUnbounded(basis)) {
    throw new InputError(
      "odd-degree",
      `A ${basis.name} kernel of degree ${basis.degree} is negative somewhere, and so allows arbitrage.`,
      'Choose an even degree. The "published" model allows odd ones.',
    );
  }
  const positivity = options.positivity ?? (basis.degree % 2 === 0 ? "roots" : "weights");
  const form = positivity === "roots" ? rootForm(basis) : weightForm(basis);
  // Roots reach a lower degree only at infinity, so only weights nest.
  const lower = basis.degree - (isUnbounded(basis) ? 2 : 1);
  const nests = positivity === "weights" && lower >= 2;
  return {
    name: `${basis.name} kernel, degree ${basis.degree}`,
    nested: nests ? pricingKernel({ ...options, positivity, basis: basis.withDegree(lower) }) : undefined,
    forSample: (sample) => structure(options, form, sample),
  };
}

/** Whether the state ranges over the whole real line. */
function isUnbounded(basis: Eigenbasis): boolean {
  const typical = basis.parameters.map(({ name, scale, prior }) => [
    name,
    scale === "log" ? Math.exp(prior.mean) : prior.mean,
  ]);
  return !basis.at(Object.fromEntries(typical)).laws[0].support.some(Number.isFinite);
}

/** The arbitrage-free model with deflator exp(−αt) ψ(xₜ), where ψ is a positive sum of the basis's eigenfunctions. */
export const pricingKernel = defineComponent(
  {
    use: "kernel",
    version: 1,
    kind: "structural-model",
    release,
    description: "An arbitrage-free eigenfunction pricing kernel",
    options: kernelOptions,
  },
  create,
);
