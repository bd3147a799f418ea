import type { Diagnostic, Inadmissible, Parameter, SampleSummary, Structure, Values } from "@eigenprice/core";
import { dot, monomials } from "@eigenprice/numerics";
import { isIntegrable, yieldFormulas, type Kernel } from "../curves/expected-kernel.js";
import { curveOfKernel, type KernelCurve } from "../curves/kernel-curve.js";
import { kernelFigures } from "../figures/kernel-figures.js";
import { historyFigures } from "../figures/history-figures.js";
import { openNoisyPricer } from "../simulation/measurement-error.js";
import type { YieldFormula } from "../simulation/pricer.js";
import { unitLabel, hundredPercentIn } from "../units.js";
import { fittedCurve, stateSpaceOf, type Fitted } from "../uses/fitted-curve.js";
import { yieldImplausibility } from "./plausibility.js";
import { evaluateOnGrid, type GridValues } from "./state-grid.js";
import {
  describeReading,
  errorParameters,
  errorsAt,
  observedYields,
  sampleDiagnostics,
  type YieldOptions,
} from "./yield-sample.js";

// In years. Where no yield this short is fitted, nothing would keep the short end plausible, so a three-month yield is
// checked too.
const LONGEST_SHORT_YIELD = 1;
const CHECKED_SHORT_YIELD = 0.25;

/** A kernel with its long rate, and its yields both as formulas and over the grid of states. */
export type Solved = {
  readonly kernel: Kernel;
  readonly longRate: number;
  readonly formulas: YieldFormula[];
  readonly onGrid: GridValues;
};

/** What tells one family of kernels from another. */
export interface KernelFamily {
  readonly factors: number;
  readonly exponentDegree: number;
  readonly polynomialDegree: number;
  readonly parameters: readonly Parameter[];
  readonly diagnostics: Diagnostic[];
  /**
   * For a parameter that the nested model lacks, the value that changes that model least. Default: 0, or 1 on a log
   * scale.
   */
  readonly neutralValues?: Values;
  /** Without a long rate of its own, it gets the one that matches its `meanYield`, or else zero. */
  kernelAt(values: Values): Kernel & { readonly longRate?: number };
  checkKernel?(kernel: Kernel): Inadmissible | undefined;
  checkYields?(solved: Solved): Inadmissible | undefined;
  /** For each factor, whether the mirror image is the one to report. */
  reflections?(values: Values, solved: Solved): boolean[];
  sort?(values: Values, fixed: Values): Values;
  derived(values: Values, solved: () => Solved): Values;
}

/** Remembers the last result, since a sampler checks, canonicalises and simulates each point in turn. */
function lastOf<T>(compute: (values: Values) => T): (values: Values) => T {
  let last: { values: Values; result: T } | undefined;
  return (values) => {
    if (last?.values !== values) last = { values, result: compute(values) };
    return last.result;
  };
}

function withLongRate(formulas: YieldFormula[], longRate: number): YieldFormula[] {
  for (const { exponent } of formulas) exponent[0] += longRate;
  return formulas;
}

// Within `solveOnGrid`, this loop had V8 compile that whole function again and again.
function raise(yields: number[], by: number): void {
  for (let n = 0; n < yields.length; n++) yields[n] += by;
}

