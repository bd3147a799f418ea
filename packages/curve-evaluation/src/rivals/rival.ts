import { FORECAST_COVERAGE, InputError, rowCount, inspectYields } from "@eigenprice/core";
import type { CurveEstimator, CurveFit, CurveForecast, CurveForecastRequest } from "@eigenprice/core";
import type { Component, Decomposition, Diagnostic, Plain, ReportDraft, Series } from "@eigenprice/core";
import { normalQuantile } from "@eigenprice/numerics";
import { z } from "zod";
import { curveAnswer } from "../answer.js";
import { checkFrequency, observedColumns, type CurveOptions } from "../curve-data.js";
import { forecastsAhead, forecastsFigure } from "../forecasts-figure.js";
import { seriesOutline } from "../outlines.js";
import { curveOutputs, latestForecasts } from "../outputs.js";
import { pricingErrors } from "../pricing-errors.js";

// Two years of monthly rows: a regression on five factors then has four rows for each coefficient.
const FEWEST_ROWS = 24;
// Three factors price a smooth government curve to under 10 bp, and a bootstrapped one to under 20.
const LARGEST_USUAL_ERROR_BP = 25;
const BAND_IN_SDS = normalQuantile((1 + FORECAST_COVERAGE) / 2);

export type RivalStatistics = {
  /** The root mean square pricing error, in basis points. The random walk prices nothing, and has none. */
  readonly rmseBp?: number;
};

export type RivalFit = CurveFit<RivalStatistics>;

/** A rival's own part of its report. */
export type Description = Pick<ReportDraft, "summary" | "terms" | "diagnostics" | "figures">;

/** The outline of a rival's payload, given that of its estimates. */
export function rivalPayload(estimates: z.ZodType): z.ZodType {
  return z.looseObject({ estimates, data: seriesOutline });
}

/** A normal forecast of every fitted column. */
export type NormalForecast = { readonly mean: ArrayLike<number>; readonly variance: ArrayLike<number> };

/** A rival at its estimates. */
export interface RivalModel {
  forecaster(data: Series): (origin: number, horizon: number) => NormalForecast;
  fitted?(data: Series): Float64Array[];
  expectedShortRate?(data: Series): Float64Array[];
  logScores?(data: Series): Float64Array;
}

/** What one rival adds to the life cycle that they share. */
export interface Rival<Estimates extends Plain> {
  readonly name: string;
  /** How many rows ahead its regressions look. Default: 1. */
  lead?(periodsPerYear: number): number;
  estimate(data: Series, periodsPerYear: number): Estimates;
  model(estimates: Estimates): RivalModel;
  describe(estimates: Estimates, data: Series): Description;
}

function decompose(model: RivalModel, data: Series): Decomposition {
  const unknown = data.columns.map((column) => new Float64Array(column.length).fill(NaN));
  return {
    fitted: model.fitted?.(data) ?? unknown,
    expectedShortRate: model.expectedShortRate?.(data) ?? unknown,
    premiumLower: unknown,
    premiumUpper: unknown,
  };
}

function poorFit(rmseBp = 0): Diagnostic[] {
  if (rmseBp <= LARGEST_USUAL_ERROR_BP) return [];
  return [
    {
      code: "large-pricing-errors",
      severity: "warning",
      message: `The model misprices the yields by ${rmseBp.toFixed(0)} bp, and what it says of them is no more accurate.`,
      remedy:
        "Check the maturities and the yield type, and see in its table of pricing errors which columns are worst.",
    },
  ];
}

function columnsAt(name: string, fitted: readonly number[], wanted: readonly number[]): number[] {
  const unknown = wanted.find((years) => !fitted.includes(years));
  if (unknown === undefined) return wanted.map((years) => fitted.indexOf(years));
  throw new InputError(
    "unknown-maturity",
    `${name} forecasts only the maturities that it was fitted to, and ${unknown} years is not one.`,
    `Choose from ${fitted.join(", ")}.`,
  );
}

function forecast(
  model: RivalModel,
  data: Series,
  { firstOrigin, horizons }: CurveForecastRequest,
  columns: readonly number[],
): CurveForecast[] {
  const forecaster = model.forecaster(data);
  const origins = Array.from({ length: rowCount(data) - firstOrigin }, (_, i) => firstOrigin + i);
  return origins.flatMap((origin) =>
    horizons.map((horizon) => {
      const { mean, variance } = forecaster(origin, horizon);
      const at = (sds: number): Float64Array =>
        Float64Array.from(columns, (j) => (sds === 0 ? mean[j] : mean[j] + sds * Math.sqrt(variance[j])));
      return { origin, horizon, mean: at(0), lower: at(-BAND_IN_SDS), upper: at(BAND_IN_SDS) };
    }),
  );
}

/** Makes a rival into the body of a `CurveEstimator`. */
export function rivalEstimator<Estimates extends Plain>(
  options: CurveOptions,
  rival: Rival<Estimates>,
): Omit<CurveEstimator<RivalFit>, keyof Component> {
  const { name } = rival;
  const { maturities, unit } = options;

  function check(data: Series): number {
    const periodsPerYear = checkFrequency(data);
    const needed = FEWEST_ROWS + (rival.lead?.(periodsPerYear) ?? 1) - 1;
    const rows = data.columns[0].filter((_, row) => observedColumns(data, row).length > 0).length;
    if (rows >= needed) return periodsPerYear;
    throw new InputError(
      "too-few-observations",
      `The data have ${rows} rows with a yield, and ${name} needs at least ${needed}.`,
      "Widen the date range or use a longer series.",
    );
  }

  return {
    name,
    inspect: (data) => inspectYields(data, options),
    check,
    async estimate(data) {
      const estimates = rival.estimate(data, check(data));
      const model = rival.model(estimates);
      const decomposition = decompose(model, data);
      const errors = model.fitted && pricingErrors(data, maturities, unit, decomposition.fitted);
      const forecasts = forecastsAhead((request) => forecast(model, data, request, [...maturities.keys()]), data);
      const own = rival.describe(estimates, data);
      const report: ReportDraft = {
        name,
        ...(errors && {
          statistics: { rmseBp: errors.rmseBp } satisfies RivalStatistics,
          labels: { rmseBp: "Pricing error (basis points)" },
          tables: [errors.table],
        }),
        ...own,
        answer: curveAnswer(
          { ...options, data, decomposition },
          { rmseBp: errors?.rmseBp, figure: own.figures?.[0]?.id, forecasts },
        ),
        figures: [...(own.figures ?? []), forecastsFigure(data, options, forecasts)],
        diagnostics: [...poorFit(errors?.rmseBp), ...(own.diagnostics ?? [])],
      };
      return { report, payload: { estimates, data } };
    },
    restore(saved) {
      const { estimates, data: sample } = saved.payload as { estimates: Estimates; data: Series };
      const model = rival.model(estimates);
      const fit: RivalFit = {
        saved,
        report: saved.report,
        observed: { names: sample.names, maturities, unit, periodsPerYear: sample.periodsPerYear ?? undefined },
        forecast: (data, request) =>
          forecast(model, data, request, columnsAt(name, maturities, request.maturities ?? maturities)),
        decompose: (data) => decompose(model, data),
        logScores: model.logScores,
        outputs: async () => curveOutputs(name, sample, maturities, fit, latestForecasts(fit, sample)),
      };
      return fit;
    },
  };
}
