import type { Diagnostic, Inadmissible, Parameter, SampleSummary, Structure, Values } from "@eigenprice/core";
import { dot, monomials } from "@eigenprice/numerics";
import { expectedKernel, isIntegrable, type Kernel } from "../curves/expected-kernel.js";
import { kernelCurve, type KernelCurve } from "../curves/kernel-curve.js";
import { kernelFigures } from "../figures/kernel-figures.js";
import { historyFigures } from "../figures/history-figures.js";
import { openNoisyPricer } from "../simulation/measurement-error.js";
import type { YieldFormula } from "../simulation/pricer.js";
import { unitLabel, wholeRate } from "../units.js";
import { fittedCurve, type Fitted } from "../uses/fitted-curve.js";
import { checkTails, survey, type Survey } from "./survey.js";
import {
  describeReading,
  errorParameters,
  observedYields,
  sampleDiagnostics,
  type YieldOptions,
} from "./yield-sample.js";

const [LONGEST_SHORT_YIELD, GUARD_YEARS] = [1, 0.25];

export type Solved = {
  readonly kernel: Kernel;
  readonly longRate: number;
  readonly formulas: YieldFormula[];
  readonly survey: Survey;
};

/** What tells one family of kernels from another. A family with a `meanYield` has its long rate solved to match it. */
export interface KernelFamily {
  readonly factors: number;
  readonly exponentDegree: number;
  readonly polynomialDegree: number;
  readonly parameters: readonly Parameter[];
  readonly diagnostics: Diagnostic[];
  /** Values at which a parameter that a nested model lacks does least, if not 0 or, for a positive one, 1. */
  readonly idle?: Values;
  kernelAt(values: Values): Kernel;
  checkKernel?(kernel: Kernel): Inadmissible | undefined;
  checkYields(solved: Solved): Inadmissible | undefined;
  /** For each factor, whether the mirror image is the one to report. */
  reflections(values: Values, solved: Solved): boolean[];
  sort?(values: Values, fixed: Values): Values;
  derived(values: Values, solved: Solved): Values;
}

/** Remembers the last result, since a sampler checks, canonicalises and simulates each point in turn. */
function lastOf<T>(compute: (values: Values) => T): (values: Values) => T {
  let last: { values: Values; result: T } | undefined;
  return (values) => {
    if (last?.values !== values) last = { values, result: compute(values) };
    return last.result;
  };
}

function solveKernel(
  kernel: Kernel,
  meanYield: number | undefined,
  family: KernelFamily,
  { maturities, unit }: YieldOptions,
): Solved {
  const today = expectedKernel(kernel, 0);
  // Where only long yields are fitted, a short one is surveyed too, or nothing would keep it plausible.
  const guard = Math.min(...maturities) > LONGEST_SHORT_YIELD ? [GUARD_YEARS] : [];
  const formulas = [...maturities, ...guard].map((years): YieldFormula => {
    const { exponent, polynomial } = expectedKernel(kernel, years);
    const scale = -wholeRate(unit) / years;
    return {
      exponent: exponent.map((value, k) => scale * (value - today.exponent[k])),
      now: today.polynomial,
      later: polynomial,
      scale,
    };
  });
  const table = monomials(family.factors, Math.max(family.exponentDegree, family.polynomialDegree));
  const surveyed = survey(kernel.process.realWorld.stationary(), table, formulas);
  const longRate = meanYield === undefined ? 0 : meanYield - dot(surveyed.design.probabilities, surveyed.yields[0]);
  for (const { exponent } of formulas) exponent[0] += longRate;
  for (const yields of surveyed.yields) for (let n = 0; n < yields.length; n++) yields[n] += longRate;
  return { kernel, longRate, formulas: formulas.slice(0, maturities.length), survey: surveyed };
}

export function kernelStructure(
  family: KernelFamily,
  options: YieldOptions,
  sample: SampleSummary,
  fixed: Values = {},
): Structure<Fitted<KernelCurve>> {
  const { factors, exponentDegree, polynomialDegree } = family;
  const errors = errorParameters(sample, options);
  const parameters = [...family.parameters, ...errors];
  // Reflecting these factors would change a fixed value.
  const pinned = parameters.flatMap(({ name, oddIn = [] }) => (fixed[name] ? oddIn : []));
  const kernelAt = lastOf(family.kernelAt);
  const solved = lastOf((values) => solveKernel(kernelAt(values), values.meanYield, family, options));

  function solve(values: Values): Fitted<KernelCurve> {
    const { kernel, longRate } = solved({ ...values });
    return fittedCurve(
      kernelCurve({ ...kernel, longRate, unit: options.unit }),
      observedYields(sample, options, values),
    );
  }

  return {
    parameters,
    reading: describeReading(sample, options),
    shocks: factors + errors.length,
    unit: unitLabel(options.unit),
    check(values) {
      const problem = family.checkKernel?.(kernelAt(values));
      if (problem) return problem;
      if (!isIntegrable(kernelAt(values))) return { reason: "the leading term has no finite mean" };
      return checkTails(solved(values).survey, sample.columns) ?? family.checkYields(solved(values));
    },
    canonical(values) {
      const reflected = family.reflections(values, solved(values)).map((wanted, i) => wanted && !pinned.includes(i));
      const signOf = ({ oddIn = [] }: Parameter): number => (-1) ** oddIn.filter((i) => reflected[i]).length;
      const mirrored = reflected.includes(true)
        ? Object.fromEntries(parameters.map((each) => [each.name, signOf(each) * values[each.name]]))
        : values;
      return family.sort?.(mirrored, fixed) ?? mirrored;
    },
    fromNested: (values) =>
      Object.fromEntries(
        parameters.map(({ name, scale }) => [name, values[name] ?? family.idle?.[name] ?? (scale === "log" ? 1 : 0)]),
      ),
    derived: (values) => family.derived(values, solved(values)),
    async simulator(shocks, backend) {
      const shape = {
        series: options.maturities.length,
        exponentDegree,
        polynomialDegree,
        years: 1 / sample.periodsPerYear,
      };
      const price = await openNoisyPricer(shocks, factors, shape, backend);
      return (values) => {
        const { kernel, formulas } = solved(values);
        return price(
          kernel.process.realWorld,
          formulas,
          errors.map(({ name }) => values[name]),
        );
      };
    },
    solve,
    describe(estimate, draws, data) {
      const curve = solve(estimate);
      const history = historyFigures(curve, data);
      return {
        figures: [...kernelFigures(curve, draws.map(solve)), ...history.figures],
        diagnostics: [...family.diagnostics, ...sampleDiagnostics(curve, sample), ...history.diagnostics],
      };
    },
  };
}