function solveOnGrid(
  kernel: Kernel,
  meanYield: number | undefined,
  family: KernelFamily,
  { maturities, unit }: YieldOptions,
): Solved {
  const unfitted = Math.min(...maturities) > LONGEST_SHORT_YIELD ? [CHECKED_SHORT_YIELD] : [];
  const formulas = yieldFormulas(kernel, [...maturities, ...unfitted], hundredPercentIn(unit));
  const table = monomials(family.factors, Math.max(family.exponentDegree, family.polynomialDegree));
  const onGrid = evaluateOnGrid(kernel.process.realWorld.stationary(), table, formulas);
  const longRate = meanYield === undefined ? 0 : meanYield - dot(onGrid.stateGrid.probabilities, onGrid.yields[0]);
  for (const yields of onGrid.yields) raise(yields, longRate);
  return { kernel, longRate, formulas: withLongRate(formulas.slice(0, maturities.length), longRate), onGrid };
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
  // Evaluating the grid takes longer than a whole likelihood, so it is done only for a family that asks for it.
  const solved = lastOf((values) => solveOnGrid(kernelAt(values), values.meanYield, family, options));
  const formulasOf = (kernel: Kernel, longRate: number, maturities: readonly number[]): YieldFormula[] =>
    withLongRate(yieldFormulas(kernel, maturities, hundredPercentIn(options.unit)), longRate);
  function fittedFormulas(values: Values): YieldFormula[] {
    const kernel = kernelAt(values);
    return kernel.longRate === undefined
      ? solved(values).formulas
      : formulasOf(kernel, kernel.longRate, options.maturities);
  }

  function solve(given: Values): Fitted<KernelCurve> {
    const values = { ...given };
    const kernel = kernelAt(values);
    const longRate = kernel.longRate ?? solved(values).longRate;
    return fittedCurve(
      curveOfKernel(kernel, longRate, options.unit),
      observedYields(sample, options, values),
      (maturities) => formulasOf(kernel, longRate, maturities),
    );
  }

  const diagnose = (estimate: Values): Diagnostic[] => [
    ...family.diagnostics,
    ...sampleDiagnostics(solve(estimate), sample),
  ];

  return {
    parameters,
    reading: describeReading(sample, options),
    shocks: factors + (errors.length > 0 ? sample.columns.length : 0),
    unit: unitLabel(options.unit),
    check(values) {
      const inadmissible = family.checkKernel?.(kernelAt(values));
      if (inadmissible) return inadmissible;
      if (!isIntegrable(kernelAt(values))) return { reason: "the leading term has no finite mean" };
      return family.checkYields?.(solved(values));
    },
    canonical(values) {
      const reflected = (family.reflections?.(values, solved(values)) ?? []).map(
        (wanted, i) => wanted && !pinned.includes(i),
      );
      const signOf = ({ oddIn = [] }: Parameter): number => (-1) ** oddIn.filter((i) => reflected[i]).length;
      const mirrored = reflected.includes(true)
        ? Object.fromEntries(parameters.map((each) => [each.name, signOf(each) * values[each.name]]))
        : values;
      return family.sort?.(mirrored, fixed) ?? mirrored;
    },
    fromNested: (values) =>
      Object.fromEntries(
        parameters.map(({ name, scale }) => [
          name,
          values[name] ?? family.neutralValues?.[name] ?? (scale === "log" ? 1 : 0),
        ]),
      ),
    derived: (values) => family.derived(values, () => solved(values)),
    async simulator(shocks, backend) {
      const shape = {
        series: options.maturities.length,
        exponentDegree,
        polynomialDegree,
        years: 1 / sample.periodsPerYear,
      };
      const price = await openNoisyPricer(shocks, factors, shape, backend);
      return (values) =>
        price(kernelAt(values).process.realWorld, fittedFormulas(values), errorsAt(sample, options, values) ?? []);
    },
    stateSpace: (values) =>
      stateSpaceOf(
        kernelAt(values).process.realWorld,
        fittedFormulas(values),
        errorsAt(sample, options, values),
        options.unit,
      ),
    implausibility: (columns, stride) => yieldImplausibility(solve, options, sample, columns, stride),
    solve,
    diagnose,
    describe(estimate, draws, data) {
      const curve = solve(estimate);
      const history = historyFigures(curve, data);
      return {
        figures: [...kernelFigures(curve, draws.map(solve)), ...history.figures],
        diagnostics: [...diagnose(estimate), ...history.diagnostics],
      };
    },
  };
}
