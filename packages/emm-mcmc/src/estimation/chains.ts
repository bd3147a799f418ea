import type { Trace, Values } from "@eigenprice/core";
import {
  WANTED_ESS,
  convergenceOf,
  fitGuide,
  guidedProposals,
  guidedSampler,
  hasConverged,
  positionAt,
  screenedSampler,
  summariseDraws,
  type DrawSummary,
  type Guide,
  type NamedChains,
  type Position,
  type Space,
} from "@eigenprice/mcmc";
import { randomStream, thin } from "@eigenprice/numerics";
import { criterionTask, inputFor, type Job } from "./job.js";
import type { Optimum } from "./polish.js";

const DRAWS_PER_STEP = 50;
const WARM_UP_DRAWS = 500;
const FIRST_ROUND_DRAWS = 500;
const ROUND_GROWTH = 1.25;
const MOST_DRAWS = 20_000;
// By this many draws it is plain whether the rest could be enough.
const HOPEFUL_DRAWS = 7000;
const GUIDE_POINTS = 3200;
// Each draw makes this many moves on this share of the simulation, before the whole of it judges them. At a higher
// power, or on fewer of the data's lengths, the short simulation's noise has too many of them rejected.
const SCREEN = { moves: 6, share: 0.1, highestPower: 0.05, fewestLengths: 2 };

/** Consecutive draws: their points end to end, and the log likelihood of each. */
type Draws = { readonly points: Float64Array; readonly logLikelihoods: Float64Array };

export const chainTask = criterionTask<{ guide: Guide; start: Float64Array }, Position, Draws>(
  "emm-chain",
  "Runs one Markov chain",
  async ({ target, over }, { guide, start, shocks, sample: data, power = 1 }) => {
    const periods = Math.ceil(SCREEN.share * shocks.periods);
    const isLongEnough = periods * shocks.paths >= SCREEN.fewestLengths * data.observations;
    const screen = power <= SCREEN.highestPower && isLongEnough && (await over(periods));
    const sample = screen
      ? screenedSampler(target, screen.target.logLikelihood, guidedProposals(guide), SCREEN.moves)
      : guidedSampler(target, guide);
    return {
      init: () => positionAt(target, start),
      step(position, key) {
        const positions = sample(position, DRAWS_PER_STEP, randomStream(key));
        const points = Float64Array.from(positions.flatMap(({ point }) => [...point]));
        const logLikelihoods = Float64Array.from(positions, ({ logLikelihood }) => logLikelihood);
        return { state: positions[DRAWS_PER_STEP - 1], chunk: { points, logLikelihoods } };
      },
    };
  },
);

type Draw = Pick<Position, "point" | "logLikelihood">;
type DescribedDraw = Draw & { readonly quantities: Values };

export type Sampling = {
  readonly chains: Draw[][];
  /** The free parameters, the quantities derived from them, and the criterion. */
  readonly quantities: NamedChains[];
  readonly summaries: DrawSummary[];
};

/** What the search hands to the chains: points that span the posterior, and an admissible start for each chain. */
export type Pilot = { readonly population: readonly Float64Array[]; readonly starts: Float64Array[] };

export type Search = {
  readonly estimate: Optimum;
  /** A factor of the covariance of exp(−J/2). */
  readonly spread: number[][];
  pilot(power: number): Promise<Pilot>;
};

export const CRITERION = "criterion";

function traceOf(space: Space, chain: number, draws: readonly Draw[]): Trace {
  const all = draws.map(({ point }) => space.valuesAt(point));
  const values = Object.fromEntries(space.free.map(({ name }) => [name, all.map((draw) => draw[name])]));
  return { group: "Markov chains, with their warm-up", line: `Chain ${chain + 1}`, axis: "Draw", values };
}

async function runChains(
  job: Job,
  space: Space,
  name: string,
  { guide, power }: { guide: Guide; power: number },
  starts: Float64Array[],
  draws: number,
): Promise<Draw[][]> {
  const [task, input, size] = [chainTask(job.problem), inputFor(job, "chains"), starts[0].length];
  const steps = Math.ceil(draws / DRAWS_PER_STEP);
  const unpack = ({ points, logLikelihoods }: Draws): Draw[] =>
    Array.from(logLikelihoods, (logLikelihood, n) => ({
      point: points.slice(n * size, (n + 1) * size),
      logLikelihood,
    }));
  const trace = (chain: number) => (chunks: Draws[]) => traceOf(space, chain, chunks.flatMap(unpack));
  const runs = await Promise.all(
    starts.map((start, chain) =>
      job.run.task(`${name}/${chain}`, task, { ...input, power, guide, start }, steps, trace(chain)),
    ),
  );
  return runs.map(({ chunks }) => chunks.flatMap(unpack).slice(0, draws));
}

