import type { Output } from "@eigenprice/core";
import { stackOutputs } from "@eigenprice/core/internal";
import { z } from "zod";

/** Forecasts of consecutive periods, or of consecutive stretches of a longer horizon. A missing one, or an outcome not yet known, is NaN. */
export type Forecasts = {
  readonly tau: readonly number[];
  /** The last period whose data each forecast uses. */
  readonly origins: readonly string[];
  /** The period that each is for, or the last of its horizon. */
  readonly dates: readonly string[];
  /** By level, then by period. */
  readonly quantiles: readonly Float64Array[];
  /** The mean outcome beyond each quantile, signed as it is. Left out where the model gives none. */
  readonly shortfalls?: readonly Float64Array[];
  readonly actual: Float64Array;
  /** The name of what is forecast. */
  readonly series?: string;
  /** The periods that each outcome spans. Default 1. */
  readonly horizon?: number;
};

export const forecastsOutline = z.looseObject({
  tau: z.array(z.number()).min(1),
  origins: z.array(z.string()).min(1),
  dates: z.array(z.string()).min(1),
  quantiles: z.array(z.instanceof(Float64Array)).min(1),
  actual: z.instanceof(Float64Array),
});

export function sliceForecasts(all: Forecasts, start: number, end?: number): Forecasts {
  return {
    ...all,
    origins: all.origins.slice(start, end),
    dates: all.dates.slice(start, end),
    quantiles: all.quantiles.map((level) => level.slice(start, end)),
    ...(all.shortfalls && { shortfalls: all.shortfalls.map((level) => level.slice(start, end)) }),
    actual: all.actual.slice(start, end),
  };
}

/** One row for each period and level. */
export function forecastsOutput({ tau, origins, dates, quantiles, actual }: Forecasts): Output {
  const column = <T>(at: (period: number, level: number) => T): T[] =>
    dates.flatMap((_, period) => tau.map((_, level) => at(period, level)));
  return {
    name: "forecasts",
    columns: [
      { name: "origin", values: column((period) => origins[period]) },
      { name: "date", values: column((period) => dates[period]) },
      { name: "tau", values: column((_, level) => tau[level]) },
      { name: "quantile", values: column((period, level) => quantiles[level][period]) },
      { name: "actual", values: column((period) => actual[period]) },
    ],
  };
}

export type ModelForecasts = { readonly name: string; readonly forecasts: Forecasts };

/** Several models' tables, one under another, with the shortfall, the model and the series. */
export function modelsOutput(models: readonly ModelForecasts[]): Output {
  return stackOutputs(
    models.map(({ name, forecasts }) => {
      const { tau, dates, shortfalls, series = "" } = forecasts;
      const { columns, ...output } = forecastsOutput(forecasts);
      const shortfall = dates.flatMap((_, period) => tau.map((_, level) => shortfalls?.[level][period] ?? NaN));
      const added = [
        { name: "shortfall", values: shortfall },
        { name: "model", values: shortfall.map(() => name) },
        { name: "series", values: shortfall.map(() => series) },
      ];
      return { ...output, columns: [...columns, ...added] };
    }),
  );
}
