import { InputError, rowCount, rowLabel, sliceSeries } from "@eigenprice/core";
import type { Diagnostic, RollingWindow, Run, Series, TailFit, TailForecaster, Timeline } from "@eigenprice/core";
import { checkComplete, columnLabel, periodLabels, rollWindows, windowSpans } from "@eigenprice/core/internal";
import { z } from "zod";
import { INVALID_FORECASTS, type TailPaths } from "../checked-quantiles.js";
import { rowsFrom } from "../forecast/fitted-rows.js";
import { forecastsOutline, type Forecasts } from "../forecasts.js";
import { inspectFor } from "../inspect.js";
import { dataForEach, runFor } from "../models.js";
import { forPortfolio } from "../portfolio/portfolio.js";
import { outcomesOf, withPortfolio, type Weights } from "../portfolio/valuation.js";
import type { Outlook } from "../scenarios/outlook.js";
import { rootOfTimeNotes } from "../scenarios/tails-ahead.js";
import { scheduleOf, type BacktestOptions, type Schedule } from "./schedule.js";
import { forecastWindow } from "./window-forecasts.js";

/** One model's way through a backtest. */
export type ModelBacktest = {
  /** NaN where a window failed. */
  readonly forecasts: Forecasts;
  /** Each refit: the rows that it used, its quantiles by level, and any trouble. */
  readonly windows: readonly RollingWindow<readonly Float64Array[]>[];
  /** How its forecasts were made, where a reader would not expect it. */
  readonly notes?: readonly Diagnostic[];
};

/** Several models' backtests of one response. `label` is its name with its unit. */
export type Backtests = {
  readonly response: string;
  readonly label: string;
  readonly backtests: readonly ModelBacktest[];
};

export const backtestOutline = z.looseObject({
  forecasts: forecastsOutline,
  windows: z.array(z.looseObject({})).min(1),
});

export const seriesTimeline: Timeline<Series> = { length: rowCount, slice: sliceSeries, label: rowLabel };

/** What a backtest is asked to do. */
export type BacktestRequest = BacktestOptions & { readonly weights?: Weights };

/** Checks the rows that a backtest reads, and says what it assumes of them. */
export function inspectBacktest(
  models: readonly TailForecaster[],
  data: Series,
  request: BacktestRequest,
): Diagnostic[] {
  const schedule = scheduleOf(rowCount(data), request);
  const [{ start }] = windowSpans(schedule.rows, schedule);
  return inspectFor(models, rowsFrom(data, start, NaN), { ...request, purpose: "backtest" });
}

/** Faults in the file itself are refused once, rather than met again in every window. */
function checkData(model: TailForecaster, series: Series, schedule: Schedule): void {
  const [{ start, first }] = windowSpans(rowCount(series), schedule);
  checkComplete(rowsFrom(series, start, 0), 1);
  model.checkSuitable?.(sliceSeries(series, start, first));
}

type Plan = { readonly schedule: Schedule; readonly outlook: Outlook; readonly outcomes: Float64Array };

async function backtestOne(model: TailForecaster, series: Series, plan: Plan, run: Run): Promise<ModelBacktest> {
  const { schedule, outlook, outcomes } = plan;
  const { name, tau, forecastsInOnePass } = model;
  const { horizon } = outlook;
  let notes: Diagnostic[] = [];
  const rollable = {
    ...(model.forRefits?.() ?? model),
    timeline: seriesTimeline,
    forecast(fit: TailFit, rows: Series, first: number): TailPaths {
      notes = rootOfTimeNotes({ name, tau, fit }, outlook);
      return forecastWindow({ name, tau, fit, forecastsInOnePass }, rows, first, outlook);
    },
  };
  const windows = await rollWindows(rollable, series, schedule, run);
  // To pass over these windows would score the model only on the days that it could cope with.
  const breach = windows.find(({ failure }) => failure?.code === INVALID_FORECASTS)?.failure;
  if (breach) throw new InputError(breach.code, breach.message, breach.remedy);

  const [{ first }] = windows;
  const labels = periodLabels(series);
  const starts = Array.from({ length: schedule.last / horizon }, (_, i) => first + i * horizon);
  const gather = (measure: keyof TailPaths): Float64Array[] =>
    tau.map((_, level) => {
      const values = new Float64Array(starts.length).fill(NaN);
      for (const each of windows) values.set(each.forecast?.[measure]?.[level] ?? [], (each.first - first) / horizon);
      return values;
    });
  const forecasts = {
    tau,
    horizon,
    series: series.names[0],
    origins: starts.map((row) => labels[row - 1]),
    dates: starts.map((row) => labels[row + horizon - 1]),
    quantiles: gather("quantiles"),
    ...(windows.some(({ forecast }) => forecast?.shortfalls) && { shortfalls: gather("shortfalls") }),
    actual: Float64Array.from(starts, (row) => outcomes[row]),
  };
  return {
    forecasts,
    notes,
    windows: windows.map((each) => ({ ...each, forecast: each.forecast?.quantiles ?? null })),
  };
}

/** Refits each model on the same windows, and gathers its forecasts. */
export async function walkForward(
  models: readonly TailForecaster[],
  data: Series,
  request: BacktestRequest,
  run: Run,
): Promise<Backtests & { schedule: Schedule }> {
  const { horizon, paths, weights } = request;
  const schedule = scheduleOf(rowCount(data), request);
  const forecasters = forPortfolio(models, weights);
  const each = dataForEach(forecasters, withPortfolio(sliceSeries(data, 0, schedule.rows), weights));
  forecasters.forEach((model, i) => checkData(model, each[i], schedule));
  const outlook = { horizon, paths, key: run.key("paths"), rows: schedule.expanding ? schedule.rows : schedule.window };
  const plan = { schedule, outlook, outcomes: outcomesOf(each[0], request) };
  const backtests = await Promise.all(
    forecasters.map((model, i) => backtestOne(model, each[i], plan, runFor(run, model, i))),
  );
  const [response] = each[0].names;
  return { response, label: columnLabel(each[0], response), backtests, schedule };
}
