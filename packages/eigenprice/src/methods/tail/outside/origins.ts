// Whether a file dates each forecast by the last day that it knew, or by the day that it is for.
import { InputError, type Series } from "@eigenprice/core";
import { correlationOf, looksAhead, outcomesOf, type Weights } from "@eigenprice/risk-evaluation/internal";
import { isQuantile, otherHorizon } from "./choice.js";
import type { FileColumn, ForecastFile } from "./file.js";

export type DatedBy = "origin" | "target";
export type Tested = { readonly data: Series; readonly horizon: number; readonly weights?: Weights };

/** Puts a file's column by the first row of each forecast's outcome. */
export type Placement = (values: Float64Array) => Float64Array;

// The same outcomes still differ a little, by dividends, by rounding and as simple or log returns.
const SAME_OUTCOMES = 0.9;
const MONTH = "YYYY-MM".length;

/** Monthly rows are dated by the first or the last day, as each file likes. */
export function rowFinder({ dates, periodsPerYear }: Series): (date: string) => number | undefined {
  const period = (date: string): string => ((periodsPerYear ?? Infinity) <= 12 ? date.slice(0, MONTH) : date);
  const rows = new Map(dates?.map((date, row) => [period(date), row]));
  return (date) => rows.get(period(date));
}

export function placement({ dates }: ForecastFile, { data, horizon }: Tested, datedBy: DatedBy): Placement {
  const shift = datedBy === "target" ? 1 - horizon : 1;
  const starts = dates.map(rowFinder(data)).map((row = NaN) => row + shift);
  return (values) => {
    const placed = new Float64Array(data.columns[0].length).fill(NaN);
    starts.forEach((start, i) => {
      if (start >= 0 && start + horizon <= placed.length && !Number.isNaN(values[i])) placed[start] = values[i];
    });
    return placed;
  };
}

function checkLead({ file, targets }: ForecastFile, { data, horizon }: Tested): void {
  const rowOf = rowFinder(data);
  const leads = [...(targets ?? [])]
    .map(([origin, target]) => (rowOf(target) ?? NaN) - (rowOf(origin) ?? NaN))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const usual = leads[leads.length >> 1] ?? horizon;
  if (usual !== horizon) throw otherHorizon(file, usual, horizon);
}

/** Which dating makes the file's own outcomes those of the data. It refuses outcomes that neither does. */
function datingOfOutcomes(table: ForecastFile, { outcomes }: FileColumn, tested: Tested): DatedBy | undefined {
  if (!outcomes) return undefined;
  // A file of longer forecasts may well have each day's own outcome beside them.
  const fits = [tested, { ...tested, horizon: 1 }].flatMap((use) =>
    (["target", "origin"] as const).map((datedBy) => ({
      datedBy: use.horizon === tested.horizon ? datedBy : undefined,
      ...correlationOf(placement(table, use, datedBy)(outcomes), outcomesOf(use.data, use)),
    })),
  );
  const [best] = fits
    .filter((fit) => !Number.isNaN(fit.correlation))
    .sort((a, b) => Math.abs(b.correlation) - Math.abs(a.correlation));
  if (!best || Math.abs(best.correlation) > SAME_OUTCOMES) return best?.datedBy;
  throw new InputError(
    "forecasts-of-other-series",
    `The outcomes in ${table.file} are not those of the data at a horizon of ${tested.horizon}: their correlation is ${best.correlation.toFixed(2)}.`,
    "To test the forecasts on their own outcomes, give that file as the data too, with that column as `response`. Otherwise remove the column.",
  );
}

/** The file's dating, where the user has `said` it or the file leaves no doubt. */
export function datingOf(table: ForecastFile, columns: readonly FileColumn[], tested: Tested, said?: DatedBy): DatedBy {
  const { file, hasOrigins } = table;
  checkLead(table, tested);
  const byOutcomes = datingOfOutcomes(table, columns[0], tested);
  if (hasOrigins) return "origin";
  // An outcome that is of the row's own date may stand beside the forecast of the next.
  const known = said ?? (byOutcomes === "origin" ? byOutcomes : undefined);
  if (known) return known;
  const choices =
    'Give `forecastsDatedBy: "origin"` if each date is the last day that its forecast knew, or "target" if it is';
  if (tested.horizon > 1) {
    const message = `${file} does not say whether its dates are before or at the end of the ${tested.horizon} periods forecast.`;
    throw new InputError("unclear-forecast-dates", message, `${choices} the last day of the outcome.`);
  }
  const place = placement(table, tested, "target");
  const returns = outcomesOf(tested.data, tested);
  const early = columns.find((column) => isQuantile(column) && looksAhead(place(column.values), returns));
  if (!early) return "target";
  throw new InputError(
    "forecasts-look-ahead",
    `In ${file}, "${early.heading}" widens on the very day of a large move, so it cannot be a forecast of that day.`,
    `${choices} the day forecast after all.`,
  );
}
