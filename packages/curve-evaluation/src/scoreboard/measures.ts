import { rowCount, type CurveForecast, type RateUnit, type Series } from "@eigenprice/core";
import type { Span } from "@eigenprice/core/internal";
import { dieboldMariano, mean, sum, type Comparison } from "@eigenprice/numerics";
import { observedColumns } from "../curve-data.js";
import { percentPerUnit } from "../units.js";
import { scoredColumns } from "./test-period.js";
import type { CurveWindow } from "./walk-forward.js";

/** A row, and those of its columns that are scored. They depend on the data alone, so every model has the same. */
export type ScoredRow = { readonly row: number; readonly columns: readonly number[] };

/** The rows that the windows forecast, or with a shift of −1 the rows that they forecast from. */
export function scoredRows(data: Series, spans: readonly Span[], shift: 0 | -1): ScoredRow[] {
  return spans.flatMap(({ first, end }) => {
    const isScored = scoredColumns(data, first);
    return Array.from({ length: end - first }, (_, i) => first + i + shift)
      .map((row) => ({ row, columns: observedColumns(data, row).filter((j) => isScored[j]) }))
      .filter(({ columns }) => columns.length > 0);
  });
}

/** Each scored row's log density in percent, with NaN where its window failed. Undefined for a model with no density. */
export function logScoresOf(
  windows: readonly CurveWindow[],
  rows: readonly ScoredRow[],
  unit: RateUnit,
): number[] | undefined {
  if (!windows.some(({ forecast }) => forecast?.logScores)) return undefined;
  const all = windows.flatMap(({ first, end, forecast }) => [
    ...(forecast?.logScores ?? new Float64Array(end - first).fill(NaN)),
  ]);
  return rows.map(({ row, columns }) => all[row - windows[0].first] - columns.length * Math.log(percentPerUnit(unit)));
}

/** How the forecasts at one horizon fared. Ratios are of root mean square errors, over the random walk's. */
export type Accuracy = {
  readonly forecasts: number;
  readonly errorRatio: number;
  readonly coverage: number;
  readonly byMaturity: readonly { readonly rmse: number; readonly errorRatio: number; readonly coverage: number }[];
  /** Of squared errors, the model's less the random walk's. */
  readonly test: Comparison;
  /** Whether the model forecast every scored cell. */
  readonly isComplete: boolean;
};

type Cell = { readonly column: number; readonly loss: number; readonly benchmark: number; readonly covered: number };

function summarise(cells: readonly Cell[]): Accuracy["byMaturity"][number] {
  const losses = cells.map(({ loss }) => loss);
  return {
    rmse: Math.sqrt(mean(losses)),
    errorRatio: Math.sqrt(sum(losses) / sum(cells.map(({ benchmark }) => benchmark))),
    coverage: mean(cells.map(({ covered }) => covered)),
  };
}

/** Scores the cells that are observed both at the origin and at the horizon. A missing forecast makes a measure NaN. */
export function accuracyOf(
  forecasts: readonly CurveForecast[],
  data: Series,
  origins: readonly ScoredRow[],
  horizon: number,
): Accuracy {
  const byOrigin = new Map(forecasts.filter((each) => each.horizon === horizon).map((each) => [each.origin, each]));
  const curves = origins
    .filter(({ row }) => row + horizon < rowCount(data))
    .map(({ row, columns }) =>
      columns.flatMap((column): Cell[] => {
        const actual = data.columns[column][row + horizon];
        if (Number.isNaN(actual)) return [];
        const forecast = byOrigin.get(row);
        const loss = (actual - (forecast?.mean[column] ?? NaN)) ** 2;
        const inside = (actual - (forecast?.lower[column] ?? NaN)) * ((forecast?.upper[column] ?? NaN) - actual);
        const covered = Number.isNaN(inside) ? NaN : Number(inside >= 0);
        return [{ column, loss, benchmark: (actual - data.columns[column][row]) ** 2, covered }];
      }),
    )
    .filter((cells) => cells.length > 0);
  const cells = curves.flat();
  const { errorRatio, coverage } = summarise(cells);
  const differences = curves.map((each) => mean(each.map(({ loss, benchmark }) => loss - benchmark)));
  return {
    forecasts: curves.length,
    errorRatio,
    coverage,
    byMaturity: data.columns.map((_, j) => summarise(cells.filter(({ column }) => column === j))),
    test: dieboldMariano(differences, horizon),
    isComplete: cells.every(({ loss }) => Number.isFinite(loss)),
  };
}
