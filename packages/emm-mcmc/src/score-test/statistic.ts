import {
  childKey,
  isInputError,
  pathOf,
  rowCount,
  type AuxiliaryFit,
  type AuxiliaryModel,
  type Paths,
  type Run,
  type Series,
  type StateSpaceCurve,
} from "@eigenprice/core";
import { chiSquaredTail, solveLower } from "@eigenprice/numerics";
import { BATCH } from "../assessment/resample.js";
import { averageResiduals, FRESH_BATCHES, tRatios } from "../assessment/specification-test.js";
import { shockLengths } from "../criterion/shocks.js";
import { testedSquares, weigh, type Weighting } from "../criterion/weighting.js";
import { simulateCurve } from "./simulate-curve.js";

// The fast kernels score this many at once.
const PATHS = 8;

/** The tested columns of the data, and the auxiliary model's fit to them. */
export interface Trial {
  readonly run: Run;
  readonly columns: readonly number[];
  readonly data: Series;
  readonly model: AuxiliaryModel;
  readonly auxiliary: AuxiliaryFit;
  readonly simulationLength: number | undefined;
  readonly samples: number;
}

export type ScoreStatistics = Readonly<
  Record<
    "chiSquared" | "chiSquaredError" | "degreesOfFreedom" | "pValue" | "bootstrapPValue" | "bootstrapSamples",
    number
  >
>;

export type Outcome = { readonly statistics: ScoreStatistics; readonly ratios: readonly number[] };

export const weightingOf = ({ blocks }: AuxiliaryFit): Weighting => weigh(blocks, { weight: "outer-product" });

/** J in one sample of the data's length from the curve, with the auxiliary model fitted afresh; NaN if it cannot be. */
async function replicate(trial: Trial, curve: StateSpaceCurve, long: Paths, name: string): Promise<number> {
  const { run, columns, data } = trial;
  const simulated = simulateCurve(
    curve,
    columns,
    { paths: 1, periods: rowCount(data), burnIn: 0 },
    run.key(`${name}/shocks`),
  );
  const sample = { ...data, columns: columns.map((_, j) => pathOf(simulated, 0, j)) };
  try {
    const auxiliary = await run.fit(name, trial.auxiliary.forResampling?.() ?? trial.model, sample);
    const weighting = weightingOf(auxiliary);
    return testedSquares(weighting, solveLower(weighting.factor, (await auxiliary.meanScore(run.backend))(long)));
  } catch (error) {
    if (isInputError(error)) return NaN;
    throw error;
  }
}

async function bootstrap(trial: Trial, curve: StateSpaceCurve, long: Paths, name: string): Promise<number[]> {
  const statistics: number[] = [];
  for (let first = 0; first < trial.samples; first += BATCH) {
    const names = Array.from(
      { length: Math.min(BATCH, trial.samples - first) },
      (_, n) => `bootstrap/${name}/${first + n}`,
    );
    statistics.push(...(await Promise.all(names.map((each) => replicate(trial, curve, long, each)))));
  }
  return statistics.filter(Number.isFinite);
}

/**
 * J at a likelihood's estimate, which does not minimise it. Its law then lies between the χ² laws with and without a
 * degree of freedom for each parameter (Chernoff and Lehmann, 1954). The larger is used, so the p-value is an upper
 * bound. The bootstrap leaves the parameters where they are, and errs in the same direction.
 */
export async function testCurve(trial: Trial, name: string, curve: StateSpaceCurve): Promise<Outcome> {
  const { run, columns, data, auxiliary } = trial;
  const weighting = weightingOf(auxiliary);
  const meanScore = await auxiliary.meanScore(run.backend);
  const { length, burnIn } = shockLengths(
    { observations: rowCount(data), periodsPerYear: curve.observed.periodsPerYear },
    trial.simulationLength,
  );
  const plan = { paths: PATHS, periods: Math.ceil(length / PATHS), burnIn };
  const simulate = (batch: number): Paths => simulateCurve(curve, columns, plan, childKey(run.key("shocks"), batch));
  const batches = Array.from({ length: FRESH_BATCHES }, (_, batch) =>
    solveLower(weighting.factor, meanScore(simulate(batch))),
  );
  const { residuals, error } = averageResiduals(weighting, batches);
  const chiSquared = testedSquares(weighting, residuals);
  const degreesOfFreedom = weighting.conditions.filter(({ tested }) => tested).length;

  const others = Number.isFinite(chiSquared) ? await bootstrap(trial, curve, simulate(0), name) : [];
  const larger = others.filter((value) => value >= chiSquared).length;
  // The samples that fail may be the worst ones, so the rest say little unless they are most.
  const isTelling = others.length > trial.samples / 2;
  return {
    statistics: {
      chiSquared,
      chiSquaredError: error,
      degreesOfFreedom,
      pValue: chiSquaredTail(chiSquared, degreesOfFreedom),
      bootstrapPValue: isTelling ? (larger + 1) / (others.length + 1) : NaN,
      bootstrapSamples: others.length,
    },
    ratios: tRatios(weighting, residuals, []).map(({ unadjusted }) => unadjusted),
  };
}
