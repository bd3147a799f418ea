import type { Dynamics } from "@eigenprice/core";
import { quantileLaw } from "@eigenprice/numerics";
import { betaAtScore, type Shapes } from "./beta.js";
import { relativeDecay } from "./polynomials.js";
import { transitionQuantile } from "./transition.js";

/**
 * The sine of a normal angle, with the exact conditional mean and variance. It cannot leave the interval and is smooth
 * in the parameters. `time` is speed times years.
 */
function sineStep(shapes: Shapes, time: number): (x: number, shock: number) => number {
  const total = shapes.lower + shapes.upper;
  const centre = (shapes.lower - shapes.upper) / total;
  const persistence = Math.exp(-time);
  const decay = relativeDecay(shapes, 2) * time;
  // The conditional variance is a quadratic in the distance from the centre.
  const constant = (-(1 - centre * centre) / (total + 1)) * Math.expm1(-decay);
  const linear = ((4 * centre) / (total + 2)) * persistence * Math.expm1(time - decay);
  const quadratic = persistence * persistence * Math.expm1(2 * time - decay);
  return (x, shock) => {
    const distance = x - centre;
    const mean = centre + persistence * distance;
    const variance = constant + distance * (linear + distance * quadratic);
    const room = 1 - mean * mean;
    const loss = (2 * variance) / (room + Math.sqrt(Math.max(0, room * room - 2 * variance)));
    return Math.sin(Math.asin(mean / Math.sqrt(1 - loss)) + Math.sqrt(-Math.log1p(-loss)) * shock);
  };
}

/** dx = speed (centre − x) dt + √(2 speed (1 − x²) / (lower + upper)) dW, whose stationary law is beta on (−1, 1). */
export function jacobiDynamics(speed: number, shapes: Shapes): Dynamics {
  const total = shapes.lower + shapes.upper;
  return {
    support: [[-1, 1]],
    drift: ([x]) => [speed * ((shapes.lower - shapes.upper) / total - x)],
    diffusion: ([x]) => [[Math.sqrt((2 * speed * (1 - x * x)) / total)]],
    stationary: () => quantileLaw((score) => betaAtScore(score, shapes)),
    transition(years) {
      const step = sineStep(shapes, speed * years);
      return ([x]) => quantileLaw(transitionQuantile(shapes, speed * years, x, (score) => step(x, score)));
    },
    stepper(years) {
      const step = sineStep(shapes, speed * years);
      return (state, shocks) => [step(state[0], shocks[0])];
    },
    path({ values: shocks, paths }, years, states) {
      const step = sineStep(shapes, speed * years);
      for (let n = 0; n < paths; n++) states[n] = betaAtScore(shocks[n], shapes);
      for (let n = paths; n < shocks.length; n++) states[n] = step(states[n - paths], shocks[n]);
    },
  };
}
