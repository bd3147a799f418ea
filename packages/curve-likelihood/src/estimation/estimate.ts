import {
  InputError,
  type Diagnostic,
  type Run,
  type SampleSummary,
  type Series,
  type Term,
  type Values,
} from "@eigenprice/core";
import { convergenceDiagnostics, convergenceOf, type Sampling } from "@eigenprice/mcmc";
import {
  checkNames,
  createSpace,
  findLikelihoodMode,
  logSlopeOf,
  stateSpacePosterior,
  summariseSample,
  termsOf,
  valueOf,
  type Space,
  type SpaceOptions,
} from "@eigenprice/mcmc/internal";
import { mean, normalQuantile, sum } from "@eigenprice/numerics";
import { along, thin } from "@eigenprice/numerics/internal";
import { isCurve } from "../member.js";
import { absurdityOf } from "../plausibility.js";
import { sampleAbout } from "./chains.js";
import { measureCurvature } from "./curvature.js";
import { sandwich, spanningPoints, type Spread } from "./sandwich.js";

// With fewer rows than this, even the volatilities would be mostly the prior's.
const FEWEST_ROWS = 24;
const INTERVAL_SCORE = normalQuantile(0.975);
// The draws that bands are made from. Each must be filtered, and this many give a standard deviation to about 7%.
const BAND_DRAWS = 100;
// The rows checked for absurd expectations: all of a monthly sample's for the estimate, and few for each point about it.
const CHECKED_ROWS = { estimate: 1000, point: 30 };
// A point about the estimate may be this many times past the limit on absurd expectations. Held to the limit itself, the
// bands would understate the uncertainty about the mean of rates.
const MOST_ABSURDITY = 3;
// A point pulled in to a sixteenth of its distance adds almost nothing to a band, so it is dropped instead.
const MOST_HALVINGS = 4;

/** One model's estimate, as it is saved. */
export type Estimation = {
  readonly estimate: Values;
  /** Parameter values that span the uncertainty about the estimate. */
  readonly spread: readonly Values[];
};

export type Estimated = Estimation & {
  readonly name: string;
  readonly space: Space;
  readonly logLikelihood: number;
  readonly terms: Term[];
  readonly diagnostics: Diagnostic[];
  readonly sampling?: Sampling;
  /** What is absurd about a curve's expected short rates, if anything. */
  readonly absurdity?: string;
};

export function sampleOf(data: Series): SampleSummary {
  return summariseSample(data, { minimumRows: FEWEST_ROWS, allowsEmptyCells: true });
}

export function checkedSpace(options: SpaceOptions, sample: SampleSummary): Space {
  const space = createSpace(options, sample);
  if (!space.structure.stateSpace) {
    throw new InputError(
      "no-state-space",
      `${options.model.name} has no state-space view, so it has no likelihood.`,
      "Estimate it by EMM, or give its structure a stateSpace method.",
    );
  }
  checkNames(options, space, undefined);
  return space;
}

/** Normal intervals: on the sampling scale for a parameter, and from the spanning points for a derived quantity. */
function normalTerms(space: Space, mode: Float64Array, { robust }: Spread, points: readonly Float64Array[]): Term[] {
  const others = points.map(space.quantitiesAt);
  const quantities = space.quantitiesAt(mode);
  const summaries = Object.entries(quantities).flatMap(([name, estimate]) => {
    const i = space.free.findIndex((parameter) => parameter.name === name);
    if (i < 0) {
      const sd = Math.sqrt(mean(others.map((each) => (each[name] - estimate) ** 2)));
      return sd === 0
        ? []
        : [{ name, lower: estimate - INTERVAL_SCORE * sd, upper: estimate + INTERVAL_SCORE * sd, sd }];
    }
    const sd = Math.hypot(...robust[i]);
    const [lower, upper] = [-1, 1].map((sign) => valueOf(space.free[i], mode[i] + sign * INTERVAL_SCORE * sd));
    return [{ name, lower, upper, sd: Math.exp(logSlopeOf(space.free[i], mode[i])) * sd }];
  });
  return termsOf(space, quantities, { summaries });
}

/**
 * The normal approximation can put a point where a kernel's expectations are absurd. Such a point is pulled towards the
 * mode, or dropped.
 */
function plausiblePoints(
  space: Space,
  mode: Float64Array,
  points: readonly Float64Array[],
  data: Series,
): Float64Array[] {
  const isSound = (point: Float64Array): boolean => {
    if (space.check(point)) return false;
    const model = space.structure.solve(space.valuesAt(point));
    return !isCurve(model) || absurdityOf(model, data, CHECKED_ROWS.point).ratio <= MOST_ABSURDITY;
  };
  return points.flatMap((point) => {
    const candidates = Array.from({ length: MOST_HALVINGS + 1 }, (_, n) =>
      along(mode, along(point, mode, -1), 0.5 ** n),
    );
    return [candidates.find(isSound)].filter((sound) => sound !== undefined);
  });
}

/** The posterior mode, with intervals from the sandwich or, given a number of draws, from chains. */
export async function estimateModel(
  run: Run,
  options: SpaceOptions,
  sample: SampleSummary,
  data: Series,
  draws?: number,
): Promise<Estimated> {
  const { name } = options.model;
  const space = checkedSpace(options, sample);
  const input = { sample, columns: data.columns };
  if (draws) run.plan({ chains: { work: 40, parts: 12 } });
  const { point, values, hasConverged } = await findLikelihoodMode(run, options, input);
  const spread = sandwich(
    await measureCurvature(run, options, input, point),
    space.free.map(({ prior }) => prior.sd),
  );
  const sampling = draws === undefined ? undefined : await sampleAbout(run, options, input, point, spread, draws);
  const points = sampling
    ? thin(sampling.chains.flat(), BAND_DRAWS).map((draw) => draw.point)
    : plausiblePoints(space, point, spanningPoints(point, spread), data);
  const model = space.structure.solve(values);
  const absurdity = isCurve(model) ? absurdityOf(model, data, CHECKED_ROWS.estimate) : undefined;

  const diagnostics = sampling ? convergenceDiagnostics(convergenceOf(sampling.summaries)) : [];
  if (!hasConverged) {
    diagnostics.push({
      code: "search-not-converged",
      severity: "warning",
      message: `The likelihood of ${name} was still rising slowly when its search ended.`,
      remedy: "Treat its parameters and intervals as rough, or choose a smaller model.",
    });
  }
  if (!sampling && points.length < point.length) {
    diagnostics.push({
      code: "estimate-at-edge",
      severity: "warning",
      message: `The estimate of ${name} is near the edge of the admissible values, so its intervals and bands are rough.`,
      remedy: "Give `draws`, whose chains respect that edge, or choose another model.",
    });
  }
  return {
    name,
    space,
    estimate: values,
    spread: points.map(space.valuesAt),
    logLikelihood: sum((stateSpacePosterior(space, input).at(point) as Float64Array).subarray(0, -1)),
    terms: sampling ? termsOf(space, space.quantitiesAt(point), sampling) : normalTerms(space, point, spread, points),
    diagnostics: [...diagnostics, ...(space.structure.diagnose?.(values) ?? [])],
    sampling,
    absurdity: absurdity && absurdity.ratio > 1 ? absurdity.finding : undefined,
  };
}

/** For the progress bar, before some models are estimated side by side. */
export function planStages(run: Run, models: readonly SpaceOptions["model"][]): void {
  const larger = models.filter(({ nested }) => nested).length;
  run.plan({
    likelihood: { work: 3 },
    "larger models": { work: 4 * larger, parts: larger },
    intervals: { work: 2 * models.length, parts: models.length },
  });
}
