import type { Term } from "@eigenprice/core";
import { dot, mean, multiplyVector, normalQuantile, quantiles } from "@eigenprice/numerics";
import { thresholdInUnits } from "../design.js";
import { layoutOf } from "../posterior/problem.js";
import type { LinearFit } from "../regression/linear.js";
import { calculate } from "../tasks.js";
import {
  benchmarksOf,
  scaleEvidence,
  splitTask,
  thresholdEvidence,
  type Benchmark,
  type Evidence,
} from "./comparison.js";
import { ownInUnits, ownNames, regress, type Job } from "./job.js";
import { regimeNames, scaleNames, type Joint } from "./joint.js";
import type { Level } from "./level.js";
import { sandwichOf, type Sandwich } from "./sandwich.js";

const NORMAL_95 = normalQuantile(0.975);
const THRESHOLD_QUANTILES = [0.1, 0.3, 0.5, 0.7, 0.9];

export interface Inference {
  readonly terms: readonly Term[];
  readonly evidence: Evidence;
  readonly benchmarks: readonly Benchmark[];
}

export function normalTerm(group: string, name: string, estimate: number, standardError: number): Term {
  const margin = NORMAL_95 * standardError;
  return { name, group, estimate, lower: estimate - margin, upper: estimate + margin, standardError };
}

/** The variances of an affine function of some coefficients, of which only the `free` ones vary. */
export function variancesOf(
  inUnits: (coefficients: number[]) => number[],
  size: number,
  { free, covariance }: Pick<Sandwich, "free" | "covariance">,
): number[] {
  const zeros = new Array<number>(size).fill(0);
  const origin = inUnits(zeros);
  const images = free.map((j) => inUnits(zeros.with(j, 1)));
  return origin.map((start, i) => {
    const slopes = images.map((image) => image[i] - start);
    return dot(slopes, multiplyVector(covariance, slopes));
  });
}

/** Other coefficients that the regimes might have had, each with its probability. */
type Alternative = { readonly weight: number; readonly regimes: readonly LinearFit[] };

/** The same fit at other plausible thresholds, and with no threshold at all. */
async function alternativesTo(job: Job, level: Level, pooled: LinearFit, evidence: number): Promise<Alternative[]> {
  const { tau, problem, frozen } = level;
  const { atDelay, point } = level.joint as Joint;
  const layout = layoutOf(problem);
  const doubt = 1 / (1 + Math.exp(evidence / 2));
  const others = quantiles(atDelay[layout.threshold], THRESHOLD_QUANTILES).map(async (threshold, i) => {
    const input = { y: frozen.y, x: frozen.x, z: problem.z[point[layout.delay] - 1], tau, thresholds: [threshold] };
    const { regimes } = await calculate(job.run, `comparison/${tau}/threshold/${i}`, splitTask, input);
    return { weight: (1 - doubt) / THRESHOLD_QUANTILES.length, regimes };
  });
  return [{ weight: doubt, regimes: [pooled, pooled] }, ...(await Promise.all(others))];
}

function coefficientTerms(
  job: Job,
  level: Level,
  sandwiches: readonly Sandwich[],
  alternatives: readonly Alternative[],
): Term[] {
  const groups = regimeNames(level.regimes.length);
  const inUnits = (coefficients: readonly number[]): number[] => ownInUnits(job, coefficients);
  return level.regimes.flatMap(({ coefficients }, regime) => {
    const estimates = inUnits(coefficients);
    const variances = variancesOf(inUnits, coefficients.length, sandwiches[regime]);
    return ownNames(job).map((name, j) => {
      if (!sandwiches[regime].free.includes(j)) return normalTerm(groups[regime], name, estimates[j], NaN);
      // The split was chosen to make the regimes differ, so intervals that took it as known would be too narrow.
      const total = alternatives.reduce(
        (sum, { weight, regimes }) => sum + weight * (inUnits(regimes[regime].coefficients)[j] - estimates[j]) ** 2,
        variances[j],
      );
      return normalTerm(groups[regime], name, estimates[j], Math.sqrt(total));
    });
  });
}

/** Posterior intervals, stretched where the losses vary more than the working likelihood expects. */
function scaleTerms(job: Job, level: Level, dispersion: number): Term[] {
  const { atDelay, point } = level.joint as Joint;
  const { scales, regimes } = layoutOf(level.problem);
  const names = scaleNames(job.settings);
  return scales.flatMap((indices, regime) =>
    indices.map((index, i) => {
      const unit = i === 0 ? job.design.units.y.spread ** 2 : 1;
      const largest = i > job.settings.archLags ? 1 : Infinity;
      const [lower, upper] = quantiles(atDelay[index], [0.025, 0.975])
        .map((end) => point[index] + Math.sqrt(Math.max(1, dispersion)) * (end - point[index]))
        .map((end) => unit * Math.min(largest, Math.max(0, end)));
      const group = regimes > 1 ? `${regimeNames(regimes)[regime]} scale` : "scale";
      return { name: names[i], group, estimate: unit * point[index], lower, upper };
    }),
  );
}

function thresholdTerms({ design }: Job, { problem, joint, rule }: Level): Term[] {
  if (!rule.split || !joint) return [];
  const ends = quantiles(joint.atDelay[layoutOf(problem).threshold], [0.025, 0.975]);
  const [lower, upper] = ends.map((end) => thresholdInUnits(design, end));
  const estimate = rule.split.threshold;
  return [
    {
      name: "threshold",
      group: "switch",
      estimate,
      lower: Math.min(lower, estimate),
      upper: Math.max(upper, estimate),
    },
  ];
}

/** One level's intervals, and how it compares with simpler models. */
export async function infer(job: Job, level: Level): Promise<Inference> {
  const isSplit = level.regimes.length > 1;
  const [sandwiches, { dispersion, ...scale }, benchmarks, pooled] = await Promise.all([
    Promise.all(level.regimes.map((_, regime) => sandwichOf(job, level, regime))),
    scaleEvidence(job, level),
    benchmarksOf(job, level),
    isSplit ? regress(job, `comparison/${level.tau}/pooled`, level.frozen, level.tau) : undefined,
  ]);
  const threshold = pooled ? thresholdEvidence(level, pooled, mean(sandwiches.map(({ inflation }) => inflation))) : NaN;
  const alternatives = pooled ? await alternativesTo(job, level, pooled, threshold) : [];
  return {
    terms: [
      ...coefficientTerms(job, level, sandwiches, alternatives),
      ...scaleTerms(job, level, dispersion),
      ...thresholdTerms(job, level),
    ],
    evidence: { threshold, ...scale },
    benchmarks,
  };
}
