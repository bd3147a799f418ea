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
import { bootstrapOf } from "../assessment/bootstrap.js";
import { BATCH } from "../assessment/resample.js";
import { averageResiduals, FRESH_BATCHES, tRatios } from "../assessment/specification-test.js";
import type { JTest } from "../assessment/verdict.js";
import { shockLengths } from "../criterion/shocks.js";
import { testedSquares, weigh, type Weighting } from "../criterion/weighting.js";
import { simulateCurve } from "./simulate-curve.js";

// The fast kernels score this many at once.
const PATHS = 8;

/** The tested columns of the data, and the auxiliary model's fit to them. */
export interface TestSetup {
  readonly run: Run;
  readonly columns: readonly number[];
  readonly data: Series;
  readonly model: AuxiliaryModel;
  readonly auxiliary: AuxiliaryFit;
  readonly simulationLength: number | undefined;
  readonly samples: number;
}

/** The statistics of one model's score test. */
export type ScoreStatistics = {
  /** J of the auxiliary model's scores at the likelihood's estimate. */
  readonly chiSquared: number;
  /** The standard error that simulation leaves in `chiSquared`. */
  readonly chiSquaredError: number;
  /** The number of scores. None is subtracted for the parameters. */
  readonly degreesOfFreedom: number;
  /** By the chi-squared table, which rejects too often on persistent series. */
  readonly pValue: number;
  /** The share of the model's own samples with as large a J; NaN if most could not be fitted. */
  readonly bootstrapPValue: number;
  /** The bootstrap samples that could be fitted. */
  readonly bootstrapSamples: number;
};

export type Outcome = JTest & { readonly statistics: ScoreStatistics; readonly ratios: readonly number[] };

export type NamedOutcome = Outcome & { readonly name: string };

export const weightingOf = ({ blocks }: AuxiliaryFit): Weighting => weigh(blocks, { weight: "outer-product" });

/** J in one sample of the data's length from the curve, with the auxiliary model fitted afresh; NaN if it cannot be. */
async function replicate(setup: TestSetup, curve: StateSpaceCurve, long: Paths, name: string): Promise<number> {
  const { run, columns, data } = setup;
  const simulated = simulateCurve(
    curve,
    columns,
    { paths: 1, periods: rowCount(data), burnIn: 0 },
    run.key(`${name}/shocks`),
  );
  const sample = { ...data, columns: columns.map((_, j) => pathOf(simulated, 0, j)) };
  try {
    const auxiliary = await run.fit(name, setup.auxiliary.forResampling?.() ?? setup.model, sample);
    const weighting = weightingOf(auxiliary);
    return testedSquares(weighting, solveLower(weighting.factor, (await auxiliary.meanScore(run.backend))(long)));
  } catch (error) {
    if (isInputError(error)) return NaN;
    throw error;
  }
}

async function bootstrap(setup: TestSetup, curve: StateSpaceCurve, long: Paths, name: string): Promise<number[]> {
  const statistics: number[] = [];
  for (let first = 0; first < setup.samples; first += BATCH) {
    const names = Array.from(
      { length: Math.min(BATCH, setup.samples - first) },
      (_, n) => `bootstrap/${name}/${first + n}`,
    );
    statistics.push(...(await Promise.all(names.map((each) => replicate(setup, curve, long, each)))));
  }
  return statistics.filter(Number.isFinite);
}

/**
 * J at a likelihood's estimate, which does not minimise it. Its law then lies between the χ² laws with and without a
 * degree of freedom for each parameter (Chernoff and Lehmann, 1954). The larger is used, so the p-value is an upper
 * bound. The bootstrap leaves the parameters where they are, and errs in the same direction.
 */
export async function testCurve(setup: TestSetup, name: string, curve: StateSpaceCurve): Promise<Outcome> {
  const { run, columns, data, auxiliary } = setup;
  const weighting = weightingOf(auxiliary);
  const meanScore = await auxiliary.meanScore(run.backend);
  const { length, burnIn } = shockLengths(
    { observations: rowCount(data), periodsPerYear: curve.observed.periodsPerYear },
    setup.simulationLength,
  );
  const plan = { paths: PATHS, periods: Math.ceil(length / PATHS), burnIn };
  const simulate = (batch: number): Paths => simulateCurve(curve, columns, plan, childKey(run.key("shocks"), batch));
  const batches = Array.from({ length: FRESH_BATCHES }, (_, batch) =>
    solveLower(weighting.factor, meanScore(simulate(batch))),
  );
  const { residuals, error } = averageResiduals(weighting, batches);
  const chiSquared = testedSquares(weighting, residuals);
  const degreesOfFreedom = weighting.conditions.filter(({ tested }) => tested).length;

  const resampled =
    Number.isFinite(chiSquared) && setup.samples > 0
      ? bootstrapOf(chiSquared, await bootstrap(setup, curve, simulate(0), name), setup.samples)
      : undefined;
  return {
    statistics: {
      chiSquared,
      chiSquaredError: error,
      degreesOfFreedom,
      pValue: chiSquaredTail(chiSquared, degreesOfFreedom),
      bootstrapPValue: resampled?.pValue ?? NaN,
      bootstrapSamples: resampled?.statistics.length ?? 0,
    },
    bootstrap: resampled,
    ratios: tRatios(weighting, residuals, []).map(({ unadjusted }) => unadjusted),
  };
}
