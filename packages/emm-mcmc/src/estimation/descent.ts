import type { Stepper } from "@eigenprice/core";
import {
  levenbergMarquardtStep,
  randomStream,
  startLeastSquares,
  type LeastSquares,
  type Residuals,
} from "@eigenprice/numerics";
import type { Criterion } from "../criterion/criterion.js";
import { drawAdmissible } from "./admissible-draw.js";
import { criterionTask } from "./job.js";
import { isSearchable } from "./polish.js";
import { sketchOf, type Sketch } from "./sketch.js";

const SKETCH_STEPS = 6;
const JITTER_ATTEMPTS = 50;
// In prior standard deviations.
const JITTER = 0.3;

/**
 * The weighted scores, then the default prior's scores times `priorWeight`. Each of the user's priors adds one more.
 */
export function penalisedResiduals(criterion: Criterion, priorWeight: number): Residuals {
  const { space, residuals } = criterion;
  return (point) => {
    const weighted = isSearchable(criterion, point) ? residuals(point) : undefined;
    if (!weighted) return undefined;
    const beliefs = space.beliefs(point).map((logDensity) => Math.sqrt(Math.max(0, -2 * logDensity)));
    return Float64Array.of(...weighted, ...space.priorScores(point).map((score) => priorWeight * score), ...beliefs);
  };
}

function priorScales({ space }: Criterion): number[] {
  return space.free.map(({ prior }) => prior.sd);
}

/** Levenberg-Marquardt, one iteration a step. It may cross into an equivalent point that is not the canonical one. */
function descent(
  criterion: Criterion,
  priorWeight: number,
  tolerance: number,
  start: (key: string) => Float64Array,
): Stepper<LeastSquares, never> {
  const [residuals, scales] = [penalisedResiduals(criterion, priorWeight), priorScales(criterion)];
  return {
    init: (key) => startLeastSquares(residuals, start(key)),
    step: (state) => ({ state: levenbergMarquardtStep(residuals, state, scales, tolerance) }),
  };
}

export const descendTask = criterionTask<
  { start: Float64Array; priorWeight: number; tolerance: number },
  LeastSquares,
  never
>(
  "emm-descend",
  "Minimises the criterion and the prior's penalty from one start",
  (criterion, { start, priorWeight, tolerance }) => descent(criterion, priorWeight, tolerance, () => start),
);

/** Moves a point to match the sketch, staying as near as it can to where it was drawn, so that starts remain varied. */
function matchSketch(criterion: Criterion, drawn: Float64Array, wanted: Sketch): Float64Array {
  const scales = priorScales(criterion);
  const misses: Residuals = (point) => {
    const simulated = isSearchable(criterion, point) ? criterion.simulate(point) : undefined;
    const own =
      simulated && sketchOf(simulated).values.map((value, i) => (value - wanted.values[i]) / wanted.errors[i]);
    return own?.every(Number.isFinite)
      ? Float64Array.of(...own, ...point.map((value, i) => (value - drawn[i]) / scales[i]))
      : undefined;
  };
  let state = startLeastSquares(misses, drawn);
  for (let step = 0; step < SKETCH_STEPS; step++) state = levenbergMarquardtStep(misses, state, scales, 1);
  return state.point;
}

/** Descends from a random draw of the prior or, given `near`, from a random point near that one. */
export const startTask = criterionTask<
  { sketch: Sketch; near: Float64Array | null; tolerance: number },
  LeastSquares,
  never
>(
  "emm-start",
  "Minimises the criterion and the prior's penalty from a random start",
  (criterion, { sketch, near, tolerance }) =>
    descent(criterion, 1, tolerance, (key) => {
      const [random, scales] = [randomStream(key), priorScales(criterion)];
      for (let attempt = 0; near && attempt < JITTER_ATTEMPTS; attempt++) {
        const point = near.map((value, i) => value + JITTER * scales[i] * random.normal());
        if (isSearchable(criterion, point)) return matchSketch(criterion, point, sketch);
      }
      return matchSketch(criterion, drawAdmissible(criterion, random).point, sketch);
    }),
);
