import { isInputError, type AuxiliaryFit, type AuxiliaryModel, type Series } from "@eigenprice/core";
import { autocorrelation } from "@eigenprice/numerics";
import { openCriterion } from "../criterion/criterion.js";
import type { Space } from "../criterion/space.js";
import { testedSquares, weigh } from "../criterion/weighting.js";
import { descendTask, penaltiesFor } from "../estimation/descent.js";
import { inputFor, isLarge, type Job } from "../estimation/job.js";
import { FAINT_PRIOR } from "../estimation/many-starts.js";
import { polishTask } from "../estimation/polish.js";
import { summariseSample } from "../sample.js";
import { simulateSeries } from "../simulate.js";

// From here up, a nominal 5% test rejects a true model well over one time in ten.
const PERSISTENT = 0.8;
const MOST_SAMPLES = 200;
const BATCH = 20;
// Besag and Clifford's (1991) rule: this many larger statistics settle that the p-value is not small.
const ENOUGH_LARGER = 20;
const REFIT_STEPS = 25;
const TOLERANCE = 0.1;

export type Bootstrap = { readonly pValue: number; readonly statistics: number[]; readonly failures: number };

export interface Fitted {
  readonly data: Series;
  readonly auxiliary: AuxiliaryFit;
  readonly space: Space;
  readonly estimate: Float64Array;
  /** A factor of the posterior's covariance. */
  readonly spread: number[][];
}

/** J for one sample simulated at the estimate, after refitting both models to it; undefined if it cannot be fitted. */
async function replicate(
  job: Job,
  { space, estimate: start, spread }: Fitted,
  model: AuxiliaryModel,
  index: number,
): Promise<number | undefined> {
  const { run, settings, evidence } = job;
  const name = `bootstrap/${index}`;
  try {
    const data = await simulateSeries(
      space.structure,
      space.valuesAt(start),
      evidence.sample,
      evidence.sample.observations,
      run.key(`${name}/shocks`),
    );
    const auxiliary = await run.fit(name, model, data);
    const weighting = weigh(auxiliary.blocks, settings);
    const problem = { ...job.problem, auxiliary: model };
    const input = { ...inputFor(job, "search"), auxiliary: auxiliary.saved, weighting };
    const { point } = isLarge(job)
      ? (
          await run.task(
            name,
            descendTask(problem),
            { ...input, start, ...penaltiesFor(job, FAINT_PRIOR, summariseSample(data)), tolerance: TOLERANCE },
            REFIT_STEPS,
          )
        ).state
      : (await run.task(name, polishTask(problem), { ...input, start, spread }, REFIT_STEPS)).state.best;
    const residuals = (await openCriterion(problem, input, run.backend)).residuals(point);
    return residuals && testedSquares(weighting, residuals);
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** The share of the model's own samples whose J is at least the data's. Undefined where it is not wanted. */
export async function bootstrap(
  job: Job,
  fitted: Fitted,
  chiSquared: number,
  isRealistic: boolean,
): Promise<Bootstrap | undefined> {
  const isNeeded = isRealistic && fitted.data.columns.some((values) => autocorrelation(values, 1) >= PERSISTENT);
  const most = job.settings.bootstrap ?? (isNeeded ? MOST_SAMPLES : 0);
  if (most === 0 || Number.isNaN(chiSquared)) return undefined;
  const model = fitted.auxiliary.forResampling?.() ?? job.problem.auxiliary;
  const statistics: number[] = [];
  const larger = (): number => statistics.filter((value) => value >= chiSquared).length;
  let tried = 0;
  while (tried < most && (job.settings.bootstrap || larger() < ENOUGH_LARGER)) {
    const batch = await Promise.all(
      Array.from({ length: Math.min(BATCH, most - tried) }, (_, n) => replicate(job, fitted, model, tried + n)),
    );
    statistics.push(...batch.filter((value) => value !== undefined));
    tried += batch.length;
  }
  const failures = tried - statistics.length;
  return { pValue: failures > tried / 2 ? NaN : (larger() + 1) / (statistics.length + 1), statistics, failures };
}
