import { checkSeries, InputError, rowCount, rowLabel, type Series, type State } from "@eigenprice/core";
import { extent, mean, standardDeviation } from "@eigenprice/numerics";
import type { YieldCurve } from "../curves/yield-curve.js";
import { wholeRate } from "../units.js";
import { filterStates } from "./filter.js";

const ASSUMED_ERROR = 0.0005;
const MOST_ROWS = 50_000;

/** The yields that a model was fitted to. */
export type Observed = {
  readonly names: readonly string[];
  /** Each column's maturity, in years. */
  readonly quotedAt: readonly number[];
  /** The maturity at which the curve prices it: the same, or 0 where the yield is taken for the short rate. */
  readonly maturities: readonly number[];
  /** Standard deviations of the measurement errors, in the curve's unit, if the model has any. */
  readonly errors?: readonly number[];
  /** The range of all the fitted yields. */
  readonly range: readonly [number, number];
  readonly periodsPerYear: number;
};

export type Filtered = {
  /** The likeliest state in each row, given the yields up to that row. */
  readonly states: State[];
  /** The model's yields at those states, one array for each fitted column. */
  readonly fitted: Float64Array[];
  /** Observed less fitted, in basis points. */
  readonly errors: Float64Array[];
};

/** A curve that knows which yields it explains, and so can find the state behind them. */
export type Fitted<Curve extends YieldCurve = YieldCurve> = Curve & {
  readonly observed: Observed;
  /** `data` has the fitted columns, in the same unit. A model without measurement error is given one of 5 basis points. */
  filter(data: Series): Filtered;
};

function observedColumns(data: Series, { names, range, periodsPerYear }: Observed): Float64Array[] {
  const lacking = names.find((name) => !data.names.includes(name));
  if (lacking !== undefined) {
    throw new InputError(
      "missing-column",
      `The data have no column "${lacking}".`,
      `Give the fitted columns: ${names.join(", ")}.`,
    );
  }
  const columns = names.map((name) => data.columns[data.names.indexOf(name)]);
  const varies = columns.every((values) => standardDeviation(values) !== 0 && values.length > 1);
  if (varies || rowCount(data) === 0)
    checkSeries({ ...data, names, columns }, { minimumRows: 1, maximumRows: MOST_ROWS });
  const size = extent(columns.flatMap((values) => extent(values).map(Math.abs)))[1] / Math.max(...range.map(Math.abs));
  // Rates near zero are real, but not in every column for years together.
  if (size > 10 || (size < 0.0125 && rowCount(data) / (data.periodsPerYear ?? periodsPerYear) > 8)) {
    throw new InputError(
      "absurd-unit",
      `These yields average ${mean(columns[0]).toPrecision(3)}, and the model was fitted to yields from ${range[0].toPrecision(3)} to ${range[1].toPrecision(3)}.`,
      "Give them in the unit of the fit.",
    );
  }
  return columns;
}

export function fittedCurve<Curve extends YieldCurve>(curve: Curve, observed: Observed): Fitted<Curve> {
  const { maturities, errors = maturities.map(() => ASSUMED_ERROR * wholeRate(curve.unit)) } = observed;
  const yieldsAt = (state: State): number[] => maturities.map((years) => curve.zeroYield(state, years));
  function filter(data: Series): Filtered {
    const columns = observedColumns(data, observed);
    const rows = Array.from(columns[0], (_, row) => columns.map((values) => values[row]));
    const states = filterStates(
      { dynamics: curve.dynamics, years: 1 / (data.periodsPerYear ?? observed.periodsPerYear), yieldsAt, errors },
      rows,
    );
    const lost = states.findIndex((state) => state.some(Number.isNaN));
    if (lost >= 0) {
      throw new InputError(
        "no-state",
        `No state of the model gives yields like those at ${rowLabel(data, lost)}.`,
        "Check that row, or fit the model again.",
      );
    }
    const fitted = maturities.map((years) => Float64Array.from(states, (state) => curve.zeroYield(state, years)));
    const basisPoints = 1e4 / wholeRate(curve.unit);
    return {
      states,
      fitted,
      errors: fitted.map((values, j) => values.map((value, row) => basisPoints * (columns[j][row] - value))),
    };
  }
  return { ...curve, observed, filter };
}
