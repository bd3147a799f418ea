import type { Diagnostic, ReportDraft } from "@eigenprice/core";
import { levelName } from "../wording.js";
import type { BacktestLevelStatistics, LevelScore } from "../scoring/level-statistics.js";
import { FEWEST_EXPECTED } from "../scoring/standings.js";
import { BASEL_DAYS, BASEL_LEVELS, type BaselYear } from "../scoring/traffic-light.js";
import { when } from "../when.js";
import { rejection } from "./answer.js";
import { inTail, type Fault, type JudgedLevel } from "./judgement.js";

type Statistics = LevelScore["statistics"];

const LABELS = {
  tau: "level τ",
  forecasts: "forecasts",
  hits: "hits (outcomes below the quantile)",
  expectedHits: "expected hits",
  pinball: "pinball loss",
  fz0: "FZ0 loss",
  kupiecExactP: "Kupiec p (exact)",
  independenceExactP: "independence p (exact)",
  christoffersenExactP: "Christoffersen p (exact)",
  dynamicQuantileExactP: "dynamic quantile p (exact)",
  mcNeilFreyP: "shortfall: McNeil-Frey p",
  z2P: "shortfall: Z2 p",
  pinballRatio: "pinball loss over the first model's",
  pinballDieboldMarianoP: "pinball: Diebold-Mariano p",
  pinballConfidenceSetP: "pinball: confidence set p",
  fz0Difference: "FZ0 loss less the first model's",
  fz0DieboldMarianoP: "FZ0: Diebold-Mariano p",
  fz0ConfidenceSetP: "FZ0: confidence set p",
} satisfies Partial<Record<keyof BacktestLevelStatistics, string>>;

const REMEDIES: Record<Fault, string> = {
  tooMany: "The risk is understated. See which years have the breaches, and try another model or `window`.",
  tooFew: "The risk is overstated. Try another model or a shorter `window`.",
  dependent: "The forecasts may react too slowly. Try a model that follows volatility, or a shorter `window`.",
  tooDeep: "The tail is heavier than forecast. Try a model with a fitted tail, or a longer `window`.",
  predictable: "See which years have the breaches, and try another model or `window`.",
  baselRed: "Do not rely on this value at risk until the cause is found.",
};

const describe = ({ exceptions, zone, first, last }: BaselYear, dates: readonly string[]): string =>
  `${zone}, with ${exceptions} exception${exceptions === 1 ? "" : "s"} from ${dates[first]} to ${dates[last]}`;

/** The warnings of a model that fails a test or Basel's traffic light. */
export function failures(level: JudgedLevel, dates: readonly string[]): Diagnostic[] {
  const { rejectedBy, fault, light } = level;
  return [
    ...when(rejectedBy.length > 0, "warning", "backtest-rejected", rejection(level), fault ? REMEDIES[fault] : ""),
    ...when(
      light?.latest.zone === "red",
      "warning",
      "basel-red",
      `Basel's traffic light is ${light && describe(light.latest, dates)}.`,
      REMEDIES.baselRed,
    ),
  ];
}

/** What holds for every model at a level, since it follows from the number of forecasts. */
export function sampleNotes(statistics: Statistics, horizon: number): Diagnostic[] {
  const { tau, forecasts } = statistics;
  const [, expected] = inTail(statistics);
  const lacksLight = BASEL_LEVELS.includes(tau) && horizon === 1 && forecasts < BASEL_DAYS;
  return when(
    expected < FEWEST_EXPECTED,
    "note",
    "short-backtest",
    `The tail at ${levelName(tau)} is expected to hold only ${Number(expected.toPrecision(2))} of these outcomes, so the tests are weak and no difference in losses can be tested.` +
      (lacksLight ? ` Basel's traffic light needs ${BASEL_DAYS} days.` : ""),
    "Forecast more periods.",
  );
}

/** The part of a report for one model and level. `dates` are those of its forecasts. */
export function levelReport(score: LevelScore, dates: readonly string[], failedWindows: number): ReportDraft {
  const { statistics, light, undefinedBecause } = score;
  const { tau, forecasts } = statistics;
  const [count, expected] = inTail(statistics);
  const known = Object.entries(LABELS).filter(([key]) => !Number.isNaN(statistics[key as keyof typeof LABELS]));
  return {
    name: levelName(tau),
    summary:
      `${count} of ${forecasts} outcomes fell ${tau > 0.5 ? "above" : "below"} their forecast, where ${expected} were expected.` +
      (light
        ? ` Basel's traffic light is ${describe(light.latest, dates)}. At its worst it was ${describe(light.worst, dates)}.`
        : ""),
    statistics: { ...statistics, failedWindows } satisfies BacktestLevelStatistics,
    labels: {
      ...Object.fromEntries(known),
      forecasts: `forecasts, ${dates[0]} to ${dates.at(-1)}`,
      ...(light && {
        baselLast: `Basel, last ${BASEL_DAYS} days: ${light.latest.zone}`,
        baselWorst: `Basel, worst ${BASEL_DAYS} (to ${dates[light.worst.last]}): ${light.worst.zone}`,
      }),
      ...(failedWindows > 0 && { failedWindows: "failed windows" }),
    },
    diagnostics: when(
      undefinedBecause !== undefined,
      "note",
      "shortfall-not-scored",
      `The FZ0 loss and the tests of the shortfall are undefined, since ${undefinedBecause}.`,
      "They need a shortfall in every period, beyond both zero and its quantile, as for the tails of returns.",
    ),
  };
}
