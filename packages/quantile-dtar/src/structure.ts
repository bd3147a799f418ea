import { InputError, rangeColumns, rowCount, type Series } from "@eigenprice/core";
import { withoutRangeColumns } from "@eigenprice/core/internal";
import {
  columnOf,
  hasRanges,
  quoted,
  selectColumns,
  swingsOf,
  type RangeNorms,
} from "@eigenprice/risk-evaluation/internal";
import type { Settings } from "./options.js";

/** Which columns a model reads, and at which lags. */
export type Structure = {
  readonly response: string;
  readonly intercept: boolean;
  /** The regressors after any intercept. */
  readonly lags: readonly { readonly column: string; readonly lag: number }[];
  /** Null for one regime. */
  readonly thresholdVariable: string | null;
  /** The rows before this one only supply lags, so that every delay is judged on the same rows. */
  readonly firstRow: number;
  /** It reads the response's high and low. */
  readonly readsRanges?: boolean;
  /** The threshold variable is the day's range, and no column of the data. */
  readonly switchesOnRange?: boolean;
};

/** As a threshold variable, this is the day's range unless the data have such a column. */
const RANGE = "range";

function responseOf({ response, exogenous, thresholdVariable }: Settings, names: readonly string[]): string {
  if (response !== undefined) return response;
  const others = names.filter((name) => names.length === 1 || ![...exogenous, thresholdVariable].includes(name));
  if (others.length === 1) return others[0];
  throw new InputError("no-response", `The data have the columns ${quoted(names)}.`, "Name one of them as `response`.");
}

export function structureOf(settings: Settings, names: readonly string[]): Structure {
  const response = responseOf(settings, withoutRangeColumns(names));
  const switchesOnRange = settings.thresholdVariable === RANGE && !names.includes(RANGE);
  const readsRanges = hasRanges(names, response) && (switchesOnRange || settings.form === "combined");
  if (switchesOnRange && !readsRanges) {
    throw new InputError(
      "no-ranges",
      `The data have no highs and lows of "${response}", so its range cannot be the threshold variable.`,
      "Give prices with their highs and lows, or another `thresholdVariable`.",
    );
  }
  const lagsOf = (column: string, count: number): Structure["lags"] =>
    Array.from({ length: count }, (_, index) => ({ column, lag: index + 1 }));
  const lags = [
    ...lagsOf(response, settings.lags),
    ...settings.exogenous.flatMap((column) => lagsOf(column, settings.exogenousLags)),
  ];
  const isSplit = settings.regimes === 2;
  return {
    response,
    intercept: settings.intercept,
    lags,
    thresholdVariable: isSplit ? (settings.thresholdVariable ?? response) : null,
    firstRow: Math.max(isSplit ? settings.maxDelay : 0, ...lags.map(({ lag }) => lag)),
    ...(readsRanges && { readsRanges }),
    ...(switchesOnRange && { switchesOnRange }),
  };
}

export function regressorNames({ intercept, lags }: Structure): string[] {
  return [...(intercept ? ["intercept"] : []), ...lags.map(({ column, lag }) => `${column}.lag${lag}`)];
}

/** The columns that the model reads, the response first. */
export function usedNames({ response, lags, thresholdVariable, readsRanges, switchesOnRange }: Structure): string[] {
  const switching = switchesOnRange ? null : thresholdVariable;
  const ranges = readsRanges ? rangeColumns(response) : [];
  return [...new Set([response, ...lags.map(({ column }) => column), switching ?? response, ...ranges])];
}

/** The data with the day's range as a column, if that is the threshold variable. */
export function withRangeColumn({ response, switchesOnRange }: Structure, series: Series, norms?: RangeNorms): Series {
  if (!switchesOnRange || !norms) return series;
  return {
    ...series,
    names: [RANGE, ...series.names],
    columns: [swingsOf(series, response, norms).range, ...series.columns],
  };
}

export function usedColumns(structure: Structure, series: Series): Series {
  return selectColumns(series, usedNames(structure));
}

/** A column as it stood `lag` rows earlier, for the rows from the first modelled one up to `end`. */
export function lagged(
  { firstRow }: Structure,
  series: Series,
  column: string,
  lag: number,
  end = rowCount(series),
): Float64Array {
  return columnOf(series, column).slice(firstRow - lag, end - lag);
}

/** `end` may be one past the data, since every regressor is a lag. */
export function regressorsOf(structure: Structure, series: Series, end = rowCount(series)): Float64Array[] {
  const ones = structure.intercept ? [new Float64Array(end - structure.firstRow).fill(1)] : [];
  return [...ones, ...structure.lags.map(({ column, lag }) => lagged(structure, series, column, lag, end))];
}
