import {
  defineComponent,
  InputError,
  parseOptions,
  type AuxiliaryFit,
  type AuxiliaryModel,
  type Component,
  type Definition,
  type Estimate,
  type Estimator,
  type Fit,
  type Run,
  type SampleSummary,
  type SavedFit,
  type Series,
  type StructuralModel,
  type Values,
} from "@eigenprice/core";
import type { NamedChains } from "@eigenprice/mcmc";
import { checkNames, createSpace, summariseSample, type Space } from "@eigenprice/mcmc/internal";
import { z } from "zod";
import { calibrate } from "./assessment/calibration.js";
import { testEstimate } from "./assessment/tests.js";
import { moments } from "./auxiliaries/moments.js";
import { stack } from "./auxiliaries/stack.js";
import { weigh } from "./criterion/weighting.js";
import { sampleCriterion } from "./estimation/chains.js";
import type { Estimation } from "./estimation/estimation.js";
import { improveFromChains, search } from "./estimation/search.js";
import { emmOptions, type EmmSettings } from "./options.js";
import { payloadOutline, type Payload } from "./payload.js";
import { release } from "./release.js";
import { reportOf } from "./report.js";
import { simulateSeries } from "./simulate.js";
import type { EmmStatistics } from "./statistics.js";

export interface EmmFit<Solution = unknown> extends Fit<EmmStatistics> {
  /** The parameters that minimise the criterion. */
  readonly estimate: Values;
  /** The model at the estimate. */
  readonly model: Solution;
  /** The model at other values, such as a draw's. */
  solve(values: Values): Solution;
  /** The chains of the free parameters, of the quantities derived from them, and of the criterion. */
  readonly draws: readonly NamedChains[];
  /** The auxiliary model's fit to the data. */
  readonly auxiliary: AuxiliaryFit;
  /** Consecutive periods at the estimate, in the data's units. */
  simulate(options: {
    /** How many periods, of the data's frequency. */
    periods: number;
    /** Default: the fit's. */
    seed?: number;
  }): Promise<Series>;
}

// A test with fewer degrees of freedom says little.
const SPARE_SCORES = 2;
// The length of the table of simulated data: that of the shortest default simulation.
const OUTPUT_PERIODS = 100_000;
const simulationOptions = z.strictObject({ periods: z.int().min(1).max(50_000_000), seed: z.int().optional() });

function fullAuxiliary(
  { auxiliary, criterion, minimumScores = 0 }: EmmSettings,
  freeParameters: number,
): AuxiliaryModel {
  const enough = auxiliary.withMinimumScores?.(Math.max(minimumScores, freeParameters + SPARE_SCORES)) ?? auxiliary;
  return stack({ parts: criterion === "anchored" ? [enough, moments()] : [enough] });
}

function prepare(settings: EmmSettings, data: Series): { sample: SampleSummary; space: Space } {
  const sample = summariseSample(data);
  const space = createSpace(settings, sample);
  checkNames(settings, space, settings.start);
  return { sample, space };
}

