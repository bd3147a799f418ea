import { InputError, rowCount, rowLabel, inspectYields } from "@eigenprice/core";
import type { CurveFit, Decomposition, ObservedYields } from "@eigenprice/core";
import type { Prediction, Series, Table } from "@eigenprice/core";
import { notesOf } from "@eigenprice/core/internal";
import { predictionAnswer } from "./answer.js";
import { checkFrequency, fittedColumns } from "./curve-data.js";
import { BAND, forecastsAhead, forecastsFigure, type Ahead } from "./forecasts-figure.js";
import { decompositionTable, forecastTable } from "./outputs.js";
import { rateLabel } from "./units.js";

/** The fitted columns in their order. Data that do not show their own frequency are taken to have the fit's. */
function checkedData(observed: ObservedYields, given: Series): Series & { periodsPerYear: number } {
  const data = {
    ...given,
    names: observed.names,
    columns: fittedColumns(given, observed.names),
    periodsPerYear: given.periodsPerYear ?? observed.periodsPerYear ?? null,
  };
  if (data.columns.every((values) => values.every(Number.isNaN))) {
    const message = `The data have no value of ${data.names.join(", ")}.`;
    throw new InputError("too-few-observations", message, "Widen the date range.");
  }
  // A single date has no calendar to check.
  const periodsPerYear = checkFrequency(rowCount(data) > 1 ? data : { ...data, dates: null });
  if (periodsPerYear === (observed.periodsPerYear ?? periodsPerYear)) return { ...data, periodsPerYear };
  throw new InputError(
    "other-frequency",
    `The model was fitted to ${observed.periodsPerYear} rows a year, and these data have ${periodsPerYear}.`,
    "Give data of the fitted frequency, or fit the model to these.",
  );
}

function latestCurveTable(data: Series, { maturities, unit }: ObservedYields, parts: Decomposition): Table[] {
  const last = rowCount(data) - 1;
  const columns = [
    { name: "actual", values: data.columns.map((values) => values[last]) },
    { name: "fitted", values: parts.fitted.map((values) => values[last]) },
    { name: "expectedShortRate", values: parts.expectedShortRate.map((values) => values[last]) },
    { name: "termPremium", values: parts.fitted.map((values, j) => values[last] - parts.expectedShortRate[j][last]) },
  ].filter(({ name, values }) => name === "actual" || values.some(Number.isFinite));
  if (columns.length === 1) return [];
  return [
    {
      id: "curve",
      title: `The curve at ${rowLabel(data, last)}`,
      note: `Zero yields, in ${rateLabel(unit)}.`,
      columns: ["yield", "maturity", ...columns.map(({ name }) => name)],
      rows: data.names.map((name, j) => [name, maturities[j], ...columns.map(({ values }) => values[j])]),
    },
  ];
}

function forecastsTable({ names, maturities, unit }: ObservedYields, forecasts: readonly Ahead[]): Table {
  return {
    id: "forecasts",
    title: "Forecasts",
    note: `From the last row, in ${rateLabel(unit)}, with the ends of a ${BAND} where the model has one.`,
    columns: ["yield", "monthsAhead", "maturity", "mean", "lower", "upper"],
    rows: names.flatMap((name, j) =>
      forecasts.map(({ months, mean, lower, upper }) => [name, months, maturities[j], mean[j], lower[j], upper[j]]),
    ),
  };
}

/**
 * What any fit of a curve says of new data: the last row's decomposition, and the forecasts from that row. The data have
 * the fitted columns as zero yields in the fit's unit. A model that also prices bonds and options has `outlook`.
 *
 * @example
 * const { report, outputs } = curvePrediction(await fit(acm({ maturities, unit: "percent" }), yields), newYields);
 */
export function curvePrediction(fit: CurveFit, given: Series): Prediction {
  const { observed } = fit;
  const { name } = fit.report;
  const data = checkedData(observed, given);
  const assumed = inspectYields(data, observed);
  const decomposition = fit.decompose(data);
  const forecasts = forecastsAhead((request) => fit.forecast(data, request), data);
  const rows = rowCount(data);
  return {
    report: {
      name: `Outlook at ${rowLabel(data, rows - 1)}`,
      summary: `${name} at its saved estimates, applied to ${rows} ${rows === 1 ? "row" : "rows"} of ${data.names.join(", ")}.`,
      answer: predictionAnswer(fit.report, { ...observed, data, decomposition }, forecasts),
      diagnostics: [
        ...notesOf(data),
        ...assumed,
        ...fit.report.diagnostics.filter(({ severity }) => severity !== "note"),
      ],
      tables: [...latestCurveTable(data, observed, decomposition), forecastsTable(observed, forecasts)],
      figures: [forecastsFigure(data, observed, forecasts)],
    },
    outputs: [
      decompositionTable(name, data, observed.maturities, decomposition),
      forecastTable(name, data, observed.maturities, forecasts),
    ],
  };
}
