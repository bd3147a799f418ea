import type { Table } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import { levelLabel } from "../wording.js";
import type { Forecasts } from "../forecasts.js";
import { tailShare } from "../levels.js";
import type { LevelScore } from "../scoring/level-statistics.js";
import { AMBER_FROM, BASEL_DAYS, RED_FROM, type BaselYear } from "../scoring/traffic-light.js";
import { hitsOf } from "./coverage-tests.js";
import { inTail, type JudgedLevel } from "./judgement.js";

/** A model's forecasts of the periods that all have, and its score at each level. */
export type Scored = { readonly name: string; readonly forecasts: Forecasts; readonly levels: readonly JudgedLevel[] };

// A table with more years than this no longer fits a page.
const MOST_YEARS = 40;
// Enough to show a drift, while each stretch keeps some hits.
const STRETCHES = 4;

// A simulated p-value has no more digits than two.
const rounded = (pValue: number): number => Number(pValue.toPrecision(2));

/** Calendar years where there are a readable number of them, and otherwise equal stretches. */
function periodsOf(dates: readonly string[]): { label: string; start: number; end: number }[] {
  const years = [...dates.keys()].filter((t) => dates[t].slice(0, 4) !== dates[t - 1]?.slice(0, 4));
  const byYear = dates[0].includes("-") && years.length > 1 && years.length <= MOST_YEARS;
  const stretches = Array.from({ length: STRETCHES }, (_, i) => Math.floor((i * dates.length) / STRETCHES));
  const starts = byYear ? years : [...new Set(stretches)];
  return starts.map((start, i) => {
    const end = starts[i + 1] ?? dates.length;
    return { label: byYear ? dates[start].slice(0, 4) : `${dates[start]} to ${dates[end - 1]}`, start, end };
  });
}

const BY_PERIOD = "A right total can hide too few hits in calm years and too many in a crisis.";

/** For each period, the forecasts of one level, the outcomes in its tail and those expected. */
function countsByPeriod({ tau, dates, actual, quantiles }: Forecasts, level: number): number[][] {
  const hits = hitsOf(actual, quantiles[level]);
  return periodsOf(dates).map(({ start, end }) => {
    const known = hits.subarray(start, end).filter((hit) => !Number.isNaN(hit));
    const count = tau[level] > 0.5 ? known.length - sum(known) : sum(known);
    return [known.length, count, Number((known.length * tailShare(tau[level])).toFixed(1))];
  });
}

/** One model's levels side by side, or else a table for each level with the models side by side. */
export function hitsByPeriod(models: readonly Scored[], isReturn: boolean): Table[] {
  const { tau, dates } = models[0].forecasts;
  const labels = periodsOf(dates).map(({ label }) => label);
  const counts = tau.map((_, level) => models.map(({ forecasts }) => countsByPeriod(forecasts, level)));
  if (models.length === 1) {
    const columns = [
      "period",
      "forecasts",
      ...tau.flatMap((level) => [`${level > 0.5 ? "above" : "hits"} at ${levelLabel(level, isReturn)}`, "expected"]),
    ];
    const rows = labels.map((label, i) => [label, counts[0][0][i][0], ...counts.flatMap(([own]) => own[i].slice(1))]);
    return [{ id: "hits-by-period", title: "Hits by period", note: BY_PERIOD, columns, rows }];
  }
  return counts.map((each, level) => ({
    id: `hits-by-period-${level + 1}`,
    title: `${tau[level] > 0.5 ? "Outcomes above the quantile" : "Hits"} by period at ${levelLabel(tau[level], isReturn)}`,
    note: BY_PERIOD,
    columns: ["period", "forecasts", "expected", ...models.map(({ name }) => name)],
    rows: labels.map((label, i) => [label, each[0][i][0], each[0][i][2], ...each.map((own) => own[i][1])]),
  }));
}

