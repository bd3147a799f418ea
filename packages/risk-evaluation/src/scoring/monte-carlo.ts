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

/** The periods of a right model's hits, ascending. It draws the gaps between them, so its cost follows their number. */
export function drawHits(random: Random, periods: number, chance: number): number[] {
  const logMiss = Math.log1p(-chance);
  const hits: number[] = [];
  for (let t = -1; (t += 1 + Math.floor(Math.log(random.uniform()) / logMiss)) < periods; ) hits.push(t);
  return hits;
}
