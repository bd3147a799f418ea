import {
  InputError,
  type Job,
  type MethodContext,
  type Series,
  type Source,
  type TailForecaster,
} from "@eigenprice/core";
import type { ReadingOptions } from "@eigenprice/datasets";
import { riskBacktest } from "@eigenprice/risk-evaluation";
import type { BacktestOptions } from "@eigenprice/risk-evaluation/internal";
import { joinedReading } from "../../../sources/returns.js";
import { jobOn, type Subject } from "../subject.js";
import { atHorizon, levelsToTest } from "./choice.js";
import { readForecastFile } from "./file.js";
import { understand } from "./forecasts.js";
import type { OutsideOptions } from "./options.js";

type Request = OutsideOptions & {
  readonly forecasts: NonNullable<OutsideOptions["forecasts"]>;
  readonly tau?: readonly number[];
  readonly windows: BacktestOptions;
  /** Builds the rivals, once the file has given the levels. */
  modelsAt(tau: number[]): Promise<{ subject: Subject; models: TailForecaster[] }>;
};

/** The backtest of a file's forecasts. They go into the estimator's options, so its config reruns it without the file. */
export async function planOutside(given: Source, request: Request, context: MethodContext): Promise<Job> {
  const { forecasts, forecastsDateColumn, forecastsDatedBy: datedBy, forecastsScale: scale, windows } = request;
  const { sheet, table: place, date } = given;
  const shared = forecasts.file === given.file ? { sheet, table: place, date } : {};
  const source = {
    ...joinedReading(given as ReadingOptions),
    ...shared,
    ...forecasts,
    ...(forecastsDateColumn && { date: forecastsDateColumn }),
  };
  const table = atHorizon(await readForecastFile(source as Source, context), windows.horizon, request.tau);
  const tau = levelsToTest(table, request.tau);
  const { subject, models } = await request.modelsAt(tau);
  if (subject.isMany) {
    const message = "`forecasts` are tested on one series or portfolio at a time.";
    throw new InputError("conflicting-options", message, "Name one series as `response`.");
  }
  const data = (subject.data ?? (await context.read(subject.source))) as Series;
  const { weights } = subject;
  const taken = models.map(({ name }) => name);
  const { outside, notes } = understand(
    table,
    { data, weights, horizon: windows.horizon },
    { tau, datedBy, scale, taken },
  );
  const estimator = riskBacktest({ models, outside, weights, ...windows });
  return jobOn({ ...subject, data, notes: [...(subject.notes ?? []), ...notes] }, "Backtest", estimator);
}
