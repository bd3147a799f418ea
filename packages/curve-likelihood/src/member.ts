import { InputError, rowLabel, type Series, type StateSpace, type StateSpaceCurve } from "@eigenprice/core";
import { fittedColumns } from "@eigenprice/curve-evaluation/internal";
import { beliefAt, likeliestStates, type StateHistory } from "@eigenprice/numerics/internal";

/** One fitted model of the curve, with copies at parameter values that span the uncertainty about them. */
export type Member<Model extends StateSpaceCurve = StateSpaceCurve> = {
  readonly name: string;
  readonly model: Model;
  readonly draws: () => readonly Model[];
};

/** The fitted columns of some data, and the time between rows. */
export type Yields = { readonly columns: readonly Float64Array[]; readonly rows: number; readonly years: number };

/** A model run through some data. */
export type Filtering = {
  readonly view: StateSpace;
  readonly history: StateHistory;
  /** The model's yields at each row's state, one array a row. NaN from the first row that it cannot follow. */
  readonly fitted: readonly Float64Array[];
};

export function isCurve(solution: unknown): solution is StateSpaceCurve {
  return typeof solution === "object" && solution !== null && "stateSpace" in solution && "observed" in solution;
}

export function yieldsOf({ observed }: StateSpaceCurve, data: Series): Yields {
  const columns = fittedColumns(data, observed.names);
  return { columns, rows: columns[0].length, years: 1 / (data.periodsPerYear ?? observed.periodsPerYear) };
}

export function filterCurve(model: StateSpaceCurve, { columns, rows, years }: Yields): Filtering {
  const view = model.stateSpace();
  const history = likeliestStates(view, columns, years);
  const fitted = Array.from({ length: rows }, (_, row) => {
    const values = new Float64Array(columns.length);
    view.observe(beliefAt(history, row).mean, values);
    return values;
  });
  return { view, history, fitted };
}

/** Refuses data that none of the models can follow to the end. */
export function checkFollowed(filterings: readonly Filtering[], data: Series): void {
  const lost = filterings.map(({ history }) => history.logDensities.findIndex(Number.isNaN));
  if (lost.includes(-1)) return;
  throw new InputError(
    "no-state",
    `No state of the model gives yields like those at ${rowLabel(data, Math.max(...lost))}.`,
    "Check that row, or fit the model again.",
  );
}
