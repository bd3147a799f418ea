import { rowCount, rowLabel, type Figure, type Layer, type Plot } from "@eigenprice/core";
import { timePlot } from "@eigenprice/core/internal";
import { basisPointsPerUnit, rateLabel, benchmarkColumns, maturityLabel } from "@eigenprice/curve-evaluation/internal";
import { grid, transpose } from "@eigenprice/numerics";
import { along } from "@eigenprice/numerics/internal";
import type { CurveHistory } from "./curve-history.js";

// More curves than this hide each other.
const CURVE_DATES = 5;

export function curveFigure({ data, maturities, unit, decomposition: { fitted } }: CurveHistory): Figure {
  const y = { label: rateLabel(unit) };
  const order = maturities.map((_, j) => j).sort((a, b) => maturities[a] - maturities[b]);
  const x = order.map((j) => maturities[j]);
  const curves = grid(0, rowCount(data) - 1, CURVE_DATES)
    .map(Math.round)
    .flatMap((row): Layer[] => [
      { mark: "line", name: rowLabel(data, row), x, y: order.map((j) => fitted[j][row]) },
      { mark: "point", name: rowLabel(data, row), x, y: order.map((j) => data.columns[j][row]) },
    ]);
  const lines = benchmarkColumns(maturities).map((j) => ({ name: maturityLabel(maturities[j]), values: fitted[j] }));
  return {
    id: "fitted-curves",
    title: "The curve through time",
    caption: "Lines are fitted yields, each from the rows up to its date. Points are observed yields.",
    plots: [timePlot(data, "", y, lines), { x: { label: "maturity (years)" }, y, layers: curves }],
  };
}

export function errorFigure({ data, maturities, unit, decomposition: { fitted } }: CurveHistory): Figure {
  const shown = benchmarkColumns(maturities, [Math.min(...maturities), 2, 5, Math.max(...maturities)]);
  return {
    id: "fitting-errors",
    title: "Pricing errors",
    caption: "Each observed yield less the fitted one.",
    plots: shown.map((j) => {
      const values = along(data.columns[j], fitted[j], -1).map((error) => basisPointsPerUnit(unit) * error);
      return timePlot(data, maturityLabel(maturities[j]), { label: "basis points" }, [{ values }]);
    }),
  };
}

export function premiumFigure({ data, maturities, unit, decomposition }: CurveHistory): Figure {
  const { fitted, expectedShortRate, premiumLower, premiumUpper } = decomposition;
  const y = { label: rateLabel(unit) };
  const plots = benchmarkColumns(maturities, [10, 2]).flatMap((j): Plot[] => {
    const label = maturityLabel(maturities[j]);
    const premium = timePlot(data, `${label} term premium`, y, [
      { name: "term premium", values: along(fitted[j], expectedShortRate[j], -1) },
      { values: premiumLower[j] },
      { values: premiumUpper[j] },
    ]);
    const [line, lower, upper] = premium.layers as Extract<Layer, { y: unknown }>[];
    const band: Layer = { mark: "band", name: "95% band", x: line.x, lower: lower.y, upper: upper.y };
    return [
      { ...premium, layers: [band, line, { mark: "rule", axis: "y", value: 0 }] },
      timePlot(data, `${label} yield`, y, [
        { name: "fitted yield", values: fitted[j] },
        { name: "expected short rate", values: expectedShortRate[j] },
      ]),
    ];
  });
  return {
    id: "term-premia",
    title: "Term premia",
    caption:
      "A term premium is the fitted yield less the short rate expected on average over the bond's life. Its band is the uncertainty about the parameters and, in a pool, about the member.",
    plots,
  };
}

export function weightFigure({ data }: CurveHistory, names: readonly string[], weights: readonly number[][]): Figure {
  const lines = transpose(weights).map((values, m) => ({ name: names[m], values }));
  return {
    id: "weights",
    title: "The members' weights",
    caption: "Each member's weight follows its log densities over about the last year.",
    plots: [timePlot(data, "", { label: "weight" }, lines)],
  };
}
