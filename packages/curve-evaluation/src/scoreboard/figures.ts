import type { CurveFit, Figure, Series } from "@eigenprice/core";
import { timePlot } from "@eigenprice/core/internal";
import { premiumColumn, type CurveOptions } from "../curve-data.js";
import { inMonths } from "../horizons.js";
import { rateLabel } from "../units.js";
import { logScoreGains, type Standings } from "./standings.js";

function runningTotals(values: readonly number[]): number[] {
  let total = 0;
  return values.map((value) => (total += value));
}

export function logScoreFigure({ models, reference, rows }: Standings, { dates }: Series): Figure[] {
  const lines = models.flatMap((model) => {
    const gains = logScoreGains(model, reference);
    return gains ? [{ name: model.name, values: runningTotals(gains) }] : [];
  });
  if (lines.length < 2) return [];
  const scored = { dates: dates && rows.map((row) => dates[row]) };
  return [
    {
      id: "log-scores",
      title: `Cumulative log score, less that of ${reference?.name}`,
      caption: `A line rises while its model forecasts the whole curve better than ${reference?.name} does. A cliff is a curve that the model thought nearly impossible.`,
      plots: [timePlot(scored, "", { label: "cumulative difference" }, lines)],
    },
  ];
}

export function errorRatioFigure({ models }: Standings, maturities: readonly number[]): Figure {
  const order = [...maturities.keys()].sort((a, b) => maturities[a] - maturities[b]);
  return {
    id: "error-ratios",
    title: "Forecast errors over the random walk's",
    caption: "Root mean square errors out of sample. Below 1, a model forecasts better than the last curve does.",
    plots: models[0].horizons.map(({ months }, h) => ({
      title: `${inMonths(months)} ahead`,
      x: { label: "maturity in years" },
      y: { label: "ratio" },
      layers: [
        { mark: "rule", axis: "y", value: 1 },
        ...models.map(({ name, horizons }) => ({
          mark: "line" as const,
          name,
          x: order.map((j) => maturities[j]),
          y: order.map((j) => horizons[h].byMaturity[j].errorRatio),
        })),
      ],
    })),
  };
}

export function premiumFigure(fits: readonly CurveFit[], data: Series, { maturities, unit }: CurveOptions): Figure[] {
  const j = premiumColumn(maturities);
  const lines = fits
    .map((fit) => {
      const { fitted, expectedShortRate } = fit.decompose(data);
      return { name: fit.report.name, values: fitted[j].map((value, row) => value - expectedShortRate[j][row]) };
    })
    .filter(({ values }) => values.some(Number.isFinite));
  if (lines.length < 2) return [];
  return [
    {
      id: "term-premia",
      title: `Each model's term premium in ${data.names[j]}`,
      caption:
        "From the fits to all the data. Models that price the curve alike can still differ in what they expect of rates.",
      plots: [timePlot(data, "", { label: rateLabel(unit) }, lines)],
    },
  ];
}
