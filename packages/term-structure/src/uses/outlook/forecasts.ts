import {
  FORECAST_COVERAGE,
  rowCount,
  type CurveFit,
  type Layer,
  type Plot,
  type Series,
  type Table,
} from "@eigenprice/core";
import { grid, mean, quantiles } from "@eigenprice/numerics";
import { unitLabel } from "../../units.js";
import type { Latest } from "./latest.js";
import { NO_WIDENING, pastWidenings, type Widening } from "./past-misses.js";
import { outputOf, type OutlookRequest, type Section } from "./request.js";

// The ends of a 95% band then have a simulation error of about 3% of its half-width.
const FORECAST_PATHS = 2000;

const printedMonths = (horizons: readonly number[]): unknown[] => [horizons[0], 12, horizons[horizons.length - 1]];

/** The whole table is saved. It is printed only at the first horizon, a year, and the last. */
function sectionOf(table: Table, horizons: readonly number[], plots: Plot[]): Section {
  const printed = printedMonths(horizons);
  return {
    tables: [{ ...table, rows: table.rows.filter(([, month]) => printed.includes(month)) }],
    figures: [{ id: table.id, title: table.title, caption: table.note as string, plots }],
    outputs: [outputOf(table)],
  };
}

function fan({ unit }: Latest, title: string, layers: Layer[]): Plot {
  return { title, x: { label: "months ahead" }, y: { label: unitLabel(unit) }, layers };
}

/** The mean, and the 2.5%, 25%, 50%, 75% and 97.5% points. */
function summaryOf(paths: Float64Array, { of50, of95 }: Widening = NO_WIDENING): number[] {
  const [lowest, low, median, high, highest] = quantiles(paths, [0.025, 0.25, 0.5, 0.75, 0.975]);
  const widened = (point: number, factor: number): number => point + (factor - 1) * (point - median);
  return [mean(paths), widened(lowest, of95), widened(low, of50), median, widened(high, of50), widened(highest, of95)];
}

/** The fitted yields of one model, from paths at its estimate. */
export function simulatedForecasts(latest: Latest, data: Series, { months, seed }: OutlookRequest): Section {
  const [{ model, state }] = latest.members;
  const { names, maturities } = latest.observed;
  const widening = pastWidenings(latest.members[0], data);
  const { yields } = model.scenarios(state, {
    periods: months,
    paths: FORECAST_PATHS,
    maturities: [...maturities],
    seed,
  });
  const summaries = yields.map((periods, j) => periods.map((paths, n) => summaryOf(paths, widening?.(j, n + 1))));
  const table: Table = {
    id: "forecasts",
    title: "Forecasts",
    note: widening
      ? "From the last filtered state, without measurement error. A band is widened where the model's own held too few of the file's outcomes."
      : "The bands are the model's own, and may be too narrow. Give over five years of rows, and they are checked against what happened.",
    columns: ["yield", "monthsAhead", "mean", "2.5%", "25%", "median", "75%", "97.5%"],
    rows: summaries.flatMap((rows, j) => rows.map((row, month) => [names[j], month + 1, ...row])),
  };
  const x = grid(0, months, months + 1);
  const plots = summaries.map((rows, j) => {
    const line = (k: number): number[] => [model.zeroYield(state, maturities[j]), ...rows.map((row) => row[k])];
    return fan(latest, names[j], [
      { mark: "band", name: "95% band", x, lower: line(1), upper: line(5) },
      { mark: "band", name: "50% band", x, lower: line(2), upper: line(4) },
      { mark: "line", name: "median", x, y: line(3) },
    ]);
  });
  return sectionOf(table, [1, months], plots);
}

/** Each month's distance in rows. Where a row is longer than a month, each row's, until they cover the months. */
function horizonsOver(months: number, periodsPerYear: number): { months: number; rows: number }[] {
  const step = Math.max(1, 12 / periodsPerYear);
  return Array.from({ length: Math.ceil(months / step) }, (_, n) => ({
    months: (n + 1) * step,
    rows: Math.round(((n + 1) * step * periodsPerYear) / 12),
  }));
}

/** Those asked for, short of any beyond the fitted ones, where a forecast would not start from today's curve. */
function forecastMaturities({ observed }: Latest, { maturities, extrapolate }: OutlookRequest): number[] | undefined {
  const within = maturities?.filter((years) => extrapolate || years <= Math.max(...observed.quotedAt));
  return within?.length === 0 ? undefined : within;
}

/** A fit's own forecasts, of its columns or of the maturities asked for. */
export function fittedForecasts(latest: Latest, fit: CurveFit, data: Series, request: OutlookRequest): Section {
  const { months, tablesOnly } = request;
  const maturities = forecastMaturities(latest, request);
  const { observed } = latest;
  const all = horizonsOver(months, data.periodsPerYear ?? observed.periodsPerYear);
  const printed = printedMonths(all.map((horizon) => horizon.months));
  const horizons = tablesOnly ? all.filter((horizon) => printed.includes(horizon.months)) : all;
  const x = horizons.map((horizon) => horizon.months);
  const forecasts = fit.forecast(data, {
    firstOrigin: rowCount(data) - 1,
    horizons: horizons.map(({ rows }) => rows),
    maturities,
  });
  const yields = (maturities ?? observed.quotedAt).map((years, j) => ({
    years,
    name: observed.names[observed.quotedAt.indexOf(years)] ?? `${years} years`,
    means: forecasts.map((forecast) => forecast.mean[j]),
    lower: forecasts.map((forecast) => forecast.lower[j]),
    upper: forecasts.map((forecast) => forecast.upper[j]),
  }));
  const band = `${100 * FORECAST_COVERAGE}% band`;
  const table: Table = {
    id: "forecasts",
    title: "Forecasts",
    note: `From the last row. The ${band} allows for the uncertainty about parameters.`,
    columns: ["yield", "monthsAhead", "maturity", "mean", "lower", "upper"],
    rows: yields.flatMap(({ name, years, means, lower, upper }) =>
      x.map((month, h) => [name, month, years, means[h], lower[h], upper[h]]),
    ),
  };
  const plots = yields.map(({ name, means, lower, upper }) =>
    fan(latest, name, [
      { mark: "band", name: band, x, lower, upper },
      { mark: "line", name: "mean", x, y: means },
    ]),
  );
  return sectionOf(table, x, plots);
}
