import { periodsIn, type Backend, type Paths } from "@eigenprice/core";
import type { Pricer, PricerShape } from "./pricer.js";
import { openPricer } from "./simd-pricer.js";

/** Some consecutive series of the shocks, laid out on their own. */
export function selectSeries(shocks: Paths, first: number, series: number): Paths {
  if (series === shocks.series) return shocks;
  const width = series * shocks.paths;
  const values = new Float64Array(periodsIn(shocks) * width);
  for (let to = 0, from = first * shocks.paths; to < values.length; to += width, from += shocks.series * shocks.paths) {
    for (let n = 0; n < width; n++) values[to + n] = shocks.values[from + n];
  }
  return { ...shocks, values, series };
}

/** Adds independent normal errors to each yield, in place. */
export function addErrors({ values, paths, series }: Paths, draws: Float64Array, sds: readonly number[]): void {
  for (let start = 0, j = 0; start < values.length; start += paths, j = (j + 1) % series) {
    const sd = sds[j];
    for (let n = start; n < start + paths; n++) values[n] += sd * draws[n];
  }
}

/** A pricer that also takes each yield's error. Any series of the shocks after the factors' are those errors' draws. */
export async function openNoisyPricer(
  shocks: Paths,
  factors: number,
  shape: PricerShape,
  backend: Backend,
): Promise<(...given: [...Parameters<Pricer>, errors: readonly number[]]) => ReturnType<Pricer>> {
  const price = await openPricer(selectSeries(shocks, 0, factors), shape, backend);
  const draws = shocks.series > factors && selectSeries(shocks, factors, shape.series).values;
  return (dynamics, formulas, errors) => {
    const simulated = price(dynamics, formulas);
    if (draws && "values" in simulated) addErrors(simulated, draws, errors);
    return simulated;
  };
}
