import { InputError, type Numbers } from "@eigenprice/core";
import type { Random } from "@eigenprice/numerics";
import type { Settings } from "../options.js";
import { Innovation } from "./innovation.js";
import type { Layout } from "./layout.js";
import { Recursion } from "./recursion.js";
import { standardise, type Scaling } from "./scaling.js";
import { Shape } from "./shape.js";

/** Everything that defines one fitted density. */
export type Density = {
  readonly layout: Layout;
  readonly settings: Settings;
  readonly scaling: Scaling;
  readonly theta: Float64Array;
};

// In standard deviations of the data.
const RUNAWAY = 1e6;

/** Gives the law of row t's innovation. */
function innovations({ layout, settings, theta }: Density, lagged: Float64Array): (t: number) => Innovation {
  const shape = new Shape(layout, settings.normalWeight);
  const at = (t: number): Innovation => {
    shape.condition(theta, lagged, t);
    return new Innovation(shape.coefficients, settings.normalWeight);
  };
  if (layout.varying.length > 0) return at;
  const fixed = at(0);
  return () => fixed;
}

/** The innovation's law when every lag is at the data's mean. */
export function centralInnovation(density: Density): Innovation {
  const lags = density.layout.orders.polynomialLags;
  return innovations(density, new Float64Array(lags))(lags);
}

/** The mean and variance of each row given those before it, in the data's units; NaN in the dropped rows. */
export function oneStepMoments(density: Density, values: Float64Array): { mean: Float64Array; variance: Float64Array } {
  const { layout, settings, scaling, theta } = density;
  const recursion = Recursion.over(layout, settings, standardise(values, scaling));
  recursion.run(theta);
  const innovationAt = innovations(density, recursion.lagged);
  const mean = new Float64Array(values.length).fill(NaN);
  const variance = mean.slice();
  for (let t = settings.drop; t < values.length; t++) {
    const innovation = innovationAt(t);
    const shift = innovation.moment(1);
    const spread = scaling.scale * Math.sqrt(recursion.variance[t]);
    mean[t] = scaling.centre + scaling.scale * recursion.location(t) + spread * shift;
    variance[t] = spread ** 2 * (innovation.moment(2) - shift ** 2);
  }
  return { mean, variance };
}

/** A recursion that has seen a standardised history, with room for further rows. */
function continuing({ layout, settings, theta }: Density, history: Float64Array, further: number): Recursion {
  const recursion = new Recursion(layout, settings, history.length + further);
  history.forEach((value, t) => recursion.observe(t, value));
  recursion.run(theta, recursion.first, history.length + 1);
  return recursion;
}

/** The density of the value that follows `history`, at the given points. All are in the data's units. */
export function nextDensity(density: Density, history: Float64Array, at: Numbers): Float64Array {
  const { centre, scale } = density.scaling;
  const t = history.length;
  const recursion = continuing(density, standardise(history, density.scaling), 1);
  const innovation = innovations(density, recursion.lagged)(t);
  const [location, spread] = [centre + scale * recursion.location(t), scale * Math.sqrt(recursion.variance[t])];
  return Float64Array.from(at, (value) => innovation.density((value - location) / spread) / spread);
}

/** Draws the rows that follow a standardised history, and returns them in the data's units. */
export function drawPath(density: Density, history: Float64Array, length: number, random: Random): Float64Array {
  const { scaling, theta } = density;
  const recursion = continuing(density, history, length);
  const innovationAt = innovations(density, recursion.lagged);
  for (let t = history.length; t < recursion.rows; t++) {
    recursion.run(theta, t, t + 1);
    const residual = Math.sqrt(recursion.variance[t]) * innovationAt(t).quantile(random.uniform());
    recursion.observe(t, recursion.location(t) + residual);
    recursion.residual[t] = residual;
    if (Math.abs(recursion.values[t]) < RUNAWAY) continue;
    throw new InputError(
      "explosive-simulation",
      `The simulation passed a million standard deviations after ${t + 1 - history.length} periods: the fitted density is explosive.`,
      "Simulate fewer periods, or fit other orders.",
    );
  }
  return recursion.values.slice(history.length).map((value) => scaling.centre + scaling.scale * value);
}

/** How much of a rise in the variance is expected to remain, summed over lags and leaving out the level terms. */
export function variancePersistence(density: Density): number {
  const { layout, theta } = density;
  const innovation = centralInnovation(density);
  const [whole, falls] = [innovation.moment(2), innovation.moment(2, 0)];
  let total = 0;
  for (const { index } of layout.garch) total += theta[index] ** 2;
  for (const { index, kind } of layout.shocks) {
    if (kind === "arch") total += theta[index] ** 2 * whole;
    if (kind === "leverage") total += theta[index] ** 2 * (theta[index] < 0 ? falls : whole - falls);
  }
  return total;
}
