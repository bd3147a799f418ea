import {
  InputError,
  rowCount,
  rowLabel,
  type Dynamics,
  type Series,
  type State,
  type StateSpace,
} from "@eigenprice/core";
import { checkCalendar, LONGEST_YEARS_NEAR_ZERO } from "@eigenprice/core/internal";
import { extent, mean } from "@eigenprice/numerics";
import { beliefAt, likeliestStates } from "@eigenprice/numerics/internal";
import { observeFormulas } from "../curves/state-space.js";
import type { YieldCurve } from "../curves/yield-curve.js";
import type { YieldFormula } from "../simulation/pricer.js";
import { hundredPercentIn, type Unit } from "../units.js";

// As a decimal: five basis points, about what a good fit misses by. A filter needs some error to have a likelihood.
const ASSUMED_ERROR = 0.0005;
// As many as a fit takes: about two centuries of trading days.
const MOST_ROWS = 50_000;
// New yields' largest value over the fitted ones'. A wrong unit changes it a hundredfold, and a new era by far less.
const SIZE_RATIO = { most: 10, least: 0.0125 };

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
  /** Observed less fitted, in basis points; NaN at an empty cell. */
  readonly errors: Float64Array[];
};

/** A curve that knows which yields it explains, and so can find the state behind them. */
export type Fitted<Curve extends YieldCurve = YieldCurve> = Curve & {
  readonly observed: Observed;
  /** Its series are the zero yields at these maturities, where 0 is the short rate. Default: the fitted columns. */
  stateSpace(maturities?: readonly number[]): StateSpace;
  /** `data` has the fitted columns, in the same unit, and may have empty cells. */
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
  const rows = rowCount(data);
  if (rows > MOST_ROWS) {
    throw new InputError(
      "too-many-observations",
      `The data have ${rows} rows; the filter takes at most ${MOST_ROWS}.`,
      "Narrow the date range.",
    );
  }
  const present = columns.map((values) => values.filter(Number.isFinite)).filter(({ length }) => length > 0);
  if (present.length === 0) {
    throw new InputError(
      "too-few-observations",
      `The data have no value of ${names.join(", ")}.`,
      "Widen the date range.",
    );
  }
  if (data.dates && rows > 1) checkCalendar(data.dates);
  const size = extent(present.flatMap((values) => extent(values).map(Math.abs)))[1] / Math.max(...range.map(Math.abs));
  // Rates near zero are real, but not in every column for years together.
  if (
    size > SIZE_RATIO.most ||
    (size < SIZE_RATIO.least && rows / (data.periodsPerYear ?? periodsPerYear) > LONGEST_YEARS_NEAR_ZERO)
  ) {
    throw new InputError(
      "absurd-unit",
      `These yields average ${mean(present[0]).toPrecision(3)}, and the model was fitted to yields from ${range[0].toPrecision(3)} to ${range[1].toPrecision(3)}.`,
      "Give them in the unit of the fit.",
    );
  }
  return columns;
}

/** The yields of some formulas as a state space. A model without measurement error is given one of 5 basis points. */
export function stateSpaceOf(
  dynamics: Dynamics,
  formulas: readonly YieldFormula[],
  errors: readonly number[] | undefined,
  unit: Unit,
): StateSpace {
  const { observe, isLinear, isQuadratic } = observeFormulas(formulas, dynamics.support.length);
  return {
    dynamics,
    observe,
    isLinear,
    isQuadratic,
    errors: errors ?? formulas.map(() => ASSUMED_ERROR * hundredPercentIn(unit)),
  };
}

export function fittedCurve<Curve extends YieldCurve>(
  curve: Curve,
  observed: Observed,
  formulasAt: (maturities: readonly number[]) => YieldFormula[],
): Fitted<Curve> {
  const { maturities } = observed;
  const stateSpace = (others?: readonly number[]): StateSpace =>
    stateSpaceOf(curve.dynamics, formulasAt(others ?? maturities), others ? undefined : observed.errors, curve.unit);
  function filter(data: Series): Filtered {
    const columns = observedColumns(data, observed);
    const history = likeliestStates(stateSpace(), columns, 1 / (data.periodsPerYear ?? observed.periodsPerYear));
    const states = Array.from(columns[0], (_, row): State => [...beliefAt(history, row).mean]);
    const lost = states.findIndex((state) => state.some(Number.isNaN));
    if (lost >= 0) {
      throw new InputError(
        "no-state",
        `No state of the model gives yields like those at ${rowLabel(data, lost)}.`,
        "Check that row, or fit the model again.",
      );
    }
    const fitted = maturities.map((years) => Float64Array.from(states, (state) => curve.zeroYield(state, years)));
    const basisPoints = 1e4 / hundredPercentIn(curve.unit);
    return {
      states,
      fitted,
      errors: fitted.map((values, j) => values.map((value, row) => basisPoints * (columns[j][row] - value))),
    };
  }
  return { ...curve, observed, stateSpace, filter };
}
