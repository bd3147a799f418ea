import type { Proposal } from "./metropolis.js";

/**
 * Ter Braak's (2006) move: add a multiple of the difference of two members of a fixed population. The differences
 * take the target's shape without any tuning.
 */
export function differentialEvolution(population: readonly Float64Array[]): Proposal {
  const usual = 2.38 / Math.sqrt(2 * population[0].length);
  return (current, random) => {
    const [a, b] = [0, 1].map(() => population[random.integer(population.length)]);
    // A whole difference jumps between modes; the short steps follow thin, curved ridges.
    const length = random.uniform() < 0.1 ? 1 : usual * 10 ** -random.uniform();
    const point = current.map((value, i) => value + length * (1 + 0.01 * random.normal()) * (a[i] - b[i]));
    return { point, logRatio: 0 };
  };
}
