import type { Run, Trace } from "@eigenprice/core";
import type { Chains } from "@eigenprice/mcmc";
import { mean } from "@eigenprice/numerics";
import { chainTask, DRAWS_IN_STEP } from "./chain.js";
import { LESSONS, pilotTask, pointsIn, type Landing, type Pilot } from "./pilot.js";
import { layoutOf, type Problem } from "./problem.js";
import { regionsOf, type Region } from "./starts.js";
import { thresholdEntropy } from "./threshold-kernel.js";
import { jumpWeights, retune, type Tuning } from "./tuning.js";

// After so many steps, a pilot that is this far below the best in log-likelihood is dropped.
const RACE = [
  { steps: 1, gap: 80 },
  { steps: 3, gap: 30 },
  { steps: 6, gap: 18 },
  { steps: LESSONS.first, gap: 14 },
  { steps: LESSONS.rough, gap: 12 },
];
// Regions within this of the likeliest in log probability are tuned further, up to a number.
const FINE_GAP = 4;
const MOST_FINE = 5;

type Runner = { readonly region: Region; readonly pilot: Pilot };

/** A guess at the log probability of a pilot's region. It only steers the jumps: the chains find the true one. */
function logMassOf({ pilot: { heights, landing } }: Runner): number {
  const { mode, thresholds } = landing as Landing;
  return mean(heights.slice(heights.length >> 1)) + mode.logVolume + (thresholds ? thresholdEntropy(thresholds) : 0);
}

/** The pilots of the regions that could matter, the likeliest first. */
async function race(run: Run, name: string, problem: Problem, warm: readonly number[] | null): Promise<Runner[]> {
  const advance = async (region: Region, steps: number): Promise<Runner> => {
    const path = `warm-up/${name}/${region.delay}/${region.from}`;
    return { region, pilot: (await run.task(path, pilotTask(), { problem, region, warm }, steps)).state };
  };
  let regions = regionsOf(problem);
  if (regions.length === 1) return [await advance(regions[0], LESSONS.fine)];
  let runners: Runner[] = [];
  for (const { steps, gap } of RACE) {
    runners = await Promise.all(regions.map((region) => advance(region, steps)));
    const best = Math.max(...runners.map(({ pilot }) => pilot.heights[steps]));
    runners = runners.filter(({ pilot: { heights } }) => {
      // A pilot that is still climbing is credited with as much again.
      const climb = Math.max(0, heights[steps] - heights[steps >> 1]);
      return heights[steps] + climb >= best - gap;
    });
    regions = runners.map(({ region }) => region);
  }
  const byMass = (a: Runner, b: Runner): number => logMassOf(b) - logMassOf(a);
  runners.sort(byMass);
  // Jumps between delays are the hardest, so each delay's best region comes first.
  const leaders = runners.filter(
    (runner) => runner === runners.find(({ region }) => region.delay === runner.region.delay),
  );
  const isLikely = (runner: Runner): boolean =>
    logMassOf(runner) > logMassOf(runners[0]) - FINE_GAP * (leaders.includes(runner) ? 2 : 1);
  const fine = [...new Set([...leaders, ...runners])].filter(isLikely).slice(0, MOST_FINE);
  return (
    await Promise.all(runners.map((runner) => (fine.includes(runner) ? advance(runner.region, LESSONS.fine) : runner)))
  ).sort(byMass);
}

/**
 * Gives `draws` draws of each coordinate. A later call tunes the moves to the draws so far and continues the chains,
 * counting those draws unless told to `discard` them.
 */
export type Sampler = (draws: number, discard?: boolean) => Promise<Chains[]>;

interface SamplerOptions {
  readonly chains: number;
  readonly warm?: readonly number[] | null;
  readonly trace?: (points: Float64Array[], chain: number) => Trace;
}

/** Warms up in every region that could matter, and starts the chains in different ones. */
export async function openSampler(
  run: Run,
  name: string,
  problem: Problem,
  { chains, warm = null, trace }: SamplerOptions,
): Promise<Sampler> {
  const runners = await race(run, name, problem, warm);
  const weights = jumpWeights(runners.map((runner) => Math.exp(logMassOf(runner) - logMassOf(runners[0]))));
  const { size } = layoutOf(problem);
  let tunings = runners.map(({ region, pilot }, i): Tuning => ({
    region,
    kernels: pilot.kernels,
    ...(pilot.landing as Landing),
    weight: weights[i],
  }));
  let positions = Array.from({ length: chains }, (_, chain) => runners[chain % runners.length].pilot.position);
  let kept = positions.map((): Float64Array[] => []);
  let round = 0;

  return async (draws, discard = false) => {
    const path = `${name}/round-${++round}`;
    if (round > 1) tunings = await retune(run, path, problem, tunings, kept.flat());
    if (discard) kept = kept.map(() => []);
    // The first step lets chains that share a start, or start in an unlikely region, move away.
    const skipped = round === 1 ? 1 : 0;
    const steps = skipped + Math.ceil((draws - kept[0].length) / DRAWS_IN_STEP);
    const results = await Promise.all(
      positions.map((start, chain) =>
        run.task(
          `chains/${path}/${chain}`,
          chainTask(),
          { problem, tunings, start },
          steps,
          trace && ((chunks) => trace(pointsIn(chunks, size), chain)),
        ),
      ),
    );
    positions = results.map(({ state }) => state);
    kept = kept.map((chain, index) => chain.concat(pointsIn(results[index].chunks.slice(skipped), size)));
    return Array.from({ length: size }, (_, i) =>
      kept.map((chain) => new Float64Array(draws).map((_, n) => chain[n][i])),
    );
  };
}
