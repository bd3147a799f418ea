// Turns a file's forecasts into those that a backtest takes, and says how they were understood.
import { dataNote, InputError, type Diagnostic } from "@eigenprice/core";
import { someOf } from "@eigenprice/core/internal";
import type { OutsideForecasts } from "@eigenprice/risk-evaluation";
import { isJudged, outcomesOf, PORTFOLIO, scaleOf, signOf, type Target } from "@eigenprice/risk-evaluation/internal";
import { QUANTILE } from "../options.js";
import { distinct, isQuantile, ofSeries } from "./choice.js";
import type { FileColumn, ForecastFile } from "./file.js";
import { datingOf, placement, rowFinder, type DatedBy, type Placement, type Tested } from "./origins.js";

export type Understanding = {
  readonly tau: readonly number[];
  readonly datedBy?: DatedBy;
  readonly scale?: number;
  /** The names of the models that are fitted. */
  readonly taken: readonly string[];
};

// Returns whose mean size is below this are decimals, since no market moves so little in percent.
const DECIMAL_SIZE = 0.05;
// Outcomes that differ in size by less than this share are in the same unit.
const SAME_SIZE = 0.1;

const meanSize = (values: readonly number[]): number =>
  values.reduce((total, value) => total + Math.abs(value), 0) / values.length;

function targetOf(tested: Tested): Target {
  const { dates, names, columns, provenance } = tested.data;
  if (!dates)
    throw new InputError(
      "no-dates",
      "`forecasts` are matched by date, and the data have none.",
      "Add a column of dates.",
    );
  const measure = provenance?.fromPrices?.[names[0]];
  const isDecimal = measure === undefined && meanSize([...columns[0]].filter(Number.isFinite)) < DECIMAL_SIZE;
  return { dates, outcomes: outcomesOf(tested.data, tested), otherUnit: isDecimal ? 0.01 : 100 };
}

/** Whether a file's outcomes are the data's to the last digit. Those in a unit of their own, such as dollars, are refused. */
function hasSameOutcomes(file: string, own: Float64Array, { outcomes, otherUnit }: Target, horizon: number): boolean {
  const rows = [...own.keys()].filter((row) => !Number.isNaN(own[row] + outcomes[row]));
  const ratio = meanSize(rows.map((row) => outcomes[row])) / meanSize(rows.map((row) => own[row]));
  if (horizon > 1 || ![1, otherUnit ?? 1].every((unit) => Math.abs(ratio / unit - 1) > SAME_SIZE))
    return rows.length > 0 && rows.every((row) => own[row] === outcomes[row]);
  throw new InputError(
    "forecasts-of-other-size",
    `The outcomes in ${file} are ${+(1 / ratio).toPrecision(3)} times the size of the data's, so its forecasts are in another unit.`,
    "Give the factor that puts them in the data's unit as `forecastsScale`, or give that file as the data too, with its outcomes as `response`.",
  );
}

type Converted = FileColumn & { readonly sign: number; readonly scale: number };

/** Each column by the first row of its outcome, with the factors that give it the outcomes' sign and unit. */
function converted(
  file: string,
  columns: readonly FileColumn[],
  place: Placement,
  target: Target,
  scale?: number,
): Converted[] {
  const judged = columns.map((column) => {
    const label = `In ${file}, "${column.heading}"`;
    const own = { label, tau: column.tau as number, isShortfall: !isQuantile(column), values: place(column.values) };
    const factors = isJudged(own, target)
      ? { sign: signOf(own, target), scale: scale ?? scaleOf(own, target) }
      : undefined;
    return { column: { ...column, values: own.values }, factors };
  });
  // A quantile near the middle is written as the tails beside it are.
  const usual = judged.find(({ factors }) => factors)?.factors ?? { sign: 1, scale: scale ?? 1 };
  return judged.map(({ column, factors = usual }) => ({ ...column, ...factors }));
}

/** `dates` has the last date of the outcome that starts at each row. */
function modelFrom(
  name: string,
  columns: readonly Converted[],
  levels: readonly number[],
  dates: readonly string[],
): OutsideForecasts {
  const rows = [...dates.keys()].filter((row) => columns.some(({ values }) => !Number.isNaN(values[row])));
  const byLevel = (some: readonly Converted[]): (number | null)[][] =>
    levels.map((tau) => {
      const [column, second] = some.filter((each) => each.tau === tau);
      if (second) {
        const message = `"${column.heading}" and "${second.heading}" are both forecasts of "${name}" at τ = ${tau}.`;
        throw new InputError("duplicate-column", message, "Remove one, or put each model's name in its heading.");
      }
      const at = (row: number): number => (column ? column.sign * column.scale * column.values[row] : NaN);
      return rows.map(at).map((value) => (Number.isNaN(value) ? null : value));
    });
  const shortfalls = columns.filter((column) => !isQuantile(column));
  return {
    name,
    tau: [...levels],
    dates: rows.map((row) => dates[row]),
    quantiles: byLevel(columns.filter(isQuantile)),
    ...(shortfalls.length > 0 && { shortfalls: byLevel(shortfalls) }),
  };
}

