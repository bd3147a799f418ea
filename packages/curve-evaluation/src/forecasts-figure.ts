import { FORECAST_COVERAGE, rowCount } from "@eigenprice/core";
import type { CurveForecast, CurveForecastRequest, Figure, Layer, Series } from "@eigenprice/core";
import type { CurveOptions } from "./curve-data.js";
import { horizonsInMonths, inMonths } from "./horizons.js";
import { rateLabel } from "./units.js";

export const BAND = `${100 * FORECAST_COVERAGE}% band`;

export type Ahead = CurveForecast & { readonly months: number };

/** The forecasts from the last row, each with its horizon in months. */
export function forecastsAhead(forecast: (request: CurveForecastRequest) => CurveForecast[], data: Series): Ahead[] {
  const horizons = horizonsInMonths(data.periodsPerYear ?? NaN);
  const forecasts = forecast({ firstOrigin: rowCount(data) - 1, horizons: horizons.map(({ rows }) => rows) });
  return forecasts.map((each, h) => ({ ...each, months: horizons[h].months }));
}

export function forecastsFigure(data: Series, { maturities, unit }: CurveOptions, forecasts: readonly Ahead[]): Figure {
  const order = [...maturities.keys()].sort((a, b) => maturities[a] - maturities[b]);
  const x = order.map((j) => maturities[j]);
  const ordered = (values: Float64Array): number[] => order.map((j) => values[j]);
  const latest = order.map((j) => data.columns[j][rowCount(data) - 1]);
  return {
    id: "forecasts",
    title: "Forecasts of the curve",
    caption: "The curve that the model expects at each horizon, beside the last one observed.",
    plots: forecasts.map(({ months, mean, lower, upper }) => {
      const band: Layer = { mark: "band", name: BAND, x, lower: ordered(lower), upper: ordered(upper) };
      return {
        title: `${inMonths(months)} ahead`,
        x: { label: "maturity in years" },
        y: { label: rateLabel(unit) },
        layers: [
          ...(lower.some(Number.isFinite) ? [band] : []),
          { mark: "line", name: "forecast", x, y: ordered(mean) },
          { mark: "point", name: "last observed", x, y: latest },
        ],
      };
    }),
  };
}
