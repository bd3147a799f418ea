import {
  isInputError,
  rowCount,
  rowLabel,
  sliceSeries,
  type Diagnostic,
  type Figure,
  type Layer,
  type Plot,
  type Series,
} from "@eigenprice/core";
import { timePlot } from "@eigenprice/core/internal";
import { grid, rootMeanSquare } from "@eigenprice/numerics";
import { thin } from "@eigenprice/numerics/internal";
import { unitLabel } from "../units.js";
import type { Filtered, Fitted } from "../uses/fitted-curve.js";

// Each premium is a quadrature, so the line is drawn through only enough dates to look smooth.
const PREMIUM_DATES = 150;
// The maturity at which term premia are usually quoted.
const PREMIUM_YEARS = 10;
// In standard deviations. A normal state goes this far less than once in a million rows.
const REMOTE_SCORE = 5;
// More curves than this hide each other.
const CURVE_DATES = 4;
// Twelve years of trading days. Filtering more would take longer than it is worth in every fit's report.
const REPORTED_ROWS = 3000;

/** The root mean square of the cells that are not empty. */
export function rmsOfObserved(values: Float64Array): number {
  return rootMeanSquare(values.filter(Number.isFinite));
}

function curvePlot(model: Fitted, data: Series, { states }: Filtered): Plot {
  const { names, maturities } = model.observed;
  const years = grid(0, Math.max(PREMIUM_YEARS, ...maturities), 61);
  const rows = new Set(grid(0, states.length - 1, CURVE_DATES).map(Math.round));
  const layers = [...rows].flatMap((row): Layer[] => [
    { mark: "line", name: rowLabel(data, row), x: years, y: years.map((each) => model.zeroYield(states[row], each)) },
    {
      mark: "point",
      name: rowLabel(data, row),
      x: maturities,
      y: names.map((name) => data.columns[data.names.indexOf(name)][row]),
    },
  ]);
  return { x: { label: "maturity (years)" }, y: { label: unitLabel(model.unit) }, layers };
}

function premiumPlot(model: Fitted, data: Series, { states }: Filtered): Plot {
  const maturities =
    model.observed.maturities.length > 1 ? model.observed.maturities : [...model.observed.maturities, PREMIUM_YEARS];
  // By state first, since the maturities at one state share their work.
  const premia = thin(states, PREMIUM_DATES).map((state) => maturities.map((years) => model.termPremium(state, years)));
  const lines = maturities.map((years, j) => ({ name: `${years} years`, values: premia.map((row) => row[j]) }));
  return timePlot(
    { dates: data.dates && thin(data.dates, PREMIUM_DATES) },
    "",
    { label: unitLabel(model.unit) },
    lines,
  );
}

/** The filtered states, the fitted yields and curves, and the term premia. */
export function filteredFigures(model: Fitted, data: Series, filtered: Filtered): Figure[] {
  const { names } = model.observed;
  const { states, errors } = filtered;
  const extrapolated =
    names.length === 1 ? " Only one maturity was fitted, so any other is the model's extrapolation." : "";
  return [
    {
      id: "states",
      title: "Filtered states",
      caption:
        "The likeliest state on each date, given the yields up to then. It can jump where two states give the same yields.",
      plots: [
        timePlot(
          data,
          "",
          { label: "state" },
          states[0].map((_, i) => ({ name: `factor ${i + 1}`, values: states.map((state) => state[i]) })),
        ),
      ],
    },
    {
      id: "fitting-errors",
      title: "Fitting errors",
      caption: "Each observed yield less the model's at the filtered state.",
      plots: names.map((name, j) =>
        timePlot(data, `${name}: root mean square ${rmsOfObserved(errors[j]).toFixed(1)}`, { label: "basis points" }, [
          { values: errors[j] },
        ]),
      ),
    },
    {
      id: "fitted-curves",
      title: "Fitted yield curves",
      caption: `Points are observed yields.${extrapolated}`,
      plots: [curvePlot(model, data, filtered)],
    },
    {
      id: "term-premia",
      title: "Term premia",
      caption: `Each yield less the short rate expected on average over its life, at the estimate.${extrapolated}`,
      plots: [premiumPlot(model, data, filtered)],
    },
  ];
}

/** Says so where the model can explain the yields only by states that it all but rules out. */
export function filterDiagnostics({ dynamics }: Fitted, data: Series, { states }: Filtered): Diagnostic[] {
  const law = dynamics.stationary();
  const origin = dynamics.support.map(() => 0);
  const ranges = origin.map((_, i) => {
    // Correlated factors are furthest out when all the scores pull together.
    const direction = origin.map((__, j) => law(origin.with(j, 1))[i] - law(origin)[i]);
    return [-1, 1].map(
      (sign) => law(direction.map((value) => (sign * REMOTE_SCORE * value) / Math.hypot(...direction)))[i],
    );
  });
  const remote = states.flatMap((state, row) =>
    state.some((value, i) => value < ranges[i][0] || value > ranges[i][1]) ? [row] : [],
  );
  if (remote.length === 0) return [];
  return [
    {
      code: "remote-states",
      severity: "warning",
      message: `In ${remote.length} rows, from ${rowLabel(data, remote[0])} to ${rowLabel(data, remote[remote.length - 1])}, a filtered factor lies more than ${REMOTE_SCORE} standard deviations from its mean: the model hardly produces such yields.`,
      remedy: "Do not rely on term premia, prices or forecasts at those dates.",
    },
  ];
}

/** Those figures for a fit's report. A model that cannot follow its own data still has a report. */
export function historyFigures(model: Fitted, data: Series): { figures: Figure[]; diagnostics: Diagnostic[] } {
  const recent = sliceSeries(data, Math.max(0, rowCount(data) - REPORTED_ROWS));
  try {
    const filtered = model.filter(recent);
    return {
      figures: filteredFigures(model, recent, filtered),
      diagnostics: filterDiagnostics(model, recent, filtered),
    };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return {
      figures: [],
      diagnostics: [{ code: error.code, severity: "warning", message: error.message, remedy: error.remedy }],
    };
  }
}
