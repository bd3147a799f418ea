import { summariseSample } from "@eigenprice/mcmc/internal";
import { openCriterion } from "../criterion/criterion.js";
import { testedSquares } from "../criterion/weighting.js";
import { descendTask, penaltiesFor } from "../estimation/descent.js";
import { inputFor, isLarge, type Estimation } from "../estimation/estimation.js";
import { WEAK_PRIOR } from "../estimation/many-starts.js";
import { polishTask } from "../estimation/polish.js";
import { BATCH, isPersistent, resample, type Fitted, type Projection } from "./resample.js";

// A p-value near 5% then has a standard error of 0.015.
const MOST_SAMPLES = 200;
// Besag and Clifford's (1991) rule: this many larger statistics settle that the p-value is not small.
const ENOUGH_LARGER = 20;
// Every sample needs a search, so each is short and loose. The data are refitted in the same way, to compare like with
// like.
const REFIT_STEPS = 25;
const TOLERANCE = 0.1;

export type Bootstrap = {
  /** The data's J, found as the samples' is. NaN if that fails, and then no samples are drawn. */
  readonly observed: number;
  readonly statistics: number[];
  readonly failures: number;
  /** NaN where most samples could not be fitted. */
  readonly pValue: number;
};

/** The Monte Carlo p-value, from the J of those among `tried` samples that could be fitted. */
export function bootstrapOf(observed: number, statistics: number[], tried: number): Bootstrap {
  const failures = tried - statistics.length;
  const larger = statistics.filter((value) => value >= observed).length;
  // The samples that fail may be the worst ones, so the rest say little unless they are half or more.
  return {
    observed,
    statistics,
    failures,
    pValue: failures <= tried / 2 ? (larger + 1) / (statistics.length + 1) : NaN,
  };
}

/** J after a short search from the estimate, on the shocks of that search. */
async function refit(
  estimation: Estimation,
  { estimate: start, covarianceFactor }: Fitted,
  name: string,
  { data, model, auxiliary, weighting }: Projection,
): Promise<number | undefined> {
  const { run } = estimation;
  const models = { ...estimation.models, auxiliary: model };
  const input = { ...inputFor(estimation, "search"), auxiliary: auxiliary.saved, weighting };
  const descent = {
    ...input,
    start,
    ...penaltiesFor(estimation, WEAK_PRIOR, summariseSample(data)),
    tolerance: TOLERANCE,
  };
  const { point } = isLarge(estimation)
    ? (await run.task(name, descendTask(models), descent, REFIT_STEPS)).state
    : (await run.task(name, polishTask(models), { ...input, start, covarianceFactor }, REFIT_STEPS)).state.best;
  const residuals = (await openCriterion(models, input, run.backend)).residuals(point);
  return residuals && testedSquares(weighting, residuals);
}

/** J for one sample simulated at the estimate, after refitting both models to it; undefined if it cannot be fitted. */
async function replicate(estimation: Estimation, fitted: Fitted, name: string): Promise<number | undefined> {
  const sample = await resample(estimation, fitted, name);
  return sample && refit(estimation, fitted, name, sample);
}

/** The share of the model's own samples whose J is at least the data's. Undefined where it is not wanted. */
export async function bootstrap(
  estimation: Estimation,
  fitted: Fitted,
  hasPassedRealityCheck: boolean,
): Promise<Bootstrap | undefined> {
  const isNeeded = hasPassedRealityCheck && isPersistent(fitted.data);
  const most = estimation.settings.bootstrap ?? (isNeeded ? MOST_SAMPLES : 0);
  if (most === 0) return undefined;
  const own = { ...fitted, model: estimation.models.auxiliary, weighting: estimation.observed.weighting };
  const observed = await refit(estimation, fitted, "bootstrap/data", own);
  if (observed === undefined) return { observed: NaN, statistics: [], failures: 0, pValue: NaN };

  const statistics: number[] = [];
  let tried = 0;
  let larger = 0;
  while (tried < most && (estimation.settings.bootstrap || larger < ENOUGH_LARGER)) {
    const names = Array.from({ length: Math.min(BATCH, most - tried) }, (_, n) => `bootstrap/${tried + n}`);
    const batch = await Promise.all(names.map((name) => replicate(estimation, fitted, name)));
    statistics.push(...batch.filter((value) => value !== undefined));
    larger = statistics.filter((value) => value >= observed).length;
    tried += batch.length;
  }
  return bootstrapOf(observed, statistics, tried);
}
