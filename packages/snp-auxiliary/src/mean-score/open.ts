import { InputError, periodsIn, type Backend, type Paths } from "@eigenprice/core";
import type { Density } from "../density/conditional.js";
import { plainMeanScore, type MeanScore } from "./plain.js";
import { kernelCovers, simdMeanScore } from "./simd.js";

function checkPaths(simulated: Paths): void {
  const { values, paths, series, burnIn } = simulated;
  if (series !== 1) {
    throw new InputError(
      "one-series-only",
      `This SNP density describes one series, but the simulation has ${series}.`,
      "Simulate the series that the density was fitted to.",
    );
  }
  const periods = periodsIn(simulated);
  if (![paths, periods, burnIn].every(Number.isInteger) || periods <= burnIn) {
    throw new InputError(
      "invalid-paths",
      `${values.length} values do not make ${paths} equal paths that outlast a burn-in of ${burnIn} periods.`,
      "Simulate every path for the same number of periods, and for more than the burn-in.",
    );
  }
}

/** The mean of the chosen scores. A path warms up for its burn-in, or for the rows that the fit dropped if more. */
export async function openMeanScore(density: Density, chosen: readonly number[], backend: Backend): Promise<MeanScore> {
  const plain = plainMeanScore(density);
  const simd = backend === "wasm" && kernelCovers(density.layout.orders) ? await simdMeanScore(density) : undefined;
  return (given) => {
    const simulated = { ...given, burnIn: Math.max(given.burnIn, density.settings.drop) };
    checkPaths(simulated);
    const scores = simd && simulated.paths % 2 === 0 ? simd(simulated) : plain(simulated);
    const result = new Float64Array(chosen.length);
    for (let i = 0; i < result.length; i++) result[i] = scores[chosen[i]];
    return result;
  };
}
