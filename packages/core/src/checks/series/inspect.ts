import { checkCalendar } from "../../check-series.js";
import type { Diagnostic } from "../../contracts/report.js";
import { InputError } from "../../errors.js";
import { dataNote, dataWarning } from "../../provenance.js";
import { withoutRanges } from "../../ranges.js";
import { rowCount, type Series } from "../../series.js";
import { jumpNotes } from "./jump-notes.js";
import { returnJumps, unitOfReturns } from "./jumps.js";
import { levelStepNotes } from "./level-steps.js";
import { levelNotes, looksLikePrices, pricesError } from "./levels.js";
import { isPersistent, mean, rounded } from "../statistics.js";
import { FEWEST_FOR_CALENDAR } from "./new-rows.js";
import { overlapOf } from "./overlap.js";
import { staleNotes } from "./stale.js";
import { filledWeekendRows, mayBeDaily, someOf } from "./trading-days.js";
import { unitChangeIn } from "./unit-change.js";
import { atRow, isVouched, rowKey } from "./vouch.js";

/** What some data are wanted for. The first column is the response, except in a density, where all are. */
export interface ReturnsUse {
  /** Risk needs one period's returns, and a forecast current ones. Quantiles and densities describe other series too. */
  readonly purpose: "forecast" | "backtest" | "quantiles" | "density";
  /** The model itself is meant for levels. */
  readonly allowLevels?: boolean;
}

// Even a bond's returns are negative in more of their periods than this.
const FEWEST_LOSSES = 0.1;

const isRisk = ({ purpose }: ReturnsUse): boolean => purpose === "forecast" || purpose === "backtest";

function hasLosses(values: Float64Array): boolean {
  const [losses, gains] = [-1, 1].map((sign) => values.filter((value) => Math.sign(value) === sign).length);
  return losses > 0 && Math.min(losses, gains) >= FEWEST_LOSSES * (losses + gains);
}

export function looksLikeReturns(values: Float64Array): boolean {
  return hasLosses(values) && !isPersistent(values);
}

/** A stop where `stops`, and otherwise a warning. */
function doubt(stops: boolean, code: string, message: string, remedy: string): Diagnostic[] {
  if (stops) throw new InputError(code, message, remedy);
  return [dataWarning(code, message, remedy)];
}

function unitNotes(series: Series, column: number, stops: boolean): Diagnostic[] {
  const change = unitChangeIn(series.columns[column], (row) => isVouched(series, rowKey(series, row)));
  if (!change) return [];
  const { row, factor } = change;
  const key = rowKey(series, row);
  const size = factor > 1 ? `${Math.round(factor)} times larger` : `${Math.round(1 / factor)} times smaller`;
  return doubt(
    stops,
    "unit-change",
    `"${series.names[column]}" becomes about ${size} ${atRow(key)}, as if its unit changed between percent and decimals.`,
    `Give every row in one unit, or keep to one side with \`from\` or \`to\`. If the change is real, add \`realMoves\` ${key}.`,
  );
}

function overlapNotes(series: Series, column: number, stops: boolean): Diagnostic[] {
  const values = series.columns[column];
  const horizon = values.some((value) => value < 0) ? overlapOf(values) : undefined;
  if (horizon === undefined) return [];
  const message =
    `"${series.names[column]}" looks like overlapping ${horizon}-period returns: ` +
    `each row shares ${horizon - 1} of its periods with the one before, so most of it is known in advance.`;
  const remedy =
    "Give one-period returns, or prices with `prices: true`; for the risk over several periods, add `horizon`. " +
    "To model the series as it is, give `allowOverlap: true`.";
  return series.provenance?.vouched?.allowOverlap
    ? [dataNote("overlapping-returns", message, "Do not read its quantiles as the risk over that horizon.")]
    : doubt(stops, "overlapping-returns", message, remedy);
}

function weekendNotes(series: Series, stops: boolean): Diagnostic[] {
  const { length } = filledWeekendRows(series);
  if (length === 0) return [];
  const message = `"${series.names[0]}" is only filled in on ${length} weekend rows, which would pass for calm days.`;
  return doubt(stops, "filled-weekends", message, "Leave them out: in a program, with withoutFilledWeekends.");
}