/** Each level's models in turn, with the level on its first row alone. */
function rowsByLevel(
  models: readonly Scored[],
  cells: (statistics: LevelScore["statistics"], level: JudgedLevel) => (number | string)[],
): Table["rows"] {
  return models[0].forecasts.tau.flatMap((tau, level) =>
    models.map(({ name, levels }, i) => [i === 0 ? tau : "", name, ...cells(levels[level].statistics, levels[level])]),
  );
}

const hasFz0 = ({ levels }: Scored): boolean => levels.some(({ statistics }) => !Number.isNaN(statistics.fz0));

export function scoreboard(models: readonly Scored[], subject: string): Table {
  const withFz0 = models.some(hasFz0);
  const tests = ["DM p", "MCS p"];
  return {
    id: "scoreboard",
    title: `Scoreboard: ${subject}`,
    headline: true,
    note:
      "Lower losses are better. The ratio, the difference and DM p (Diebold-Mariano) compare a loss with the first one at its level. " +
      "A model with MCS p over 0.05 is in the 95% model confidence set: it cannot be told from the best.",
    columns: ["τ", "model", "pinball", "ratio", ...tests, ...(withFz0 ? ["FZ0", "difference", ...tests] : [])],
    rows: rowsByLevel(models, (own) => [
      own.pinball,
      own.pinballRatio,
      ...[own.pinballDieboldMarianoP, own.pinballConfidenceSetP].map(rounded),
      ...(withFz0 ? [own.fz0, own.fz0Difference, ...[own.fz0DieboldMarianoP, own.fz0ConfidenceSetP].map(rounded)] : []),
    ]),
  };
}

export function testsTable(models: readonly Scored[]): Table {
  const withFz0 = models.some(hasFz0);
  const tests = ["Kupiec", "indep.", "Christoffersen", "DQ", ...(withFz0 ? ["McNeil-Frey", "Z2"] : [])];
  return {
    id: "tests",
    title: "Outcomes beyond the quantile, and p-values of the tests",
    headline: true,
    note: "Beyond is below the quantile, or above it where τ is over 0.5. DQ is the dynamic quantile test. The verdict is at 5%, allowing for all of a model's tests by Holm's rule.",
    columns: ["τ", "model", "beyond", "expected", ...tests, "verdict"],
    rows: rowsByLevel(models, (own, { fault, doubt }) => {
      const coverage = [own.kupiecExactP, own.independenceExactP, own.christoffersenExactP, own.dynamicQuantileExactP];
      return [
        ...inTail(own),
        ...[...coverage, ...(withFz0 ? [own.mcNeilFreyP, own.z2P] : [])].map(rounded),
        fault ? "rejected" : doubt ? "unproven" : "",
      ];
    }),
  };
}

/** None where no level has a traffic light. */
export function baselTables(models: readonly Scored[], isReturn: boolean): Table[] {
  const { tau, dates } = models[0].forecasts;
  const span = ({ first, last }: BaselYear): string => `${dates[first]} to ${dates[last]}`;
  return tau.flatMap((value, level) => {
    const lights = models.flatMap(({ name, levels: { [level]: score } }) =>
      score.light ? [{ name, ...score.light }] : [],
    );
    if (lights.length === 0) return [];
    return {
      id: `traffic-light-${level + 1}`,
      title: `Basel's traffic light at ${levelLabel(value, isReturn)}`,
      headline: models.length > 1,
      note:
        `Exceptions in ${BASEL_DAYS} days: amber from ${AMBER_FROM} and red from ${RED_FROM}. The last are ${span(lights[0].latest)}. ` +
        "Over many years even a right model's worst is usually amber.",
      columns: ["model", `last ${BASEL_DAYS}`, "zone", `worst ${BASEL_DAYS}`, "zone", "worst days"],
      rows: lights.map(({ name, latest, worst }) => [
        name,
        latest.exceptions,
        latest.zone,
        worst.exceptions,
        worst.zone,
        span(worst),
      ]),
    };
  });
}
