import type { Random } from "@eigenprice/numerics";
import { pooled } from "./convergence.js";
import { differentialEvolution } from "./differential-evolution.js";
import { metropolisStep, type Position, type Proposal, type Target } from "./metropolis.js";
import { fitMixture, independence, type Mixture } from "./mixture.js";

// Enough to follow a curved ridge or a few modes. Each component adds to the cost of every proposal.
const MIXTURE_COMPONENTS = 8;

/** A population of points that spans the target, and a mixture fitted to it. Plain data, fixed while chains use it. */
export type ProposalFit = {
  /** The points end to end, since thousands of small arrays are slow to hash and to send to a thread. */
  readonly population: Float64Array;
  readonly mixture: Mixture;
};

export function fitProposals(population: readonly Float64Array[], random: Random): ProposalFit {
  return { population: pooled(population), mixture: fitMixture(population, MIXTURE_COMPONENTS, random) };
}

/** Independence proposals from the mixture, and differential-evolution steps from the population. */
export function proposalsOf({ mixture, population }: ProposalFit): Proposal[] {
  const size = mixture[0].centre.length;
  const points = Array.from({ length: population.length / size }, (_, n) =>
    population.subarray(n * size, (n + 1) * size),
  );
  return [independence(mixture), differentialEvolution(points)];
}

/** Alternates those two proposals. */
export function populationSampler(
  target: Target,
  proposalFit: ProposalFit,
  exponent = 1,
): (start: Position, steps: number, random: Random) => Position[] {
  const proposals = proposalsOf(proposalFit);
  return (start, steps, random) => {
    let position = start;
    return Array.from({ length: steps }, (_, step) => {
      position = metropolisStep(target, position, proposals[step % 2], random, exponent);
      return position;
    });
  };
}
