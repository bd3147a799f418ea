import { InputError, isInputError, type Values } from "@eigenprice/core";
import type { Position } from "@eigenprice/mcmc";
import { cholesky, meanAndCovariance, solveLower } from "@eigenprice/numerics";
import { passesRealityCheck, realityCheck } from "../assessment/reality-check.js";
import { openCriterion, type CriterionInput } from "../criterion/criterion.js";
import { createSpace, type Space } from "../criterion/space.js";
import { inputFor, type Job } from "./job.js";
import { temperParticles, type Tempered } from "./particles.js";
import { estimationObjective, POLISH_STEPS, polishTask, type Optimum } from "./polish.js";

const ROUGH_STARTS = 6;
const FINALISTS = 2;
// In posterior standard deviations.
const DISTINCT_DISTANCE = 2;

export type Search = Tempered & { readonly spread: number[][]; readonly estimate: Optimum };

const byValue = (a: Optimum, b: Optimum): number => (a.value < b.value ? -1 : Number(a.value > b.value));

function spreadOf(particles: readonly Position[], { free }: Space): number[][] {
  const { covariance } = meanAndCovariance(particles.map(({ point }) => point));
  return cholesky(covariance) ?? free.map(({ prior }, i) => free.map((_, j) => (i === j ? 0.1 * prior.sd : 0)));
}

/** Up to `count` points, in their order, that are not near an earlier one. */
function distinct(points: readonly Float64Array[], spread: number[][], count: number): Float64Array[] {
  const chosen: Float64Array[] = [];
  const distance = (a: Float64Array, b: Float64Array): number =>
    Math.hypot(
      ...solveLower(
        spread,
        a.map((value, i) => value - b[i]),
      ),
    );
  for (const point of points) {
    if (chosen.length < count && chosen.every((other) => distance(point, other) > DISTINCT_DISTANCE))
      chosen.push(point);
  }
  return chosen;
}

async function polish(
  job: Job,
  name: string,
  input: CriterionInput,
  starts: Float64Array[],
  spread: number[][],
): Promise<Optimum[]> {
  const task = polishTask(job.problem);
  const runs = await Promise.all(
    starts.map((start, index) => job.run.task(`${name}/${index}`, task, { ...input, start, spread }, POLISH_STEPS)),
  );
  return runs.map(({ state }) => state.best);
}

/** The points, from best to worst on the estimate's long simulation. */
async function rank(job: Job, points: readonly Float64Array[]): Promise<Optimum[]> {
  const { objective } = estimationObjective(
    await openCriterion(job.problem, inputFor(job, "estimate"), job.run.backend),
  );
  return points.map((point) => ({ point, value: objective(point) })).sort(byValue);
}

/** The lowest optimum; under the anchored criterion, one that passes the reality check beats any that fails it. */
async function choose(job: Job, optima: readonly Optimum[]): Promise<Optimum> {
  const sorted = optima.filter(({ value }) => value < Infinity).sort(byValue);
  if (sorted.length === 0) {
    throw new InputError(
      "no-admissible-parameters",
      `The data pull ${job.problem.model.name} far outside the range of its parameters.`,
      "Check that the column holds what the model describes, or choose another model.",
    );
  }
  if (job.settings.criterion === "scores") return sorted[0];
  const { structure, valuesAt } = createSpace(job.problem, job.evidence.sample);
  for (const optimum of sorted) {
    if (passesRealityCheck(await realityCheck(job, structure, valuesAt(optimum.point)))) return optimum;
  }
  return sorted[0];
}

/** The best fit of the model that this one nests, so that the larger model cannot do worse on the same shocks. */
async function nestedStart(job: Job, { structure }: Space): Promise<Values | undefined> {
  const { nested } = job.problem.model;
  if (!nested || !structure.fromNested) return undefined;
  const names = nested.forSample(job.evidence.sample).parameters.map(({ name }) => name);
  const fixed = Object.fromEntries(Object.entries(job.problem.fixed).filter(([name]) => names.includes(name)));
  if (Object.keys(fixed).length === names.length) return undefined;
  const problem = {
    ...job.problem,
    model: nested,
    fixed,
    priors: job.problem.priors.filter(({ on }) => names.includes(on)),
  };
  const { estimate } = await search({ ...job, problem, settings: { ...job.settings, start: undefined } });
  return structure.fromNested(createSpace(problem, job.evidence.sample).valuesAt(estimate.point));
}

/** Finds the estimate: tempering, then several minimisations on a short simulation, and the best on a long one. */
export async function search(job: Job): Promise<Search> {
  const space = createSpace(job.problem, job.evidence.sample);
  const nested = await nestedStart(job, space).catch((error: unknown) => {
    // The smaller model may be unable to describe the data at all.
    if (isInputError(error) && error.code === "no-admissible-parameters") return undefined;
    throw error;
  });
  const given = job.settings.start && { ...job.settings.start, ...job.problem.fixed };
  const known = [nested, given].flatMap((values) =>
    values ? [space.pointOf(space.structure.canonical?.(values) ?? values)] : [],
  );

  const { particles, wider } = await temperParticles(job);
  const spread = spreadOf(particles, space);
  const promising = particles.toSorted((a, b) => b.logLikelihood - a.logLikelihood).map(({ point }) => point);
  const starts = distinct(promising, spread, ROUGH_STARTS);
  const rough = await polish(job, "optimum/rough", inputFor(job, "search"), starts, spread);
  const ranked = await rank(job, [...rough.map(({ point }) => point), ...starts]);
  const finalists = [
    ...distinct(
      ranked.map(({ point }) => point),
      spread,
      FINALISTS,
    ),
    ...known,
  ];
  const estimate = await choose(job, await polish(job, "optimum/final", inputFor(job, "estimate"), finalists, spread));
  return { particles, wider, spread, estimate };
}

/** The estimate again, in case the chains came upon a better optimum than the search did. */
export async function reconsider(
  job: Job,
  { estimate, spread }: Search,
  points: readonly Float64Array[],
): Promise<Optimum> {
  const [best] = await rank(job, points);
  if (best.value >= estimate.value) return estimate;
  return choose(job, [
    estimate,
    ...(await polish(job, "optimum/chains", inputFor(job, "estimate"), [best.point], spread)),
  ]);
}
