import type { Axis, Figure, Plot, Series } from "@eigenprice/core";
import { columnLabel } from "@eigenprice/core/internal";
import { grid, normalDensity } from "@eigenprice/numerics";
import { thin } from "@eigenprice/numerics/internal";
import { centralInnovations, oneStepMoments, type Density } from "../density/conditional.js";

// More rows than a plot has pixels would only enlarge the saved fit.
const MOST_POINTS = 2000;

function historyFigures(density: Density, data: Series): Figure[] {
  const { mean, variance, covariance } = oneStepMoments(density, data.columns);
  const explained = Array.from(mean[0].keys()).slice(density.settings.drop);
  const rows = thin(explained, MOST_POINTS);
  const { dates } = data;
  const x = dates ? rows.map((t) => dates[t]) : rows.map((t) => t + 1);
  const time: Axis = dates ? { label: "Date", scale: "time" } : { label: "Row" };
  const shown = (at: (t: number) => number): Float64Array => Float64Array.from(rows, at);
  const edge = (j: number, sds: number): Float64Array => shown((t) => mean[j][t] + sds * Math.sqrt(variance[j][t]));
  const thinned = rows.length < explained.length ? ` One row in ${rows[1] - rows[0]} is drawn.` : "";
  const figures: Figure[] = [
    {
      id: "snp-conditional-mean",
      title: "The data and their conditional mean",
      caption: `The mean of each row given those before it, with two conditional standard deviations either side.${thinned}`,
      plots: data.names.map((name, j) => ({
        x: time,
        y: { label: columnLabel(data, name) },
        layers: [
          { mark: "band", name: "Conditional mean", x, lower: edge(j, -2), upper: edge(j, 2) },
          { mark: "line", name: "Conditional mean", x, y: edge(j, 0) },
          { mark: "line", name: "Data", x, y: shown((t) => data.columns[j][t]) },
        ],
      })),
    },
    {
      id: "snp-conditional-sd",
      title: "Conditional standard deviation",
      caption: `The standard deviation of each row given those before it, in the data's units.${thinned}`,
      plots: data.names.map((name, j) => ({
        x: time,
        y: { label: `Standard deviation of ${columnLabel(data, name)}` },
        layers: [{ mark: "line", x, y: shown((t) => Math.sqrt(variance[j][t])) }],
      })),
    },
  ];
  if (data.names.length === 1) return figures;
  const correlations = data.names.slice(1).map((name, j): Plot => {
    const y = shown((t) => covariance[j][j + 1][t] / Math.sqrt(variance[j][t] * variance[j + 1][t]));
    return { x: time, y: { label: `Correlation of ${data.names[j]} and ${name}` }, layers: [{ mark: "line", x, y }] };
  });
  const caption = `The correlation of neighbouring series in each row, given the rows before it.${thinned}`;
  return [
    ...figures,
    { id: "snp-conditional-correlation", title: "Conditional correlation", caption, plots: correlations },
  ];
}

function innovationFigure(density: Density, { names }: Series): Figure {
  const x = grid(-5, 5, 201);
  const where = density.layout.varying.length > 0 ? " Its shape depends on the lags, here at the data's mean." : "";
  const which = names.length > 1 ? " Each series' innovation is net of those of the series after it." : "";
  return {
    id: "snp-innovation",
    title: "The innovation's density",
    caption: `The fitted innovation, rescaled to mean 0 and variance 1, against the standard normal.${which}${where}`,
    plots: centralInnovations(density).map((innovation, j) => {
      const shift = innovation.moment(1);
      const spread = Math.sqrt(innovation.moment(2) - shift ** 2);
      return {
        ...(names.length > 1 && { title: names[j] }),
        x: { label: "Standard deviations" },
        y: { label: "Density" },
        layers: [
          { mark: "line", name: "SNP", x, y: x.map((z) => spread * innovation.density(shift + spread * z)) },
          { mark: "line", name: "Normal", x, y: x.map(normalDensity) },
        ],
      };
    }),
  };
}

export function figuresOf(density: Density, data: Series): Figure[] {
  return [...historyFigures(density, data), innovationFigure(density, data)];
}
