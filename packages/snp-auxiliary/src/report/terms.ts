import type { Term } from "@eigenprice/core";
import { dot, invertPositiveDefinite, multiply, multiplyVector, normalQuantile } from "@eigenprice/numerics";
import type { Density } from "../density/conditional.js";
import { outerProduct, scoreContributions } from "../density/contributions.js";
import { Likelihood } from "../density/likelihood.js";
import { Recursion } from "../density/recursion.js";

const RELATIVE_STEP = 1e-5;

/** The sandwich covariance of the `free` parameters, or undefined unless the objective curves up in all of them. */
export function sandwich(density: Density, values: Float64Array, free: readonly number[]): number[][] | undefined {
  const { layout, settings, theta } = density;
  const recursion = Recursion.over(layout, settings, values);
  const contributions = scoreContributions(recursion, theta);
  const information = outerProduct(free.map((i) => contributions[i]));
  const likelihood = new Likelihood(recursion);
  const hessian = free.map((index, i) => {
    const step = RELATIVE_STEP / Math.max(1, Math.sqrt(information[i][i]));
    const [above, below] = [theta.slice(), theta.slice()];
    likelihood.objective(theta.with(index, theta[index] + step), above);
    likelihood.objective(theta.with(index, theta[index] - step), below);
    return free.map((j) => (above[j] - below[j]) / (2 * step));
  });
  const inverse = invertPositiveDefinite(hessian);
  if (!inverse) return undefined;
  const observations = values.length - settings.drop;
  return multiply(multiply(inverse, information), inverse).map((row) => row.map((value) => value / observations));
}

/** One parameter as it is reported, with its derivative in θ. */
function inDataUnits({ layout, scaling, theta }: Density, index: number): { estimate: number; slopes: Float64Array } {
  const slopes = new Float64Array(layout.size);
  if (index === 0) {
    slopes[0] = scaling.scale;
    for (const term of layout.mean) slopes[term.index] = -scaling.centre;
    return { estimate: scaling.centre + dot(slopes, theta), slopes };
  }
  if (!layout.varianceRoots.includes(index)) return { estimate: theta[index], slopes: slopes.with(index, 1) };
  const unit = index === layout.varianceConstant ? scaling.scale ** 2 : 1;
  return { estimate: unit * theta[index] ** 2, slopes: slopes.with(index, 2 * unit * theta[index]) };
}

/** The parameters in the data's units, the variance's as squares: the usual GARCH coefficients. */
export function termsOf(density: Density, free: readonly number[], covariance?: number[][]): Term[] {
  const { layout, theta } = density;
  const reach = normalQuantile(0.975);
  return layout.names.map((parameter, index) => {
    const group = index < layout.varianceConstant ? "mean" : index < layout.firstHermite ? "variance" : "shape";
    const name = parameter.replace("leverage", theta[index] > 0 ? "leverage.rises" : "leverage.falls");
    const { estimate, slopes } = inDataUnits(density, index);
    if (!covariance || !free.includes(index)) return { name, group, estimate, lower: NaN, upper: NaN };
    const freeSlopes = free.map((i) => slopes[i]);
    const standardError = Math.sqrt(dot(freeSlopes, multiplyVector(covariance, freeSlopes)));
    const lower = Math.max(estimate - reach * standardError, group === "variance" ? 0 : -Infinity);
    return { name, group, estimate, lower, upper: estimate + reach * standardError, standardError };
  });
}
