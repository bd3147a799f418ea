import { rowCount, type Axis, type Plot, type Series } from "@eigenprice/core";
import { grid, thin } from "@eigenprice/numerics";

const MOST_POINTS = 2000;

/** Lines with one value for each row of the data. */
export function timePlot(data: Series, title: string, y: Axis, lines: Record<string, Float64Array>): Plot {
  const rows = rowCount(data);
  const x = data.dates ? thin(data.dates, MOST_POINTS) : thin(grid(1, rows, rows), MOST_POINTS);
  return {
    title,
    x: data.dates ? { label: "date", scale: "time" } : { label: "row" },
    y,
    layers: Object.entries(lines).map(([name, values]) => ({ mark: "line", name, x, y: thin(values, MOST_POINTS) })),
  };
}
