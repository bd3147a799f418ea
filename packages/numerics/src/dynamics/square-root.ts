import type { Dynamics, Law } from "@eigenprice/core";
import { gammaAtScore } from "../distributions.js";
import { noncentralGammaAtScore } from "../noncentral-gamma.js";

/** Below this gamma shape no squared normal can match the transition's variance near zero. */
export const SMALLEST_SQUARE_ROOT_SHAPE = 0.5;

/** Andersen's quadratic step: a squared normal with the exact conditional mean and variance. */
function quadraticStep(level: number, shock: number, persistence: number, shape: number, scale: number): number {
  const pull = scale * (1 - persistence);
  const kept = persistence * level;
  const mean = kept + shape * pull;
  const centreSquared = Math.sqrt(Math.max(0, mean * mean - pull * (kept + 0.5 * shape * pull)));
  const root = Math.sqrt(centreSquared) + Math.sqrt(mean - centreSquared) * shock;
  return root * root;
}

/** A one-factor law from slow quantiles. A product rule asks for the same few scores many times. */
export function quantileLaw(quantile: (score: number) => number): Law {
  const known = new Map<number, number>();
  return ([score]) => {
    if (!known.has(score)) known.set(score, quantile(score));
    return [known.get(score) as number];
  };
}

/** dx = speed (shape · scale − x) dt + √(2 speed · scale · x) dW, whose stationary law is gamma. */
export function squareRootDynamics({ speed, shape, scale }: { speed: number; shape: number; scale: number }): Dynamics {
  return {
    support: [[0, Infinity]],
    drift: ([x]) => [speed * (shape * scale - x)],
    diffusion: ([x]) => [[Math.sqrt(2 * speed * scale * x)]],
    stationary: () => quantileLaw((score) => scale * gammaAtScore(score, shape)),
    transition(years) {
      const spread = -scale * Math.expm1(-speed * years);
      return ([x]) =>
        quantileLaw((score) => spread * noncentralGammaAtScore(score, shape, (x * Math.exp(-speed * years)) / spread));
    },
    stepper(years) {
      const persistence = Math.exp(-speed * years);
      return (state, shocks) => [quadraticStep(state[0], shocks[0], persistence, shape, scale)];
    },
    path({ values: shocks, paths }, years, states) {
      const persistence = Math.exp(-speed * years);
      for (let n = 0; n < paths; n++) states[n] = scale * gammaAtScore(shocks[n], shape);
      for (let n = paths; n < shocks.length; n++)
        states[n] = quadraticStep(states[n - paths], shocks[n], persistence, shape, scale);
    },
  };
}
