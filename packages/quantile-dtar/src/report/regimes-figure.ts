import { rowCount, type Figure, type Layer, type Plot, type Series } from "@eigenprice/core";
import { columnLabel } from "@eigenprice/core/internal";
import { mean } from "@eigenprice/numerics";
import { thin } from "@eigenprice/numerics/internal";
import type { Forecasts } from "@eigenprice/risk-evaluation";
import { counted, levelName } from "@eigenprice/risk-evaluation/internal";
import { regimeRows } from "../regression/columns.js";
import type { Rule } from "../rule.js";
import { lagged, withRangeColumn } from "../structure.js";

// Enough to show the cloud's shape, and few enough for the lines to stand out.
const MOST_POINTS = 800;
// Each regime's line joins the means of so many equal groups of its rows.
const GROUPS = 12;

/** The fitted quantile averaged over neighbouring values of `z`, with a break at the threshold. */
function quantileLine(z: Float64Array, quantile: Float64Array, threshold: number): { x: number[]; y: number[] } {
  const groups = regimeRows(z, threshold).flatMap((rows) => {
    const ordered = rows.toSorted((a, b) => z[a] - z[b]);
    const edge = (group: number): number => Math.floor((group * ordered.length) / GROUPS);
    return [...Array.from({ length: GROUPS }, (_, i) => ordered.slice(edge(i), edge(i + 1))), []];
  });
  const meansOf = (values: Float64Array): number[] => groups.map((rows) => mean(rows.map((row) => values[row])));
  return { x: meansOf(z), y: meansOf(quantile) };
}

/** The outcomes and the quantiles against the threshold variable, in a plot for each delay that a level has. */
export function regimesFigure({ structure, levels, ranges }: Rule, data: Series, fitted: Forecasts): Figure {
  const variable = structure.thresholdVariable as string;
  const series = withRangeColumn(structure, data, ranges);
  const splits = levels.flatMap(({ tau, split }, level) => (split ? [{ tau, level, ...split }] : []));
  const plots = [...new Set(splits.map(({ delay }) => delay))].map((delay): Plot => {
    const z = lagged(structure, series, variable, delay, rowCount(series));
    const lines = splits
      .filter((split) => split.delay === delay)
      .flatMap(({ tau, level, threshold }): Layer[] => [
        { mark: "line", name: levelName(tau), ...quantileLine(z, fitted.quantiles[level], threshold) },
        { mark: "rule", name: levelName(tau), axis: "x", value: threshold },
      ]);
    return {
      x: { label: `${columnLabel(data, variable)}, ${counted(delay, "period")} earlier` },
      y: { label: columnLabel(data, structure.response) },
      layers: [{ mark: "point", x: thin(z, MOST_POINTS), y: thin(fitted.actual, MOST_POINTS) }, ...lines],
    };
  });
  return {
    id: "regimes",
    title: "The quantiles on each side of their thresholds",
    caption:
      "Each line is the mean fitted quantile at that value of the threshold variable, and breaks at its dashed threshold. The points are a sample of the outcomes.",
    plots,
  };
}
