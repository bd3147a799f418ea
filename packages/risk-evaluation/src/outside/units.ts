import { InputError } from "@eigenprice/core";
import { mean, normalDensity, normalQuantile, quantiles } from "@eigenprice/numerics";
import { tailShare, tailSign } from "../levels.js";

/** One column of outside forecasts, by the first row of their outcome. NaN where there is none. */
export type OutsideColumn = {
  /** How messages name it. */
  readonly label: string;
  readonly tau: number;
  readonly isShortfall: boolean;
  readonly values: Float64Array;
};

/** What the forecasts are to be set against. */
export type Target = {
  readonly dates: readonly string[];
  /** By their first row. */
  readonly outcomes: Float64Array;
  /** What a forecast may have to be multiplied by, besides 1: 100 for outcomes in percent, and 0.01 for decimals. */
  readonly otherUnit?: number;
};

// Sizes, as multiples of a normal distribution's with the outcomes' mean size. Real models lie between 0.8 and 2, and a
// ten-day forecast beside one day's outcomes is at 3 or more, or the reverse at 0.4 or less.
const PLAUSIBLE = [0.5, 2.5];
// Nearer the middle than this, a quantile's sign and size say too little.
const WIDEST_TAIL = 0.25;
// No model's forecast changes so many times over in one step, and a slip of unit changes it a hundredfold.
const LARGEST_STEP = 30;
// A drift may put a few of a model's quantiles on the other side of zero.
const MOST_OTHER_SIGN = 0.02;

const knownRows = (values: Float64Array, { outcomes }: Target): number[] =>
  [...values.keys()].filter((row) => !Number.isNaN(values[row] + outcomes[row]));

/** Whether the column is of a tail of gains and losses, which fixes its sign and roughly its size. */
export function isJudged({ tau, values }: OutsideColumn, target: Target): boolean {
  const outcomes = knownRows(values, target).map((row) => target.outcomes[row]);
  const [lower, upper] = outcomes.length > 0 ? quantiles(outcomes, [WIDEST_TAIL / 2, 1 - WIDEST_TAIL / 2]) : [];
  return tailShare(tau) <= WIDEST_TAIL && lower < 0 && upper > 0;
}

function checkSteady({ label, values }: OutsideColumn, rows: readonly number[], { dates }: Target, sign: number): void {
  const others = rows.filter((row) => sign * values[row] < 0);
  const isOdd = (row: number, i: number): boolean =>
    values[row] === 0 ||
    (others.length === 0 && Math.abs(Math.log(values[row] / values[rows[i - 1]])) > Math.log(LARGEST_STEP));
  const odd = others.length > MOST_OTHER_SIGN * rows.length ? others[0] : rows.find(isOdd);
  if (odd === undefined) return;
  throw new InputError(
    "mixed-forecasts",
    `${label} has ${values[odd]} for ${dates[odd]}, which is unlike its other forecasts in sign or in size.`,
    "Give the whole column one sign and one unit, and leave a missing forecast empty.",
  );
}

/** −1 for losses that are written as positive numbers, and otherwise 1. */
export function signOf(column: OutsideColumn, target: Target): number {
  const { label, tau, values } = column;
  const rows = knownRows(values, target);
  const written = Math.sign(
    quantiles(
      rows.map((row) => values[row]),
      [0.5],
    )[0],
  );
  checkSteady(column, rows, target, written);
  if (written === tailSign(tau) || tau < 0.5) return written * tailSign(tau);
  throw new InputError(
    "forecasts-of-other-tail",
    `${label} is negative, which no quantile of gains at ${tau} is.`,
    `If ${tau} is a confidence level, name the column VaR, or write the level as ${+(1 - tau).toPrecision(6)}.`,
  );
}

function relativeSize({ tau, isShortfall, values }: OutsideColumn, target: Target): number {
  const rows = knownRows(values, target);
  const sizeOf = (all: Float64Array): number => mean(rows.map((row) => Math.abs(all[row])));
  const score = -normalQuantile(tailShare(tau));
  const deviations = isShortfall ? normalDensity(score) / tailShare(tau) : score;
  return sizeOf(values) / (deviations * Math.sqrt(Math.PI / 2) * sizeOf(target.outcomes));
}

/** What puts a column in the outcomes' unit. Any size that neither percent nor decimals explain is refused. */
export function scaleOf(column: OutsideColumn, target: Target): number {
  const size = relativeSize(column, target);
  const scale = [1, target.otherUnit ?? 1].find((each) => each * size > PLAUSIBLE[0] && each * size < PLAUSIBLE[1]);
  if (scale !== undefined) return scale;
  throw new InputError(
    "forecasts-of-other-size",
    `${column.label} is about ${+size.toPrecision(2)} times the size that these outcomes call for, so it may be of another horizon, unit or series.`,
    "Give its `horizon`, or the factor that puts it in the outcomes' unit as `forecastsScale`. A factor of 1 tests it as it is.",
  );
}
