import { normalQuantile } from "@eigenprice/numerics";

/** The score of each whole and half rank, among as many draws as were last ranked. A fit's quantities all share it. */
let table = new Float64Array(0);

function scoresOfRanks(count: number): Float64Array {
  if (table.length !== 2 * count + 1)
    table = new Float64Array(2 * count + 1).map((_, twice) => normalQuantile((twice / 2 - 3 / 8) / (count + 1 / 4)));
  return table;
}

/** Where a value first stands in `sorted`. */
function firstPlace(sorted: Float64Array, value: number): number {
  let before = -1;
  for (let width = sorted.length; width > 1;) {
    const half = width >> 1;
    // Arithmetic, since a branch here would be mispredicted half the time.
    before += half * +(sorted[before + half] < value);
    width -= half;
  }
  return before + 1;
}

/** The normal quantile of each finite draw's rank among them all. Tied draws share their average rank. */
export function normalScores(draws: Float64Array): Float64Array {
  const sorted = draws.toSorted();
  const byRank = scoresOfRanks(draws.length);
  const byPlace = new Float64Array(draws.length);
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    while (end < sorted.length && sorted[end] === sorted[first]) end++;
    byPlace[first] = byRank[first + 1 + end];
  }
  const scores = new Float64Array(draws.length);
  for (let n = 0; n < draws.length; n++) scores[n] = byPlace[firstPlace(sorted, draws[n])];
  return scores;
}
