import type { Random } from "@eigenprice/numerics";

/** With the sample itself they make 2000. A p-value near 0.05 then has a standard error of 0.005. */
export const SIMULATIONS = 1999;
/** With more outcomes than this in the tail, large-sample p-values are right and simulation is only slow. */
export const MANY_HITS = 500;
/** Statistics this close differ only by the order in which they were summed. */
export const TIED = 1e-9;

/**
 * The share of simulated statistics above the observed one. Ties count half: breaking them at random would give the exact
 * size, but would let luck decide a case as plain as a year without a hit.
 */
export function simulatedP(observed: number, simulate: () => number): number {
  if (Number.isNaN(observed)) return NaN;
  let above = 1;
  for (let draw = 0; draw < SIMULATIONS; draw++) {
    const gap = simulate() - observed;
    above += Math.abs(gap) <= TIED ? 0.5 : Number(gap > 0);
  }
  return above / (SIMULATIONS + 1);
}

// Draws are looked up among this many evenly spaced quantiles, since a logarithm each would be most of a test's time.
const TABLED = 8192;

/** Draws from the distribution with this quantile function. */
export function sampler(random: Random, quantileAt: (probability: number) => number): () => number {
  const table = new Float64Array(TABLED).map((_, i) => quantileAt((i + 0.5) / TABLED));
  return () => table[(random.uniform() * TABLED) | 0];
}

/** Draws the number of periods up to and including the next event, but no more than `most`. */
export function waitSampler(random: Random, chance: number, most: number): () => number {
  const logMiss = Math.log1p(-chance);
  return sampler(random, (probability) => Math.min(most, 1 + Math.floor(Math.log1p(-probability) / logMiss)));
}

/** Draws the periods of a right model's hits, ascending, at a cost that follows their number. */
export function hitSampler(random: Random, periods: number, chance: number): () => number[] {
  const wait = waitSampler(random, chance, periods + 1);
  return () => {
    const hits: number[] = [];
    for (let t = (wait() | 0) - 1; t < periods; t += wait() | 0) hits.push(t);
    return hits;
  };
}
