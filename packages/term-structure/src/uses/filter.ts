import type { Dynamics, State } from "@eigenprice/core";
import {
  addMatrices,
  cholesky,
  dot,
  invertPositiveDefinite,
  jacobianColumns,
  levenbergMarquardtStep,
  multiply,
  normalRule,
  solveLower,
  startLeastSquares,
  sum,
  transpose,
  type Residuals,
  type Rows,
} from "@eigenprice/numerics";

// Yields need not determine the state, so the filter is a mixture of normals: one for each reading of the history.
const MOST_HYPOTHESES = 6;
const NEGLIGIBLE_LOG_WEIGHT = -40;
// The chance, each period, that the history has been misread. Without it one wrong turn would last for ever.
const LOG_RESTART = Math.log(1e-4);
const RESTARTS = 4;
// In standard deviations.
const SIDE_STEP = 3;
const SAME_HYPOTHESIS = 1;

/** A normal law for the state, with a lower factor of its covariance. */
type Belief = { readonly mean: number[]; readonly factor: Rows; readonly logWeight: number };

export interface FilterModel {
  readonly dynamics: Dynamics;
  readonly years: number;
  yieldsAt(state: State): number[];
  /** Each yield's measurement error, as a standard deviation. */
  readonly errors: readonly number[];
}

/** The mean and the columns of the linear approximation of a map from standard normal scores. */
function linearise(map: (scores: number[]) => State, size: number): { mean: number[]; columns: number[][] } {
  const origin = new Array<number>(size).fill(0);
  const pairs = origin.map((_, i) => [1, -1].map((score) => map(origin.with(i, score))));
  return {
    mean: map(origin).map((centre, k) => centre + sum(pairs.map(([up, down]) => (up[k] + down[k]) / 2 - centre))),
    columns: pairs.map(([up, down]) => up.map((value, k) => (value - down[k]) / 2)),
  };
}

function beliefOf({ mean, columns }: ReturnType<typeof linearise>, logWeight: number): Belief[] {
  const factor = cholesky(multiply(transpose(columns), columns));
  return factor ? [{ mean, factor, logWeight }] : [];
}

function clamp(state: ArrayLike<number>, { support }: Dynamics): number[] {
  return support.map(([low, high], i) => Math.min(high, Math.max(low, state[i])));
}

/** The nearest mode of prior × likelihood, weighted by Laplace's approximation. */
function update(model: FilterModel, prior: Belief, observed: number[], start: State): Belief[] {
  const residuals: Residuals = (point) => {
    const misses = model
      .yieldsAt(clamp(point, model.dynamics))
      .map((value, j) => (value - observed[j]) / model.errors[j]);
    const all = Float64Array.of(
      ...misses,
      ...solveLower(
        prior.factor,
        point.map((value, i) => value - prior.mean[i]),
      ),
    );
    return all.every(Number.isFinite) ? all : undefined;
  };
  const scales = prior.factor.map((row) => Math.hypot(...row));
  let fit = startLeastSquares(residuals, start);
  for (let step = 0; step < 30 && !fit.stalled; step++) fit = levenbergMarquardtStep(residuals, fit, scales, 1e-3);
  const here = residuals(fit.point);
  if (!here) return [];
  const columns = jacobianColumns(
    residuals,
    fit.point,
    here,
    scales.map((scale) => 1e-4 * scale),
  );
  const covariance = invertPositiveDefinite(multiply(columns, transpose(columns)));
  const factor = covariance && cholesky(covariance);
  if (!factor) return [];
  const logWeight =
    prior.logWeight - fit.value / 2 + sum(factor.map((row, i) => Math.log(row[i] / prior.factor[i][i])));
  return [{ mean: clamp(fit.point, model.dynamics), factor, logWeight }];
}

function prune(beliefs: Belief[]): Belief[] {
  const sorted = beliefs.toSorted((a, b) => b.logWeight - a.logWeight);
  const kept: Belief[] = [];
  for (const belief of sorted) {
    const logWeight = belief.logWeight - sorted[0].logWeight;
    const repeats = ({ mean, factor }: Belief): boolean =>
      Math.hypot(...solveLower(factor, addMatrices([belief.mean], [mean], -1)[0])) < SAME_HYPOTHESIS;
    if (kept.length < MOST_HYPOTHESES && logWeight > NEGLIGIBLE_LOG_WEIGHT && !kept.some(repeats))
      kept.push({ ...belief, logWeight });
  }
  return kept;
}

/** The likeliest state in each period given the yields up to then: a Gaussian-sum, iterated extended Kalman filter. */
export function filterStates(model: FilterModel, rows: readonly number[][]): State[] {
  const { dynamics } = model;
  const factors = dynamics.support.length;
  const [stationary, step] = [dynamics.stationary(), dynamics.stepper(model.years)];
  const [unconditional] = beliefOf(linearise(stationary, factors), LOG_RESTART);
  const landmarks = normalRule(factors, factors === 1 ? 15 : 5)
    .points.map(stationary)
    .map((state) => ({ state, yields: model.yieldsAt(state) }));
  const nearestLandmarks = (observed: number[], count: number): State[] =>
    landmarks
      .map(({ state, yields }) => ({
        state,
        distance: Math.hypot(...yields.map((value, j) => value - observed[j])) || Infinity,
      }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, count)
      .map(({ state }) => state);
  const predict = ({ mean, factor, logWeight }: Belief): Belief[] => {
    const next = (scores: number[]): State =>
      step(
        clamp(
          mean.map((value, i) => value + dot(factor[i], scores)),
          dynamics,
        ),
        scores.slice(factors),
      );
    return beliefOf(linearise(next, 2 * factors), logWeight);
  };

  let priors: Belief[] = [];
  return rows.map((observed) => {
    // A step to either side finds the other branch where a yield function folds back on itself.
    const sides = priors
      .slice(0, 1)
      .flatMap((leader) =>
        transpose(leader.factor).flatMap((column) =>
          [SIDE_STEP, -SIDE_STEP].flatMap((length) =>
            update(model, leader, observed, addMatrices([leader.mean], [column], length)[0]),
          ),
        ),
      );
    const restarts = nearestLandmarks(observed, priors.length > 0 ? RESTARTS : 3 * RESTARTS);
    const beliefs = prune([
      ...priors.flatMap((prior) => update(model, prior, observed, prior.mean)),
      ...sides,
      ...restarts.flatMap((start) => update(model, unconditional, observed, start)),
    ]);
    priors = beliefs.flatMap(predict);
    return beliefs[0]?.mean ?? unconditional.mean.map(() => NaN);
  });
}
