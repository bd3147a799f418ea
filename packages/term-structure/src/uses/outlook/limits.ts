import { InputError, rowCount, rowLabel, type Diagnostic, type Series } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import { hundredPercentIn } from "../../units.js";
import type { Observed } from "../fitted-curve.js";
import { modelVolatility, recentVolatility } from "../volatility.js";
import { pooledHistory } from "./history.js";
import type { Latest } from "./latest.js";

// One yield says nothing of the curve's slope, so it supports only maturities within this factor of its own.
const REACH_OF_ONE = 2;
// Several give the slope too, and curves flatten, so ten years reach to thirty.
const REACH_OF_SEVERAL = 3;
// Bonds up to this many years are the ones that most options rest on.
const OPTION_YEARS = 5;
// Over those yields together, a sound model's volatility is seldom this many times a year's realised one. A single
// short yield can be far calmer while a central bank waits.
const MOST_RATIO = { together: 4, alone: 10 };
// From here to that limit, options are priced with a warning.
const WARNING_RATIO = { together: 2.5, alone: 10 };
// In basis points a month. A pegged rate hardly moves, and may still be moved tomorrow.
const LEAST_VOLATILITY = 4;
// A yield is out of a model's reach if it is missed by more than both of these.
const LARGEST_MISS = { basisPoints: 25, errors: 4 };

/** Why a fit cannot support some result. */
export type Limit = Omit<Diagnostic, "severity">;

/** The maturities, in years, of which the fitted yields say something. */
export function supportedMaturities({ quotedAt }: Observed): [shortest: number, longest: number] {
  if (quotedAt.length > 1) return [0, REACH_OF_SEVERAL * Math.max(...quotedAt)];
  const [years] = quotedAt;
  return [years / REACH_OF_ONE, REACH_OF_ONE * years];
}

export const rounded = (years: number): number => Number(years.toPrecision(3));

/** The limit on a result that needs the curve at these maturities, if the fit does not support them all. */
export function maturityLimit(observed: Observed, maturities: readonly number[]): Limit | undefined {
  const [shortest, longest] = supportedMaturities(observed);
  if (!maturities.some((years) => years < shortest || years > longest)) return undefined;
  const { names } = observed;
  return {
    code: "extrapolation",
    message:
      `Outside ${rounded(shortest)} to ${rounded(longest)} years, a fit to ${names.length === 1 ? `${names[0]} alone` : "these yields"} ` +
      "gives only the model's extrapolation, which can miss the market by percentage points.",
    remedy:
      "Fit several maturities that span those you need. To study the model's own curve, give `extrapolate: true`.",
  };
}

/** The largest pricing error of each yield, in basis points, at which the model still describes a row. */
export function largestMisses({ unit, observed }: Pick<Latest, "unit" | "observed">): number[] {
  const basisPoints = 1e4 / hundredPercentIn(unit);
  return observed.names.map((_, j) =>
    Math.max(LARGEST_MISS.basisPoints, LARGEST_MISS.errors * basisPoints * (observed.errors?.[j] ?? 0)),
  );
}

/** The limit on results that start from the model's own yields, if it has none like the last row's, as under its floor. */
export function lastRowLimit(latest: Latest, data: Series): Limit | undefined {
  const last = rowCount(data) - 1;
  const column = largestMisses(latest).findIndex(
    (most, j) => Math.abs(pooledHistory(latest, "errors", j)[last]) > most,
  );
  if (column < 0) return undefined;
  const name = latest.observed.names[column];
  const given = rounded(data.columns[data.names.indexOf(name)][last]);
  const nearest = rounded(pooledHistory(latest, "fitted", column)[last]);
  return {
    code: "out-of-reach",
    message: `At ${rowLabel(data, last)}, ${name} is ${given}, and the nearest that the model comes is ${nearest}.`,
    remedy:
      "Check that row, and fit again with the latest rows. To study the model's own values, give `extrapolate: true`.",
  };
}

/** The standard deviation of one yield's monthly change, in basis points. The data's is NaN where they are too few. */
export type Volatility = {
  readonly name: string;
  readonly years: number;
  readonly model: number;
  readonly data: number;
};

