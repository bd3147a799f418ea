// Which of a file's forecasts a backtest takes.
import { InputError } from "@eigenprice/core";
import { someOf } from "@eigenprice/core/internal";
import { findName } from "@eigenprice/datasets/internal";
import type { FileColumn, ForecastFile } from "./file.js";

export const isQuantile = ({ measure }: FileColumn): boolean => measure !== "shortfall";
export const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];

export function otherHorizon(file: string, found: number, horizon: number): InputError {
  return new InputError(
    "forecasts-of-other-horizon",
    `The forecasts in ${file} have a horizon of ${found}, and the backtest has one of ${horizon}.`,
    `Give \`horizon: ${found}\`.`,
  );
}

/** The columns of this horizon, each with a level. `given` is the level of a file that names none. */
export function atHorizon(table: ForecastFile, horizon: number, given: readonly number[] = []): ForecastFile {
  const { file } = table;
  const columns = table.columns.filter((column) => (column.horizon ?? horizon) === horizon);
  if (!columns.some(isQuantile)) throw otherHorizon(file, table.columns.find(isQuantile)?.horizon as number, horizon);
  const stated = distinct(columns.filter(isQuantile).flatMap(({ tau }) => tau ?? []));
  function withLevel(column: FileColumn): FileColumn {
    const candidates = stated.length > 0 && !isQuantile(column) ? stated : given;
    const tau = column.tau ?? (candidates.length === 1 ? candidates[0] : NaN);
    if (tau > 0 && tau < 1) return { ...column, tau };
    throw new InputError(
      "no-level",
      `${file} does not say at what level "${column.heading}" is.`,
      'Put the level in its heading, as in "VaR 99" and "ES 97.5", or give the one level as `tau: 0.01`.',
    );
  }
  return { ...table, columns: columns.map(withLevel) };
}

/** The levels to test: those asked for, or else all that every model in the file has. */
export function levelsToTest({ file, columns }: ForecastFile, asked: readonly number[] | undefined): number[] {
  const quantiles = columns.filter(isQuantile);
  const all = distinct(quantiles.map(({ tau }) => tau as number)).sort((a, b) => a - b);
  const common = all.filter((tau) =>
    quantiles.every(({ model }) => quantiles.some((other) => other.model === model && other.tau === tau)),
  );
  const levels = asked?.toSorted((a, b) => a - b) ?? common;
  if (levels.length > 0 && levels.every((tau) => common.includes(tau))) return levels;
  const [message, remedy] =
    common.length === 0
      ? [`The models in ${file} have no level in common.`, "Give each its own file, or the same levels."]
      : [
          `The forecasts in ${file} are at τ = ${common.join(", ")}, and not at ${levels.filter((tau) => !common.includes(tau)).join(", ")}.`,
          'Leave out `tau`. A 99% value at risk is at 0.01, and a quantile of gains is headed like "q0.99".',
        ];
  throw new InputError("different-levels", message, remedy);
}

/** Where a file has several series, the columns of this one. */
export function ofSeries({ file, columns }: ForecastFile, response: string): readonly FileColumn[] {
  const names = distinct(columns.flatMap(({ series }) => series ?? []));
  if (names.length < 2) return columns;
  const name = names[findName(names, response)];
  if (name !== undefined) return columns.filter(({ series }) => series === name);
  throw new InputError(
    "forecasts-of-other-series",
    `${file} has forecasts of ${someOf(names)}, and none of "${response}".`,
    "Choose one of those as `response`, or keep the rows of one series.",
  );
}
