import type { Figure, Plot, Table } from "@eigenprice/core";
import { basisPointsPerUnit, rateLabel, benchmarkColumns, maturityLabel } from "@eigenprice/curve-evaluation/internal";
import { mean } from "@eigenprice/numerics";
import { beliefAt } from "@eigenprice/numerics/internal";
import { covarianceOf, momentsAhead } from "../forecasts/moments.js";
import type { Tracking } from "../mixture.js";
import { pooled } from "../weights.js";
import type { CurveHistory } from "./curve-history.js";

// In percent. The classes are finest near zero, where the models differ most.
const CLASS_ENDS = [-Infinity, 0.25, 0.5, 1, 2, 3, 4, 5, 6, 8, 10, 15, 25, Infinity];
// With fewer, the standard error of a standard deviation is over 30% of it.
const FEWEST_CHANGES = 6;

type LevelClass = { label: string; level: number; rows: number; data: number; model: number };

function classLabel(low: number, high: number): string {
  return low === -Infinity ? `below ${high}%` : high === Infinity ? `above ${low}%` : `${low}% to ${high}%`;
}

/** The standard deviation of a column's changes from each level, in basis points a month: the data's and the models' own. */
function classesOf(
  { data, unit }: CurveHistory,
  { filterings, weights, yields }: Tracking,
  column: number,
): LevelClass[] {
  const values = data.columns[column];
  const toPercent = basisPointsPerUnit(unit) / 100;
  const ahead = filterings.map(({ view }) => momentsAhead(view, data.columns.length, yields.years));
  const changes = Array.from(values.subarray(1), (next, row) => ({
    row,
    level: values[row],
    square: (next - values[row]) ** 2,
  })).filter(({ square }) => !Number.isNaN(square));
  const varianceAt = (row: number): number =>
    pooled(weights.after[row], (m) => covarianceOf(ahead[m](beliefAt(filterings[m].history, row)), column, column));
  const monthly = (variances: number[]): number =>
    basisPointsPerUnit(unit) * Math.sqrt(mean(variances) / (12 * yields.years));
  return CLASS_ENDS.slice(1).flatMap((high, n) => {
    const inside = changes.filter(({ level }) => toPercent * level >= CLASS_ENDS[n] && toPercent * level < high);
    if (inside.length < FEWEST_CHANGES) return [];
    return {
      label: classLabel(CLASS_ENDS[n], high),
      level: mean(inside.map(({ level }) => level)),
      rows: inside.length,
      data: monthly(inside.map(({ square }) => square)),
      model: monthly(inside.map(({ row }) => varianceAt(row))),
    };
  });
}

/** Volatility against the level of rates, for a short yield and a long one. */
export function volatilitySection(history: CurveHistory, tracking: Tracking): { table: Table; figure: Figure } {
  const { maturities, unit } = history;
  const shown = benchmarkColumns(maturities, [0.5, 10]).map((j) => ({
    name: maturityLabel(maturities[j]),
    classes: classesOf(history, tracking, j),
  }));
  const title = "Volatility against the level of rates";
  const note =
    "The standard deviation of the next change, in basis points a month. The model's is the one that its prices rest on, without pricing errors or adaptation.";
  const plots = shown.map(({ name, classes }): Plot => {
    const x = classes.map(({ level }) => level);
    return {
      title: name,
      x: { label: `yield (${rateLabel(unit)})` },
      y: { label: "basis points a month" },
      layers: [
        { mark: "line", name: "model", x, y: classes.map(({ model }) => model) },
        { mark: "point", name: "data", x, y: classes.map(({ data }) => data) },
        { mark: "rule", axis: "y", value: 0 },
      ],
    };
  });
  const rows = shown.flatMap(({ name, classes }) =>
    classes.map(({ label, rows: count, data, model }) => [name, label, count, data, model]),
  );
  return {
    table: { id: "volatility", title, note, columns: ["yield", "level", "rows", "data", "model"], rows },
    figure: { id: "volatility", title, caption: note, plots },
  };
}
