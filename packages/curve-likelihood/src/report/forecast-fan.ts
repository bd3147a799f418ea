import { rowCount, rowLabel, type Figure, type Plot } from "@eigenprice/core";
import { rateLabel, benchmarkColumns, maturityLabel } from "@eigenprice/curve-evaluation/internal";
import { grid } from "@eigenprice/numerics";
import { forecastCurves } from "../forecasts/forecast.js";
import type { Tracking } from "../mixture.js";
import type { CurveHistory } from "./curve-history.js";

// Twice the longest horizon that the scoreboard tests. A longer fan would squeeze those months out of sight.
const FAN_MONTHS = 24;

export function forecastFan(
  { data, maturities, unit, decomposition }: CurveHistory,
  { tracked, weights, yields }: Tracking,
): Figure {
  const last = rowCount(data) - 1;
  const monthsPerRow = 12 * yields.years;
  const horizons = [
    ...new Set(grid(1, FAN_MONTHS, FAN_MONTHS).map((months) => Math.max(1, Math.round(months / monthsPerRow)))),
  ];
  const shown = benchmarkColumns(maturities);
  const forecasts = forecastCurves(tracked, weights.after, yields, {
    firstOrigin: last,
    horizons,
    maturities: shown.map((j) => maturities[j]),
  });
  const past = [...horizons.filter((rows) => rows <= last).reverse(), 0];
  const x = [0, ...horizons].map((rows) => rows * monthsPerRow);
  const plots = shown.map((j, n): Plot => {
    const now = Number.isNaN(data.columns[j][last]) ? decomposition.fitted[j][last] : data.columns[j][last];
    const line = (part: "mean" | "lower" | "upper"): number[] => [
      now,
      ...forecasts.map((forecast) => forecast[part][n]),
    ];
    return {
      title: maturityLabel(maturities[j]),
      x: { label: `months from ${rowLabel(data, last)}` },
      y: { label: rateLabel(unit) },
      layers: [
        { mark: "band", name: "90% band", x, lower: line("lower"), upper: line("upper") },
        { mark: "line", name: "forecast", x, y: line("mean") },
        {
          mark: "line",
          name: "observed",
          x: past.map((rows) => -rows * monthsPerRow),
          y: past.map((rows) => data.columns[j][last - rows]),
        },
      ],
    };
  });
  return {
    id: "forecasts",
    title: "Forecasts",
    caption: "The bands allow for shocks, pricing errors and the uncertainty about the parameters.",
    plots,
  };
}
