import { defineComponent, type Numbers, type Run, type Stepper } from "@eigenprice/core";
import { z } from "zod";
import { release } from "../release.js";
import { solveSymmetric } from "../solve.js";
import { foldedSample, type Moments } from "./folds.js";
import { firstPeriods, hedged, weightsOf, type ExcessReturns, type Hedge } from "./hedge.js";
import type { PortfolioModel, PortfolioSolution } from "./model.js";
import { portfolioModels, portfolioShape } from "./options.js";

type Rival = { readonly label: string; readonly name: string; coefficients(moments: Moments): Numbers };

/** What can be done with the same hedged and scaled portfolios, with nothing to tune. */
export const RIVALS: readonly Rival[] = [
  { label: "equal", name: "Equal weights", coefficients: ({ mean }) => mean.map(() => 1) },
  { label: "signs", name: "Signs of past means", coefficients: ({ mean }) => mean.map(Math.sign) },
  {
    label: "tangency",
    name: "Sample tangency",
    coefficients: ({ mean, covariance }) => solveSymmetric(covariance, mean).solution,
  },
];

/** All that is estimated from the periods before some date. */
export type WindowFit = {
  readonly hedge: Hedge;
  /** Only for the whole sample. */
  readonly solutions: readonly PortfolioSolution[];
  /** Of each model and then each rival. */
  readonly weights: readonly Float64Array[];
};

type Input = { readonly returns: ExcessReturns; readonly periodsPerYear: number; readonly ends: readonly number[] };
type Options = { readonly models: PortfolioModel[]; readonly folds: number };

function fitWindow({ models, folds }: Options, { returns, periodsPerYear }: Input, end: number): WindowFit {
  const { rows, ...hedge } = hedged(firstPeriods(returns, end));
  const sample = foldedSample(rows, folds, periodsPerYear);
  const estimates = models.map((model) => model.onPortfolios(sample));
  const all = [...estimates.map((each) => each.coefficients), ...RIVALS.map((each) => each.coefficients(sample.whole))];
  const isWhole = end === returns.portfolios[0].length;
  return {
    hedge,
    solutions: isWhole ? estimates.map((each) => ({ ...each, standardErrors: each.standardErrors() })) : [],
    weights: all.map((coefficients) => weightsOf(hedge, coefficients)),
  };
}

export const windowsTask = defineComponent(
  {
    use: "portfolio-windows",
    version: 1,
    kind: "task",
    release,
    description: "Hedges, cross-validates and fits given portfolios, a window a step",
    options: z.strictObject({ models: portfolioModels, folds: portfolioShape.folds }),
  },
  (options) => ({
    open: async (input: Input): Promise<Stepper<number, WindowFit>> => ({
      init: () => 0,
      step: (k) => ({ state: k + 1, chunk: fitWindow(options, input, input.ends[k]) }),
    }),
  }),
);

// Each task carries a copy of the returns, so there are enough to share among threads and no more.
const MOST_TASKS = 8;

/** A fit to the periods before each of `ends`. */
export async function fitWindows(run: Run, options: Options, input: Input): Promise<WindowFit[]> {
  const count = Math.min(MOST_TASKS, input.ends.length);
  const results = await Promise.all(
    Array.from({ length: count }, (_, task) => {
      const ends = input.ends.filter((__, k) => k % count === task);
      return run.task(`refits/${task}`, windowsTask(options), { ...input, ends }, ends.length);
    }),
  );
  return input.ends.map((_, k) => results[k % count].chunks[Math.floor(k / count)]);
}
