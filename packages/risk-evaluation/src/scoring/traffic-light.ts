import type { Numbers } from "@eigenprice/core";
import { knownPeriods } from "./losses.js";

// The Basel Committee's (1996) year, level and zones.
export const BASEL_DAYS = 250;
export const BASEL_LEVELS: readonly number[] = [0.01, 0.99];
export const AMBER_FROM = 5;
export const RED_FROM = 10;

/** 250 forecasts in a row. `first` and `last` are positions among the outcomes. */
export type BaselYear = {
  readonly exceptions: number;
  readonly zone: "green" | "amber" | "red";
  readonly first: number;
  readonly last: number;
};

/** Of equally bad years, `worst` is the latest. */
export type TrafficLight = { readonly latest: BaselYear; readonly worst: BaselYear };

/**
 * Basel's traffic light for one-day value at risk: green to 4 exceptions in 250 days, amber to 9 and red from 10. It is
 * undefined with fewer days, or at a level other than 0.01 and 0.99. Days with a NaN are left out.
 *
 * @example
 * const zone = trafficLight(returns, quantiles, 0.01)?.latest.zone;
 */
export function trafficLight(actual: Numbers, quantiles: Numbers, tau: number): TrafficLight | undefined {
  const known = knownPeriods(actual, quantiles);
  if (!BASEL_LEVELS.includes(tau) || known.length < BASEL_DAYS) return undefined;
  const before = [0];
  known.forEach((t, i) =>
    before.push(before[i] + Number(tau < 0.5 ? actual[t] < quantiles[t] : actual[t] > quantiles[t])),
  );
  const counts = before.slice(BASEL_DAYS).map((count, start) => count - before[start]);
  const yearFrom = (start: number): BaselYear => ({
    exceptions: counts[start],
    zone: counts[start] >= RED_FROM ? "red" : counts[start] >= AMBER_FROM ? "amber" : "green",
    first: known[start],
    last: known[start + BASEL_DAYS - 1],
  });
  const most = counts.reduce((a, b) => Math.max(a, b));
  return { latest: yearFrom(counts.length - 1), worst: yearFrom(counts.lastIndexOf(most)) };
}