function readingNote(file: string, columns: readonly Converted[], datedBy: DatedBy): Diagnostic {
  const meanings = distinct(columns.map(({ heading }) => heading)).map((heading) => {
    const own = columns.filter((column) => column.heading === heading);
    const levels = distinct(own.map(({ tau }) => tau as number)).sort((a, b) => a - b);
    const how = own.flatMap(({ sign, scale }) => [sign < 0 && "as positive losses", scale !== 1 && `times ${scale}`]);
    const what = `"${heading}" is the ${isQuantile(own[0]) ? "quantile" : "shortfall"} at τ = ${levels.join(" and ")}`;
    return [what, ...distinct(how.filter(Boolean))].join(", ");
  });
  const dating = datedBy === "origin" ? "the last day that its forecast knew" : "the day that its forecast is for";
  const message = `In ${file}, each date is ${dating}. ${meanings.join("; ")}.`;
  return dataNote(
    "outside-forecasts",
    message,
    "If not, correct the headings, or give `forecastsDatedBy` or `forecastsScale`.",
  );
}

function leftOutNotes(
  table: ForecastFile,
  unpaired: readonly FileColumn[],
  tested: Tested,
  { dates }: Target,
): Diagnostic[] {
  const rowOf = rowFinder(tested.data);
  const isInside = (date: string): boolean => date > dates[0] && date < dates[dates.length - 1];
  const hasForecast = (row: number): boolean => table.columns.some(({ values }) => !Number.isNaN(values[row]));
  const closed = table.dates.filter((date, row) => isInside(date) && rowOf(date) === undefined && hasForecast(row));
  const days = `The data have no row for ${closed.length} of the dates in ${table.file}, whose forecasts are left out: ${someOf(closed)}.`;
  const alone = `A shortfall is tested with the value at risk of its own model and level, which ${table.file} lacks for ${someOf(distinct(unpaired.map(({ heading }) => heading)))}.`;
  return [
    ...(closed.length > 0 ? [dataNote("forecasts-without-outcomes", days, "Check that those were holidays.")] : []),
    ...(unpaired.length > 0 ? [dataNote("shortfall-left-out", alone, "Add that column.")] : []),
  ];
}

export function understand(
  table: ForecastFile,
  tested: Tested,
  { tau, taken, ...said }: Understanding,
): { outside: OutsideForecasts[]; notes: Diagnostic[] } {
  const { file } = table;
  const target = targetOf(tested);
  const all = ofSeries(table, tested.weights ? PORTFOLIO : tested.data.names[0]);
  const isPaired = ({ model, tau: level }: FileColumn): boolean =>
    all.some((other) => isQuantile(other) && other.model === model && other.tau === level);
  const chosen = all.filter((column) => isPaired(column) && tau.includes(column.tau as number));
  const datedBy = datingOf(table, chosen, tested, said.datedBy);
  const place = placement(table, tested, datedBy);
  const { outcomes } = chosen[0];
  const isSame = said.scale === undefined && outcomes && hasSameOutcomes(file, place(outcomes), target, tested.horizon);
  // A file such as our own proves its horizon and unit, so even its worst model is tested.
  const columns = converted(file, chosen, place, target, isSame && table.targets ? 1 : said.scale);
  const stem = file.replace(/^.*[\\/]/, "").replace(/(?<=.)\.[^.]*$/, "");
  // The reader has put the models in alphabetical order, and ours is the usual benchmark.
  const models = distinct(columns.map(({ model }) => model)).sort(
    (a, b) => Number(b === QUANTILE) - Number(a === QUANTILE),
  );
  const outside = models.map((model) => {
    const plain = model || stem;
    const own = columns.filter((column) => column.model === model);
    return modelFrom(
      taken.includes(plain) ? `${plain} (outside)` : plain,
      own,
      tau,
      target.dates.slice(tested.horizon - 1),
    );
  });
  const unpaired = all.filter((column) => !isPaired(column));
  if (outside.some(({ dates }) => dates.length === 0)) throw noCommonDates(table, target);
  return { outside, notes: [readingNote(file, columns, datedBy), ...leftOutNotes(table, unpaired, tested, target)] };
}

function noCommonDates({ file, dates }: ForecastFile, target: Target): InputError {
  return new InputError(
    "no-common-forecasts",
    `The forecasts in ${file} run from ${dates[0]} to ${dates.at(-1)}, and the data from ${target.dates[0]} to ${target.dates.at(-1)}, with no outcome for them.`,
    "Give data that cover the forecasts' dates.",
  );
}
