import type { FactorLaw, Inadmissible } from "@eigenprice/core";
import { extent, grid } from "@eigenprice/numerics";
import { yieldAt, type YieldFormula } from "../simulation/pricer.js";
import type { ColumnSummary } from "./yield-sample.js";

// Normal scores of the state: where a sample may well go, and where a long simulation may.
export const USUAL_SCORE = 3;
export const EXTREME_SCORE = 4.5;
const GRID_POINTS = 61;

export function statesWithin(law: Pick<FactorLaw, "atScore">, score: number): number[] {
  return grid(law.atScore(-score), law.atScore(score), GRID_POINTS);
}

/** Positive is not enough: near a complex root close to the real line, yields run to hundreds of percent. */
export function checkTails(
  formula: YieldFormula,
  states: readonly number[],
  data: ColumnSummary,
): Inadmissible | undefined {
  const [floor, ceiling] = [data.minimum - data.sd, data.maximum + 2 * (data.maximum - data.minimum)];
  const plausible = states.every((x) => {
    const value = yieldAt(formula, x);
    return value >= floor && value <= ceiling;
  });
  return plausible ? undefined : { reason: "its yields go far outside the data's range" };
}

/** A model that cannot produce the observed yields is no model of them, however small its criterion. */
export function checkCoverage(yields: readonly number[], data: ColumnSummary): Inadmissible | undefined {
  const [lowest, highest] = extent(yields);
  return lowest <= data.minimum && highest >= data.maximum
    ? undefined
    : { reason: "its yields do not cover the data's range" };
}
