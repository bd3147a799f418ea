// Whether a model passes at each level. All its tests at all its levels are one family, held together to 5%.
import { holm } from "../scoring/holm.js";
import type { LevelScore } from "../scoring/level-statistics.js";
import { SIMULATIONS } from "../scoring/monte-carlo.js";
import { FEWEST_EXPECTED } from "../scoring/standings.js";

type Statistics = LevelScore["statistics"];

export const SIZE = 0.05;

/** The tests that a report shows, by their statistics. */
export const TESTS = {
  kupiecExactP: "Kupiec",
  independenceExactP: "independence",
  christoffersenExactP: "Christoffersen",
  dynamicQuantileExactP: "dynamic quantile",
  mcNeilFreyP: "McNeil-Frey",
  z2P: "Z2",
} as const;
export type Test = keyof typeof TESTS;
export const TEST_KEYS = Object.keys(TESTS) as Test[];

/** Why forecasts fail. */
export type Fault = "tooMany" | "tooFew" | "dependent" | "tooDeep" | "predictable" | "baselRed";
/** Why forecasts that no test rejects have still not passed. */
export type Doubt = "tooShort" | "tooManyTests";

export type JudgedLevel = LevelScore & {
  /** The size of the family. */
  readonly tests: number;
  /** The least of this level's p-values, after Holm's adjustment. */
  readonly adjustedP: number;
  readonly rejectedBy: readonly Test[];
  readonly fault?: Fault;
  readonly doubt?: Doubt;
};

/** The outcomes beyond the quantile, on the side of its nearer tail, and those expected. */
export function inTail(statistics: Pick<Statistics, "tau" | "forecasts" | "hits" | "expectedHits">): [number, number] {
  const { tau, forecasts, hits, expectedHits } = statistics;
  return tau > 0.5 ? [forecasts - hits, Number((forecasts - expectedHits).toPrecision(10))] : [hits, expectedHits];
}

/** A test of one thing names the fault before a joint test does, and a joint test is read by its more extreme half. */
function faultOf({ statistics, light }: LevelScore, rejectedBy: readonly Test[]): Fault | undefined {
  const [count, expected] = inTail(statistics);
  const miscount = count > expected ? "tooMany" : "tooFew";
  const unlessLess = (other: Test, fault: Fault): Fault =>
    statistics[other] < statistics.kupiecExactP ? fault : miscount;
  const faults: [Test, Fault][] = [
    ["kupiecExactP", miscount],
    ["independenceExactP", "dependent"],
    ["mcNeilFreyP", "tooDeep"],
    ["christoffersenExactP", unlessLess("independenceExactP", "dependent")],
    ["z2P", count > expected ? unlessLess("mcNeilFreyP", "tooDeep") : "tooDeep"],
    ["dynamicQuantileExactP", "predictable"],
  ];
  const [, fault] = faults.find(([test]) => rejectedBy.includes(test)) ?? [];
  // A right model's last year is red once in 4,000 times, which adds nothing to speak of to the 5%.
  return fault ?? (light?.latest.zone === "red" ? "baselRed" : undefined);
}

function doubtOf({ statistics }: LevelScore, tests: number): Doubt | undefined {
  if (inTail(statistics)[1] < FEWEST_EXPECTED) return "tooShort";
  // Even the least p-value that a simulation can give would not reject.
  return tests / (SIMULATIONS + 1) > SIZE ? "tooManyTests" : undefined;
}

/** One model's scores, a level each. */
export function judge(scores: readonly LevelScore[]): JudgedLevel[] {
  const adjusted = holm(scores.flatMap(({ statistics }) => TEST_KEYS.map((test) => statistics[test])));
  const tests = adjusted.filter(Number.isFinite).length;
  return scores.map((score, level) => {
    const own = adjusted.slice(level * TEST_KEYS.length, (level + 1) * TEST_KEYS.length);
    const rejectedBy = TEST_KEYS.filter((_, i) => own[i] <= SIZE);
    const fault = faultOf(score, rejectedBy);
    const adjustedP = Math.min(...own.filter(Number.isFinite));
    return { ...score, tests, adjustedP, rejectedBy, fault, doubt: fault ? undefined : doubtOf(score, tests) };
  });
}