/** Each fitted yield's volatility at the last state, beside the data's over the last year. */
export function latestVolatilities(latest: Latest, data: Series): Volatility[] {
  const periodsPerYear = data.periodsPerYear ?? latest.observed.periodsPerYear;
  const scale = (1e4 / hundredPercentIn(latest.unit)) * Math.sqrt(periodsPerYear / 12);
  return latest.observed.names.map((name, j) => ({
    name,
    years: latest.observed.quotedAt[j],
    // Near the money an option's price is linear in this, so a mixture's is its members' mean.
    model: scale * latest.expected((model, state) => modelVolatility(model.stateSpace(), 1 / periodsPerYear)(state)[j]),
    data: scale * recentVolatility(data.columns[data.names.indexOf(name)], rowCount(data) - 1, periodsPerYear),
  }));
}

/** Where the `high` volatility is too many times the `low` one, a sentence on the yield for which that is most so. */
function mismatch(
  volatilities: readonly Volatility[],
  high: "model" | "data",
  low: "model" | "data",
  most = MOST_RATIO,
): string | undefined {
  const ratioOf = (some: readonly Volatility[]): number =>
    sum(some.map((each) => each[high])) / sum(some.map((each) => Math.max(each[low], LEAST_VOLATILITY)));
  const known = volatilities.filter(({ data }) => !Number.isNaN(data));
  const short = known.filter(({ years }) => years <= OPTION_YEARS);
  const [worst] = known.toSorted((a, b) => ratioOf([b]) - ratioOf([a]));
  const isOut = worst && (ratioOf(short.length > 0 ? short : known) > most.together || ratioOf([worst]) > most.alone);
  if (!isOut) return undefined;
  return `At the last state the model moves ${worst.name} by ${worst.model.toFixed(0)} basis points a month, and lately the data have moved by ${worst.data.toFixed(0)}.`;
}

/** The limit on results that rest on the model's volatility, if that is many times the data's. */
export function volatilityLimit(volatilities: readonly Volatility[]): Limit | undefined {
  const found = mismatch(volatilities, "model", "data");
  if (!found) return undefined;
  return {
    code: "excess-volatility",
    message: `${found} Its options would be far too dear, and its paths spread far too widely.`,
    remedy:
      "Fit several maturities with the default model, whose volatility falls near a floor, or fit years more like the last.",
  };
}

/** Warnings about the volatility that withhold no result. A wild year may well be followed by a calm one. */
export function volatilityDiagnostics(volatilities: readonly Volatility[]): Diagnostic[] {
  if (volatilities.every(({ data }) => Number.isNaN(data))) {
    const message =
      "The data are too few to compare the model's volatility with theirs, so option prices and scenarios are unchecked.";
    return [{ code: "unchecked-volatility", severity: "warning", message, remedy: "Give at least a year of rows." }];
  }
  const high = !volatilityLimit(volatilities) && mismatch(volatilities, "model", "data", WARNING_RATIO);
  if (high) {
    const remedy =
      "Unless you expect volatility to rise, take its options to be too dear, and fit again with the latest rows.";
    return [{ code: "high-volatility", severity: "warning", message: high, remedy }];
  }
  const found = mismatch(volatilities, "data", "model");
  const remedy = "Unless you expect volatility to fall, take its options to be too cheap.";
  return found ? [{ code: "low-volatility", severity: "warning", message: found, remedy }] : [];
}

/** Decides which results are given, and remembers the others for the report. */
export interface Gate {
  /** Whether a result is free of limits. One that is not, and was asked for, is refused. */
  admits(result: string, isAsked: boolean, ...limits: (Limit | undefined)[]): boolean;
  diagnostics(): Diagnostic[];
}

export function createGate(): Gate {
  const omissions = new Map<string, { limit: Limit; results: string[] }>();
  return {
    admits(result, isAsked, ...limits) {
      const limit = limits.find((each) => each !== undefined);
      if (!limit) return true;
      if (isAsked) throw new InputError(limit.code, `This fit cannot give ${result}. ${limit.message}`, limit.remedy);
      omissions.set(limit.code, { limit, results: [...(omissions.get(limit.code)?.results ?? []), result] });
      return false;
    },
    diagnostics: () =>
      [...omissions.values()].map(({ limit, results }) => ({
        ...limit,
        severity: "warning",
        message: `Left out: ${results.join("; ")}. ${limit.message}`,
      })),
  };
}