function columnNotes(series: Series, column: number, use: ReturnsUse): Diagnostic[] {
  const { names, dates, provenance } = series;
  const name = names[column];
  const values = series.columns[column];
  const isResponse = column === 0 || use.purpose === "density";
  if (provenance?.fromPrices?.[name] !== undefined) {
    const jumps = provenance.jumps?.filter((jump) => jump.column === name && (dates?.includes(jump.at) ?? true));
    return jumpNotes(series, jumps ?? [], false);
  }
  if (!isResponse && !looksLikeReturns(values)) return levelStepNotes(series, column, isRisk(use));
  if (looksLikePrices(values)) {
    if (use.allowLevels || provenance?.vouched?.allowLevels) return [];
    if (use.purpose === "density") return levelNotes(name, values, mayBeDaily(series));
    throw pricesError(name);
  }
  const overlap = isResponse ? overlapNotes(series, column, isRisk(use)) : [];
  if (!looksLikeReturns(values)) return overlap;
  // A monthly series may be an economy's, whose changes in 2020 dwarf any split.
  const isMarket = mayBeDaily(series);
  const stops = isResponse ? isMarket || isRisk(use) : isMarket && isRisk(use);
  return [
    ...overlap,
    ...(column === 0 ? weekendNotes(series, use.purpose !== "density") : []),
    ...unitNotes(series, column, stops),
    ...jumpNotes(series, returnJumps(series, column), !stops),
  ];
}

/** The annual volatility that returns imply in the unit that their size suggests. */
function impliedVolatility(values: Float64Array, periodsPerYear: number | null): string {
  const unit = unitOfReturns(values, periodsPerYear);
  if (!unit || !periodsPerYear) return "";
  const finite = values.filter(Number.isFinite);
  const centre = mean(finite);
  const annual = Math.sqrt(periodsPerYear * mean(finite.map((value) => (value - centre) ** 2)));
  return unit === "percent"
    ? ` In percent, its volatility is ${rounded(annual, 3)}% a year.`
    : ` In decimals, its volatility is ${rounded(100 * annual, 3)}% a year.`;
}

function assumption(series: Series, use: ReturnsUse): Diagnostic {
  const { names, columns, provenance } = series;
  const subject = (some: readonly string[]): string => `${someOf(some)} ${some.length > 1 ? "are" : "is"}`;
  const priced = names.filter((name) => provenance?.fromPrices?.[name] !== undefined);
  const measure = provenance?.fromPrices?.[names[0]];
  if (measure !== undefined) {
    const message = `${subject(priced)} taken as prices, and results are in ${measure}.`;
    return dataNote("taken-as-prices", message, "Leave out `prices` if the data are returns already.");
  }
  const message =
    isRisk(use) && looksLikeReturns(columns[0])
      ? `${subject(names.slice(0, 1))} taken as one period's returns, and results are in its own unit.` +
        impliedVolatility(columns[0], series.periodsPerYear)
      : `${subject(use.purpose === "density" ? names : names.slice(0, 1))} modelled as given, and results are in the same unit.`;
  return dataNote("taken-as-given", message, "Give `prices: true` if the data are prices.");
}

/**
 * The checks of prices and returns. It stops where the data are likely not what they are said to be, and otherwise says
 * what is assumed and what is doubtful. Missing values and too few rows are left to the estimator.
 */
export function inspectReturns(given: Series, use: ReturnsUse): Diagnostic[] {
  // Whether a range is sound is for the model to judge.
  const series = withoutRanges(given);
  const { dates, columns, provenance } = series;
  if (columns.length === 0) return [];
  if (dates && rowCount(series) > FEWEST_FOR_CALENDAR) checkCalendar(dates, provenance?.vouched?.allowGaps ?? false);
  const stale = use.purpose === "forecast" ? staleNotes(series) : [];
  return [assumption(series, use), ...columns.flatMap((_, column) => columnNotes(series, column, use)), ...stale];
}
