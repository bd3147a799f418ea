import {
  convergenceOf,
  fitGuide,
  guidedSampler,
  hasConverged,
  positionAt,
  summariseDraws,
  WANTED_ESS,
  type DrawSummary,
  type Guide,
  type NamedChains,
  type Position,
} from "@eigenprice/mcmc";
import { randomStream, thin } from "@eigenprice/numerics";
import type { Space } from "../criterion/space.js";
import { criterionTask, inputFor, type Job } from "./job.js";

const DRAWS_PER_STEP = 50;
const WARM_UP_DRAWS = 500;
const FIRST_ROUND_DRAWS = 500;
const ROUND_GROWTH = 1.25;
const MOST_DRAWS = 20_000;
// By this many draws it is plain whether the rest could be enough.
const HOPEFUL_DRAWS = 4000;
const GUIDE_POINTS = 3000;

/** Consecutive draws: their points end to end, and the log likelihood of each. */
type Draws = { readonly points: Float64Array; readonly logLikelihoods: Float64Array };

export const chainTask = criterionTask<{ guide: Guide; start: Float64Array }, Position, Draws>(
  "emm-chain",
  "Runs one Markov chain",
  ({ target }, { guide, start }) => {
    const sample = guidedSampler(target, guide);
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

export type Sampling = {
  readonly chains: Draw[][];
  /** The free parameters, the quantities derived from them, and the criterion. */
  readonly quantities: NamedChains[];
  readonly summaries: DrawSummary[];
};

export const CRITERION = "criterion";

async function runChains(
  job: Job,
  name: string,
  guide: Guide,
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
  const runs = await Promise.all(
    starts.map((start, chain) => job.run.task(`${name}/${chain}`, task, { ...input, guide, start }, steps)),
  );
  return runs.map(({ chunks }) => chunks.flatMap(unpack).slice(0, draws));
}

/** Makes the function that summarises chains as they grow, working out each draw's quantities once. */
function createSummariser({ problem }: Job, space: Space): (chains: Draw[][]) => Sampling {
  const rows: Record<string, number>[][] = [];
  return (chains) => {
    chains.forEach((chain, index) => {
      const known = (rows[index] ??= []);
      for (let n = known.length; n < chain.length; n++) {
        const { point, logLikelihood } = chain[n];
        const stayed = n > 0 && point.every((value, i) => value === chain[n - 1].point[i]);
        const criterion = (): number => (2 * (space.logPriorRatio(point) - logLikelihood)) / problem.criterionPower;
        known.push(stayed ? known[n - 1] : { ...space.quantitiesAt(point), [CRITERION]: criterion() });
      }
    });
    // Fixed parameters, and quantities that follow from them alone, have nothing to summarise.
    const isFree = (name: string): boolean => space.free.some((parameter) => parameter.name === name);
    const names = Object.keys(rows[0][0]).filter(
      (name) => isFree(name) || rows.some((known) => known.some((row) => row[name] !== rows[0][0][name])),
    );
    const quantities = names.map((name) => ({
      name,
      chains: rows.map((known) => Float64Array.from(known, (row) => row[name])),
    }));
    return { chains, quantities, summaries: quantities.map(summariseDraws) };
  };
}

function isFinished({ chains, summaries }: Sampling): boolean {
  const convergence = convergenceOf(summaries);
  const draws = chains[0].length;
  const isHopeless = draws >= HOPEFUL_DRAWS && !((convergence.minimumEss * MOST_DRAWS) / draws >= WANTED_ESS / 2);
  return hasConverged(convergence) || isHopeless || draws >= MOST_DRAWS;
}

/**
 * Samples in ever longer rounds, by default until the chains have converged. Each round's proposals are fitted to all
 * earlier draws, so a place where a chain stuck is proposed more often afterwards (Giordani and Kohn, 2010).
 */
export async function sampleChains(job: Job, space: Space, particles: readonly Position[]): Promise<Sampling> {
  const { run, settings } = job;
  const random = randomStream(run.key("guides"));
  const population = particles.map(({ point }) => point);
  const scattered = Array.from({ length: settings.chains }, () => population[random.integer(population.length)]);
  const warmUp = await runChains(job, "warm-up", fitGuide(population, random), scattered, WARM_UP_DRAWS);

  const summarise = createSummariser(job, space);
  let kept: Draw[][] = warmUp.map(() => []);
  for (let round = 0; ; round++) {
    const history = warmUp.map((chain, index) => [...chain, ...kept[index]].map(({ point }) => point));
    // The particles stay in the guide, so that a mode that the chains have missed can still be reached.
    const guide = fitGuide([...thin(history.flat(), GUIDE_POINTS), ...thin(population, GUIDE_POINTS / 3)], random);
    const length = DRAWS_PER_STEP * Math.ceil((FIRST_ROUND_DRAWS * ROUND_GROWTH ** round) / DRAWS_PER_STEP);
    const room = (settings.draws ?? MOST_DRAWS) - kept[0].length;
    const starts = history.map((points) => points[points.length - 1]);
    const added = await runChains(job, `chains/${round}`, guide, starts, Math.min(length, room));
    kept = kept.map((chain, index) => [...chain, ...added[index]]);
    if (settings.draws && length < room) continue;
    const sampling = summarise(kept);
    if (settings.draws || isFinished(sampling)) return sampling;
  }
}
