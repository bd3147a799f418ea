import { backtestQuantiles } from "../backtest/coverage-tests.js";
import type { Forecasts } from "../forecasts.js";
import { exactCoverageTests } from "./exact-coverage.js";
import { backtestShortfalls } from "./shortfall-tests.js";
import { standingsAt, type Standing } from "./standings.js";
import { trafficLight, type TrafficLight } from "./traffic-light.js";

/** The statistics of one model at one level. A small p-value rejects its forecasts. One that does not apply is NaN. */
export type BacktestLevelStatistics = Standing & {
  /** The quantile's level. */
  tau: number;
  /** The periods tested. */
  forecasts: number;
  /** The outcomes below their quantile. */
  hits: number;
  /** τ times the periods tested. */
  expectedHits: number;
  /** The mean check loss, in the response's units. Lower is better. */
  pinball: number;
  /** The mean FZ0 loss of the quantile and the shortfall together. Lower is better. */
  fz0: number;
  /** Kupiec's test that the share of hits is τ, by the χ² distribution. */
  kupiecP: number;
  /** Christoffersen's test that a hit makes the next one no more likely, by the χ² distribution. */
  independenceP: number;
  /** Both at once, which is conditional coverage, by the χ² distribution. */
  christoffersenP: number;
  /** Engle and Manganelli's test that earlier hits and the forecast do not predict a hit, by the χ² distribution. */
  dynamicQuantileP: number;
  /** The test of the share of hits, by the binomial distribution. */
  kupiecExactP: number;
  /** The test of independence, by shuffling the hits. */
  independenceExactP: number;
  /** The test of conditional coverage, by simulation. */
  christoffersenExactP: number;
  /** The dynamic quantile test, by simulation. */
  dynamicQuantileExactP: number;
  /** McNeil and Frey's test that the outcomes beyond the quantile are on average no worse than the shortfall. */
  mcNeilFreyP: number;
  /** Acerbi and Székely's Z2: zero for a right model, and negative where the risk is understated. */
  z2: number;
  /** The test that Z2 is not below zero. */
  z2P: number;
  /** Basel's exceptions in the last 250 days: green to 4, amber to 9 and red from 10. */
  baselLast: number;
  /** The same in the worst 250 days. */
  baselWorst: number;
  /** The windows in which this model refused the data. */
  failedWindows: number;
};

/** One model at one level. */
export type LevelScore = {
  readonly statistics: Omit<BacktestLevelStatistics, "failedWindows">;
  readonly light?: TrafficLight;
  /** Why its shortfalls have no score. */
  readonly undefinedBecause?: string;
};

const DAY_MS = 86_400_000;
// Calendar days from one row to the next: 1 for a market that never closes, about 1.45 for one that does, and 7 for weeks.
const DAILY_SPACING = [0.9, 2];

/** Rows without dates are taken for days. */
function isDaily({ dates, horizon = 1 }: Forecasts): boolean {
  if (horizon > 1 || !dates[0].includes("-")) return horizon === 1;
  const spacing = (Date.parse(dates[dates.length - 1]) - Date.parse(dates[0])) / DAY_MS / (dates.length - 1);
  return spacing > DAILY_SPACING[0] && spacing < DAILY_SPACING[1];
}

/** Each model's score at one level. They must have forecasts of the same periods. */
export function scoreLevel(each: readonly Forecasts[], level: number): LevelScore[] {
  const tau = each[0].tau[level];
  const tails = each.map(({ actual, quantiles, shortfalls }) =>
    shortfalls?.[level].some(Number.isFinite)
      ? backtestShortfalls(actual, quantiles[level], shortfalls[level], tau)
      : undefined,
  );
  const hasFz0 = tails.map((tail) => Number.isFinite(tail?.fz0));
  const standings = standingsAt(each, level, hasFz0);
  return each.map((all, i) => {
    const { forecasts, hits, pinball, ...asymptotic } = backtestQuantiles(all.actual, all.quantiles[level], tau);
    const exact = exactCoverageTests(all.actual, all.quantiles[level], tau);
    const light = isDaily(all) ? trafficLight(all.actual, all.quantiles[level], tau) : undefined;
    const tail = tails[i];
    const statistics = {
      tau,
      forecasts,
      hits,
      expectedHits: Number((forecasts * tau).toPrecision(12)),
      pinball,
      fz0: tail?.fz0 ?? NaN,
      kupiecP: asymptotic.kupiec.pValue,
      independenceP: asymptotic.independence.pValue,
      christoffersenP: asymptotic.christoffersen.pValue,
      dynamicQuantileP: asymptotic.dynamicQuantile.pValue,
      kupiecExactP: exact.kupiec,
      independenceExactP: exact.independence,
      christoffersenExactP: exact.christoffersen,
      dynamicQuantileExactP: exact.dynamicQuantile,
      mcNeilFreyP: tail?.mcNeilFrey.pValue ?? NaN,
      z2: tail?.z2.statistic ?? NaN,
      z2P: tail?.z2.pValue ?? NaN,
      baselLast: light?.latest.exceptions ?? NaN,
      baselWorst: light?.worst.exceptions ?? NaN,
      ...standings[i],
    };
    return { statistics, light, undefinedBecause: tail?.undefinedBecause };
  });
}