function describeDraws(space: Space, power: number, chain: readonly Draw[]): DescribedDraw[] {
  let last: DescribedDraw | undefined;
  return chain.map(({ point, logLikelihood }) => {
    if (last?.point.every((value, i) => value === point[i])) return last;
    const criterion = (2 * (space.logPriorRatio(point) - logLikelihood)) / power;
    last = { point, logLikelihood, quantities: { ...space.quantitiesAt(point), [CRITERION]: criterion } };
    return last;
  });
}

function summarise({ free }: Space, chains: DescribedDraw[][]): Sampling {
  const first = chains[0][0].quantities;
  // Fixed parameters, and quantities that follow from them alone, have nothing to summarise.
  const varies = (name: string): boolean =>
    free.some((parameter) => parameter.name === name) ||
    chains.some((chain) => chain.some(({ quantities }) => quantities[name] !== first[name]));
  const quantities = Object.keys(first)
    .filter(varies)
    .map((name) => ({
      name,
      chains: chains.map((chain) => Float64Array.from(chain, (draw) => draw.quantities[name])),
    }));
  return { chains, quantities, summaries: quantities.map(summariseDraws) };
}

/**
 * The result, if it is time to stop. A chain that stuck where early proposals were thin overweights that place, so the
 * first half of the draws counts as warm-up if the second alone is worth more.
 */
function verdict(space: Space, chains: DescribedDraw[][]): Sampling | undefined {
  const draws = chains[0].length;
  const essOf = ({ summaries }: Sampling): number => convergenceOf(summaries).minimumEss;
  const whole = summarise(space, chains);
  if (hasConverged(convergenceOf(whole.summaries))) return whole;
  const later = summarise(
    space,
    chains.map((chain) => chain.slice(draws >> 1)),
  );
  const best = essOf(later) > essOf(whole) ? later : whole;
  const isHopeless = draws >= HOPEFUL_DRAWS && !((essOf(best) * MOST_DRAWS) / draws >= WANTED_ESS / 4);
  return hasConverged(convergenceOf(best.summaries)) || isHopeless || draws >= MOST_DRAWS ? best : undefined;
}

/**
 * Samples in ever longer rounds, by default until the chains have converged. Each round's proposals are fitted to all
 * earlier draws, so a place where a chain stuck is proposed more often afterwards (Giordani and Kohn, 2010).
 */
export async function sampleChains(job: Job, space: Space, pilot: Pilot, power: number): Promise<Sampling> {
  const { run, settings } = job;
  const random = randomStream(run.key("guides"));
  // These stay in every guide, so that tails and modes that the chains have missed can still be reached.
  const population = thin(pilot.population, GUIDE_POINTS);
  const first = { guide: fitGuide(population, random), power };
  const warmUp = await runChains(job, space, "warm-up", first, pilot.starts, WARM_UP_DRAWS);

  let kept: DescribedDraw[][] = warmUp.map(() => []);
  for (let round = 0; ; round++) {
    const history = warmUp.map((chain, index) => [...chain, ...kept[index]].map(({ point }) => point));
    const guide = fitGuide([...thin(history.flat(), GUIDE_POINTS), ...thin(population, GUIDE_POINTS / 2)], random);
    const length = DRAWS_PER_STEP * Math.ceil((FIRST_ROUND_DRAWS * ROUND_GROWTH ** round) / DRAWS_PER_STEP);
    const room = (settings.draws ?? MOST_DRAWS) - kept[0].length;
    const starts = history.map((points) => points[points.length - 1]);
    const added = await runChains(job, space, `chains/${round}`, { guide, power }, starts, Math.min(length, room));
    kept = kept.map((chain, index) => [...chain, ...describeDraws(space, power, added[index])]);
    if (settings.draws && length >= room) return summarise(space, kept);
    const sampling = settings.draws ? undefined : verdict(space, kept);
    if (sampling) return sampling;
  }
}
