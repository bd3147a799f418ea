import { InputError, rowCount, sliceSeries, type Diagnostic, type Series } from "@eigenprice/core";
import { checkComplete, inspectReturns, periodLabels, someOf } from "@eigenprice/core/internal";
import { z } from "zod";
import { periodsToTest } from "../backtest/schedule.js";
import type { BacktestRequest, ModelBacktest } from "../backtest/walk-forward.js";
import { selectColumns } from "../columns.js";
import { inspectAssets } from "../portfolio/inspect.js";
import { outcomesOf, PORTFOLIO } from "../portfolio/valuation.js";
import { when } from "../when.js";

const byLevel = z.array(z.array(z.number().nullable()));

export const outsideSchema = z
  .strictObject({
    name: z.string().min(1).describe("Their name on the scoreboard"),
    tau: z.array(z.number()).min(1).describe("The levels, as probabilities"),
    dates: z.array(z.string()).min(1).describe("The last date that each forecast covers"),
    quantiles: byLevel.describe("By level and date, the signed quantile in the outcomes' unit, or null"),
    shortfalls: byLevel.optional().describe("The signed shortfalls, in the same shape. Default: none are tested"),
  })
  .refine(
    ({ tau, dates, quantiles, shortfalls = quantiles }) =>
      [quantiles, shortfalls].every(
        (levels) => levels.length === tau.length && levels.every(({ length }) => length === dates.length),
      ),
    "Give a list for each level, with a number or null for each date",
  );

/**
 * One model's forecasts, made elsewhere. `dates` are the periods forecast, or the last of each horizon. `quantiles` and `shortfalls`
 * go by level and then by date, with the sign and the unit of the outcomes.
 */
export type OutsideForecasts = z.output<typeof outsideSchema>;

/** The rows from `begin` up to `end` are tested. The outside forecasts would allow a start at `earliest`. */
export type OutsideSpan = { readonly earliest: number; readonly begin: number; readonly end: number };

/** The place of each forecast, by the first row of its outcome. */
function placesByStart({ dates, quantiles }: OutsideForecasts, data: Series, horizon: number): Map<number, number> {
  const labels = periodLabels(data).slice(horizon - 1, rowCount(data));
  const starts = new Map(labels.map((label, start) => [label, start]));
  const places = new Map<number, number>();
  dates.forEach((date, place) => {
    const start = starts.get(date);
    if (start !== undefined && quantiles.some((level) => level[place] !== null)) places.set(start, place);
  });
  return places;
}

/** Where models are fitted too, the span leaves them their window. */
export function outsideSpan(
  outside: readonly OutsideForecasts[],
  data: Series,
  { horizon, window, last }: BacktestRequest,
  hasModels: boolean,
): OutsideSpan {
  const starts = outside.map((each) => [...placesByStart(each, data, horizon).keys()].sort((a, b) => a - b));
  const earliest = Math.max(...starts.map((own) => own[0] ?? Infinity));
  const end = Math.min(...starts.map((own) => own.at(-1) ?? 0)) + horizon;
  const from = Math.max(earliest, end - (last ?? (hasModels ? periodsToTest(end, window) : end)));
  // The stretches keep in step with the first forecast, since a file may have only one for each.
  const begin = earliest + Math.ceil((from - earliest) / horizon) * horizon;
  if (begin + horizon <= end) return { earliest, begin, end };
  throw new InputError(
    "no-common-forecasts",
    `There is no period to test for which ${someOf(outside.map(({ name }) => name))} gave a forecast and the data have an outcome.`,
    "Give data that cover the forecasts' dates.",
  );
}

/** The data and the request that make the models forecast just that span. */
export function withinSpan(data: Series, request: BacktestRequest, span: OutsideSpan): [Series, BacktestRequest] {
  return [sliceSeries(data, 0, span.end), { ...request, last: span.end - span.begin }];
}

/** With no model to fit, only the outcomes that are tested need be sound. */
export function inspectOutcomes(data: Series, { weights }: BacktestRequest, { begin, end }: OutsideSpan): Diagnostic[] {
  const rows = sliceSeries(data, begin, end);
  if (weights) return inspectAssets(rows, weights, "backtest");
  const response = selectColumns(rows, data.names.slice(0, 1));
  checkComplete(response, 1);
  return inspectReturns(response, { purpose: "backtest" });
}

function gapNotes(name: string, missing: readonly string[], periods: number, unused: number): Diagnostic[] {
  return [
    ...when(
      missing.length > 0,
      "warning",
      "missing-forecasts",
      `"${name}" lacks a forecast for ${missing.length} of the ${periods} periods, on which no model is then tested: ${someOf(missing)}.`,
      "Add those forecasts. If bad days are the ones missing, the tests flatter every model.",
    ),
    ...when(
      unused > 0,
      "warning",
      "untested-forecasts",
      `The first ${unused} forecasts of "${name}" are not tested, since the models are first fitted to those periods.`,
      'Give more history, or test them all without rivals by `model: "none"`.',
    ),
  ];
}

/** Outside forecasts in the form of a model's, on the span's periods. */
export function outsideBacktest(
  outside: OutsideForecasts,
  data: Series,
  request: BacktestRequest,
  { earliest, begin, end }: OutsideSpan,
): ModelBacktest {
  const { horizon, weights, last } = request;
  const { name, tau, quantiles, shortfalls } = outside;
  const places = placesByStart(outside, data, horizon);
  const starts = Array.from({ length: Math.floor((end - begin) / horizon) }, (_, i) => begin + i * horizon);
  const picked = (levels: OutsideForecasts["quantiles"]): Float64Array[] =>
    levels.map((values) => Float64Array.from(starts, (start) => values[places.get(start) ?? -1] ?? NaN));
  const labels = periodLabels(data);
  const outcomes = outcomesOf(data, request);
  const forecasts = {
    tau,
    horizon,
    series: weights ? PORTFOLIO : data.names[0],
    origins: starts.map((start) => labels[start - 1] ?? ""),
    dates: starts.map((start) => labels[start + horizon - 1]),
    quantiles: picked(quantiles),
    ...(shortfalls && { shortfalls: picked(shortfalls) }),
    actual: Float64Array.from(starts, (start) => outcomes[start]),
  };
  const missing = forecasts.dates.filter((_, t) => forecasts.quantiles.some((level) => Number.isNaN(level[t])));
  const unused = last === undefined ? [...places.keys()].filter((start) => start >= earliest && start < begin) : [];
  return { forecasts, windows: [], notes: gapNotes(name, missing, starts.length, unused.length) };
}
