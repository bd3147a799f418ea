import { InputError, nativeKernels, periodsIn, type Backend, type Paths } from "@eigenprice/core";
import type { Density } from "../density/conditional.js";
import { ADDON_LIMITS, type ScoringAddon } from "./addon.js";
import { plainMeanScore, type MeanScore } from "./plain.js";
import { kernelCovers } from "./kernel-table.js";
import { nativeCovers, nativeMeanScore } from "./native.js";
import { oneSeriesMeanScore } from "./one-series.js";
import { severalSeriesMeanScore } from "./several-series.js";

function checkPaths(simulated: Paths, expected: number): void {
  const { values, paths, series, burnIn } = simulated;
  if (series !== expected) {
    throw new InputError(
      "wrong-series-count",
      `This SNP density describes ${expected} series, but the simulation has ${series}.`,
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

/** The twin of `plainMeanScore` for an even number of paths and a layout that the kernels cover. */
function simdMeanScore(density: Density, backend: Backend): Promise<MeanScore> {
  return (density.layout.series === 1 ? oneSeriesMeanScore : severalSeriesMeanScore)(density, backend);
}

/** The mean of the chosen scores. A path warms up for its burn-in, or for the rows that the fit dropped if more. */
export async function openMeanScore(density: Density, chosen: readonly number[], backend: Backend): Promise<MeanScore> {
  const plain = plainMeanScore(density);
  const addon = nativeKernels<ScoringAddon>(backend);
  const native = addon && nativeCovers(density) ? nativeMeanScore(addon, density) : undefined;
  const simd = backend !== "plain" && kernelCovers(density.layout) ? await simdMeanScore(density, backend) : undefined;
  return (given) => {
    const simulated = { ...given, burnIn: Math.max(given.burnIn, density.settings.drop) };
    checkPaths(simulated, density.layout.series);
    const { paths } = simulated;
    const meanScore = (paths % ADDON_LIMITS.pathsAtOnce === 0 && native) || (paths % 2 === 0 && simd) || plain;
    const scores = meanScore(simulated);
    const result = new Float64Array(chosen.length);
    for (let i = 0; i < result.length; i++) result[i] = scores[chosen[i]];
    return result;
  };
}
