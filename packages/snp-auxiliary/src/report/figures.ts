import type { Axis, Figure, Series } from "@eigenprice/core";
import { grid, normalDensity, thin } from "@eigenprice/numerics";
import { centralInnovation, oneStepMoments, type Density } from "../density/conditional.js";

const MOST_POINTS = 2000;

function historyFigures(density: Density, data: Series): Figure[] {
  const [[name], [values]] = [data.names, data.columns];
  const { mean, variance } = oneStepMoments(density, values);
  const explained = Array.from(values.keys()).slice(density.settings.drop);
  const rows = thin(explained, MOST_POINTS);
  const { dates } = data;
  const x = dates ? rows.map((t) => dates[t]) : rows.map((t) => t + 1);
  const time: Axis = dates ? { label: "Date", scale: "time" } : { label: "Row" };
  const shown = (at: (t: number) => number): Float64Array => Float64Array.from(rows, at);
  const edge = (sds: number): Float64Array => shown((t) => mean[t] + sds * Math.sqrt(variance[t]));
  const thinned = rows.length < explained.length ? ` One row in ${rows[1] - rows[0]} is drawn.` : "";
  return [
    {
      id: "snp-conditional-mean",
      title: "The data and their conditional mean",
      caption: `The mean of each row given those before it, with two conditional standard deviations either side.${thinned}`,
      plots: [
        {
          x: time,
          y: { label: name },
          layers: [
            { mark: "band", name: "Conditional mean", x, lower: edge(-2), upper: edge(2) },
            { mark: "line", name: "Conditional mean", x, y: edge(0) },
            { mark: "line", name: "Data", x, y: shown((t) => values[t]) },
          ],
        },
      ],
    },
    {
      id: "snp-conditional-sd",
      title: "Conditional standard deviation",
      caption: `The standard deviation of each row given those before it, in the data's units.${thinned}`,
      plots: [
        {
          x: time,
          y: { label: `Standard deviation of ${name}` },
          layers: [{ mark: "line", x, y: shown((t) => Math.sqrt(variance[t])) }],
        },
      ],
    },
  ];
}

function innovationFigure(density: Density): Figure {
  const innovation = centralInnovation(density);
  const shift = innovation.moment(1);
  const spread = Math.sqrt(innovation.moment(2) - shift ** 2);
  const x = grid(-5, 5, 201);
  const where = density.layout.varying.length > 0 ? " Its shape depends on the lags, here at the data's mean." : "";
  return {
    id: "snp-innovation",
    title: "The innovation's density",
    caption: `The fitted innovation, rescaled to mean 0 and variance 1, against the standard normal.${where}`,
    plots: [
      {
        x: { label: "Standard deviations" },
        y: { label: "Density" },
        layers: [
          { mark: "line", name: "SNP", x, y: x.map((z) => spread * innovation.density(shift + spread * z)) },
          { mark: "line", name: "Normal", x, y: x.map(normalDensity) },
        ],
      },
    ],
  };
}

export function figuresOf(density: Density, data: Series): Figure[] {
  return [...historyFigures(density, data), innovationFigure(density)];
}
