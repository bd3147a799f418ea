import type { Axis, Numbers, Plot } from "./contracts/report.js";
import type { Series } from "./series.js";

const MOST_POINTS = 2000;

/** Lines with one value for each row of the data, thinned where there are very many. */
export function timePlot(
  { dates }: Pick<Series, "dates">,
  title: string,
  y: Axis,
  lines: readonly { name?: string; values: Numbers }[],
): Plot {
  const count = lines[0].values.length;
  const stride = Math.ceil(count / MOST_POINTS);
  const rows = Array.from({ length: Math.ceil(count / stride) }, (_, n) => n * stride);
  const x = dates ? rows.map((row) => dates[row]) : rows.map((row) => row + 1);
  return {
    title: title || undefined,
    x: dates ? { label: "date", scale: "time" } : { label: "row" },
    y,
    layers: lines.map(({ name, values }) => ({ mark: "line", name, x, y: rows.map((row) => values[row]) })),
  };
}
