import type { Dynamics, GaussianForm, Numbers, Paths, State } from "@eigenprice/core";
import { cholesky, dot, type Rows } from "../linear-algebra.js";
import { gaussianStep, type GaussianStep } from "./gaussian-step.js";

/** A lower factor of a covariance; NaN if it has none, so that a simulation fails rather than throws. */
export function noiseFactor(covariance: Rows): Rows {
  if (covariance.length === 1) return [[Math.sqrt(covariance[0][0])]];
  return cholesky(covariance) ?? covariance.map((row) => row.map(() => NaN));
}

/** Moves a state one step, given a standard normal shock for each factor. */
export function gaussianStepper({ shift, slope, covariance }: GaussianStep): (state: State, shocks: Numbers) => State {
  const factor = noiseFactor(covariance);
  return (state, shocks) => {
    const next = shift.slice();
    for (let i = 0; i < next.length; i++) {
      for (let j = 0; j < next.length; j++) next[i] += slope[i][j] * state[j] + factor[i][j] * shocks[j];
    }
    return next;
  };
}

function writePath(
  form: GaussianForm,
  { values: shocks, paths, series }: Paths,
  years: number,
  states: Float64Array,
): void {
  const row = paths * series;
  for (const [span, from, to] of [
    [Infinity, 0, row],
    [years, row, shocks.length],
  ]) {
    const { shift, slope, covariance } = gaussianStep(form, span);
    const factor = noiseFactor(covariance);
    if (series === 1 && from > 0) {
      // The common case, several times faster as one flat loop.
      const constant = shift[0];
      const keep = slope[0][0];
      const spread = factor[0][0];
      for (let n = from; n < to; n++) states[n] = constant + spread * shocks[n] + keep * states[n - row];
      continue;
    }
    for (let start = from; start < to; start += row) {
      for (let i = 0; i < series; i++) {
        for (let p = 0; p < paths; p++) {
          let next = shift[i];
          for (let j = 0, n = start + p; j < series; j++, n += paths)
            next += factor[i][j] * shocks[n] + (from > 0 ? slope[i][j] * states[n - row] : 0);
          states[start + i * paths + p] = next;
        }
      }
    }
  }
}

/** Ornstein-Uhlenbeck dynamics, with exact steps. */
export function gaussianDynamics(form: GaussianForm): Dynamics {
  const { speeds, diffusion, mean } = form;
  const stepper = (years: number): ReturnType<Dynamics["stepper"]> => gaussianStepper(gaussianStep(form, years));
  return {
    gaussian: form,
    support: mean.map(() => [-Infinity, Infinity]),
    drift: (state) => speeds.map((row) => dot(row, mean) - dot(row, state)),
    diffusion: () => diffusion,
    stepper,
    stationary() {
      const step = stepper(Infinity);
      return (scores) => step(mean, scores);
    },
    transition(years) {
      const step = stepper(years);
      return (state) => (scores) => step(state, scores);
    },
    path: (shocks, years, states) => writePath(form, shocks, years, states),
  };
}
