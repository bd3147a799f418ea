import type { Answer, Diagnostic, Table, Verdict } from "@eigenprice/core";
import type { Forecasts } from "../forecasts.js";
import { tailShare, tailSign } from "../levels.js";
import { largestContributions } from "../portfolio/contributions.js";
import { PORTFOLIO } from "../portfolio/valuation.js";
import type { Tail } from "../volatility/fitted-tail.js";
import { allowingFor, decimalsFor, inPercent, levelLabel } from "../wording.js";
import type { NextForecast } from "./next-forecast.js";

/** What a forecast is of. */
export type Outcome = {
  readonly response: string;
  readonly unit?: string;
  /** The response with its unit. */
  readonly subject: string;
  /** A series that is never negative, such as a temperature, has no value at risk. */
  readonly isReturn: boolean;
  /** By level, the tails of a stressed period's own outcomes. */
  readonly stressed?: readonly Tail[];
};

/** One model's forecast, with the diagnostics of the model and of its levels. */
export type Issued = NextForecast & { readonly name: string; readonly diagnostics: readonly Diagnostic[] };

/** Notes that are routine for a fit, and that someone who acts on its forecast must hear. */
const CAUTIONS: Record<string, string> = {
  "published-form": "This form's quantiles do not follow volatility, so do not take them as value at risk.",
  "old-fit": "The fit is old, so fit the model again.",
  "root-of-time": "It is scaled by the square root of time, which ignores how volatility changes.",
  "few-tail-points": "The data hold too few such outcomes, so the far tail is extrapolated.",
};

export const isDate = (label: string): boolean => label.includes("-");

export function periodNames({ origins, dates }: Forecasts): string[] {
  return [origins[0], dates[0]].map((label) => (isDate(label) ? label : `row ${label}`));
}

function periodOf(next: Forecasts, { stressed }: Outcome): string {
  const { horizon = 1 } = next;
  const [, target] = periodNames(next);
  if (stressed) return `over ${horizon > 1 ? `${horizon} periods` : "one period"} of the stressed market`;
  return horizon > 1 ? `for the ${horizon} periods to ${target}` : `for ${target}`;
}

/** A quantile and its shortfall, as losses where the outcomes are returns. */
function shown(tau: number, { isReturn }: Outcome, quantile: number, shortfall = NaN): number[] {
  return [quantile, shortfall].map((value) => (isReturn ? tailSign(tau) * value : value));
}

const shownAt = (next: Forecasts, level: number, outcome: Outcome): number[] =>
  shown(next.tau[level], outcome, next.quantiles[level][0], next.shortfalls?.[level][0]);

const decimalsOf = ({ quantiles }: Forecasts): number => decimalsFor(quantiles.map(([value]) => value));

function sentence(next: Forecasts, level: number, outcome: Outcome, by = ""): string {
  const { response, unit, isReturn } = outcome;
  const tau = next.tau[level];
  const [quantile, shortfall] = shownAt(next, level, outcome);
  const isPercent = unit?.startsWith("percent");
  const amount = (value: number): string => value.toFixed(decimalsOf(next)) + (isPercent ? "%" : "");
  const inUnit = isPercent || (!isReturn && !unit) ? "" : `, in ${unit ?? "the data's unit"}`;
  const when = periodOf(next, outcome) + by;
  if (!isReturn) {
    const side = `${tau > 0.5 ? "above" : "below"} ${amount(quantile)}${inUnit}`;
    return `The forecast ${when} gives "${response}" a ${inPercent(tailShare(tau))} chance of being ${side}.`;
  }
  const held = `${tau > 0.5 ? "a short position in " : ""}${response === PORTFOLIO ? "the portfolio" : `"${response}"`}`;
  const loss = quantile < 0 ? `a gain of ${amount(-quantile)}` : `a loss of ${amount(quantile)}`;
  const beyond = Number.isNaN(shortfall) ? "" : `, with an expected shortfall of ${amount(shortfall)}`;
  return `The ${inPercent(1 - tailShare(tau))} value at risk of ${held} ${when} is ${loss}${beyond}${inUnit}.`;
}

function verdictOn(text: string, { isReturn, stressed }: Outcome, diagnostics: readonly Diagnostic[]): Verdict {
  const holds = (code: string): boolean =>
    diagnostics.some((each) => each.code === code) && (isReturn || code !== "published-form");
  const caution = Object.keys(CAUTIONS).find(holds);
  if (caution) return { status: "caution", text: `${text} ${CAUTIONS[caution]}` };
  const limit = stressed ? "It is not a forecast for today's market." : "A backtest shows whether such forecasts hold.";
  return { status: "pass", text: `${text} ${limit}` };
}

export function levelVerdict(
  next: Forecasts,
  level: number,
  outcome: Outcome,
  diagnostics: readonly Diagnostic[],
): Verdict {
  return verdictOn(sentence(next, level, outcome), outcome, diagnostics);
}

/** A row for each level and model. */
export function forecastsTable(models: readonly Issued[], outcome: Outcome): Table {
  const { subject, isReturn, stressed } = outcome;
  const [{ next: first }] = models;
  const named = <T>(cell: T): T[] => (models.length > 1 || stressed ? [cell] : []);
  const decimals = decimalsOf(first);
  const origin = stressed ? "" : `, from the data to ${periodNames(first)[0]}`;
  return {
    id: "forecasts",
    title: `${isReturn ? "Losses" : "Quantiles"} of ${subject} ${periodOf(first, outcome)}${origin}`,
    ...(isReturn && { note: "The expected shortfall is the mean loss when the value at risk is exceeded." }),
    columns: [
      "Level",
      ...named("Model"),
      ...(isReturn ? ["Value at risk", "Expected shortfall"] : ["Quantile", "Mean beyond it"]),
    ],
    decimals: [null, ...named(null), decimals, decimals],
    rows: first.tau.flatMap((tau, level) => [
      ...models.map(({ name, next }, position) => [
        position === 0 ? levelLabel(tau, isReturn) : "",
        ...named(name),
        ...shownAt(next, level, outcome),
      ]),
      ...(stressed
        ? [["", "the period's own", ...shown(tau, outcome, stressed[level].quantile, stressed[level].shortfall)]]
        : []),
    ]),
  };
}

function contributionsTables({ next, contributions }: Issued): Table[] {
  if (!contributions) return [];
  const byLevel = next.tau.map((_, level) => largestContributions(contributions, level));
  const table = {
    id: "contributions",
    title: "Each asset's part of the expected shortfall, as a loss in the same unit",
    note: "The parts add up to the expected shortfall, and a hedge's is negative.",
    columns: ["Asset", ...next.tau.map((tau) => `At ${levelLabel(tau, true)}`)],
    decimals: [null, ...next.tau.map(() => decimalsOf(next))],
    rows: byLevel[0].map(({ name }, i) => [
      name,
      ...next.tau.map((tau, level) => tailSign(tau) * byLevel[level][i].value),
    ]),
  };
  return [table];
}

/** The verdict gives the first model's forecast at the lowest level. */
export function forecastAnswer(models: readonly Issued[], outcome: Outcome): Answer {
  const [first] = models;
  const text = sentence(first.next, 0, outcome, models.length > 1 ? ` by "${first.name}"` : "");
  return {
    ...allowingFor(verdictOn(text, outcome, first.diagnostics), first.diagnostics),
    tables: [forecastsTable(models, outcome), ...contributionsTables(first)],
  };
}