async function estimate(settings: EmmSettings, data: Series, run: Run): Promise<Estimate> {
  const { model, fixed, priors } = settings;
  const { sample, space } = prepare(settings, data);

  const models = { model, auxiliary: fullAuxiliary(settings, space.free.length), fixed, priors };
  run.plan({
    auxiliary: { work: 2 },
    search: { work: 6, parts: 48 },
    optimum: { work: 2, parts: 8 },
    calibration: { work: 1, parts: 80 },
    "warm-up": { work: 2 },
    chains: { work: 6, parts: 3 * settings.chains },
    bootstrap: { work: (settings.bootstrap ?? 100) / 15, parts: settings.bootstrap ?? 100 },
  });
  const auxiliary = await run.fit("auxiliary", models.auxiliary, data);
  const weighting = weigh(auxiliary.blocks, settings);
  const scores = weighting.conditions.filter(({ tested }) => tested).length;
  if (scores <= space.free.length) {
    throw new InputError(
      "too-few-scores",
      `${model.name} has ${space.free.length} free parameters, and the auxiliary model has only ${scores} scores to test it with.`,
      "Choose a smaller model, hold a parameter with `fixed`, or use a larger auxiliary model.",
    );
  }

  // The model's limits apply only to a local search of several series. One series has no cross-section to check,
  // and a global search must give the J of bad models too.
  const columns = data.columns.length > 1 && settings.search === "local" ? data.columns : undefined;
  const estimation: Estimation = {
    run,
    settings,
    models,
    observed: { sample, auxiliary: auxiliary.saved, weighting, columns },
  };
  const found = await search(estimation, data);
  const fitted = { data, auxiliary, space, estimate: found.estimate.point, covarianceFactor: found.covarianceFactor };
  const calibrating = calibrate(estimation, fitted);
  // Side by side, so that the threads have work while the chains are between rounds.
  const [calibration, sampling, first] = await Promise.all([
    calibrating,
    calibrating.then(async ({ power }) => sampleCriterion(estimation, space, await found.pilot(power), power)),
    testEstimate(estimation, fitted),
  ]);
  const { point } = await improveFromChains(estimation, found, sampling);
  const tests = point === fitted.estimate ? first : await testEstimate(estimation, { ...fitted, estimate: point });
  const payload: Payload = {
    sample,
    estimate: space.valuesAt(point),
    draws: sampling.quantities,
    auxiliary: auxiliary.saved,
  };
  return { report: reportOf(estimation, found, tests, sampling, calibration), payload };
}

function restore(settings: EmmSettings, saved: SavedFit): EmmFit {
  const { sample, estimate, draws, auxiliary } = saved.payload as Payload;
  const { structure, free } = createSpace(settings, sample);
  return {
    saved,
    report: saved.report as EmmFit["report"],
    estimate,
    model: structure.solve(estimate),
    solve: (values) => structure.solve({ ...estimate, ...values }),
    draws,
    auxiliary: fullAuxiliary(settings, free.length).restore(auxiliary),
    async outputs() {
      // A fit that could not be simulated for its own test has nothing to put in this table.
      if (Number.isNaN(saved.report.statistics.chiSquared)) return [];
      const { names, columns } = await simulateSeries(
        structure,
        estimate,
        sample,
        OUTPUT_PERIODS,
        `${saved.seed}/simulate`,
      );
      return [{ name: "simulated", columns: names.map((name, j) => ({ name, values: columns[j] })) }];
    },
    async simulate(options) {
      const { periods, seed = saved.seed } = parseOptions("simulate", simulationOptions, options);
      return simulateSeries(structure, estimate, sample, periods, `${seed}/simulate`);
    },
  };
}

/** The `minimumScores` that lets rival models all be tested against one auxiliary model. */
export function scoresToCompare(models: readonly StructuralModel[], data: Series): number {
  const sample = summariseSample(data);
  return Math.max(...models.map((model) => model.forSample(sample).parameters.length)) + SPARE_SCORES;
}

export type EmmOptions<Solution> = Omit<z.input<typeof emmOptions>, "model"> & {
  /** The model to estimate. */
  model: StructuralModel<Solution>;
};

/**
 * Estimates a structural model by matching an auxiliary model's scores on simulated data, and tests it.
 *
 * @example
 * const model = vasicek({ maturities: [0.5], unit: "percent" });
 * const { estimate, report } = await fit(emm({ model, auxiliary: snp() }), yields);
 * console.log(estimate.speed, report.statistics.pValue);
 */
export const emm = defineComponent(
  {
    use: "emm",
    version: 2,
    opensFrom: 1,
    kind: "estimator",
    data: "series",
    release,
    description: "The efficient method of moments, by MCMC",
    options: emmOptions,
    payload: payloadOutline,
  },
  (settings): Omit<Estimator<Series, EmmFit>, keyof Component> & { name: string } => ({
    name: settings.model.name,
    inspect: settings.model.inspect,
    check: (data) => void prepare(settings, data),
    estimate: (data, run) => estimate(settings, data, run),
    restore: (saved) => restore(settings, saved),
  }),
) as (<Solution>(options: EmmOptions<Solution>) => Estimator<Series, EmmFit<Solution>>) & {
  readonly definition: Definition;
};
