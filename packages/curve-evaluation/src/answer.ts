import { rowCount, rowLabel, verdictOf } from "@eigenprice/core";
import type { Answer, Decomposition, ObservedYields, Report, Series, Table } from "@eigenprice/core";
import { premiumColumn } from "./curve-data.js";
import { BAND, type Ahead } from "./forecasts-figure.js";
import { inMonths } from "./horizons.js";
import { benchmarkColumns, maturityLabel } from "./maturities.js";
import { percentPerUnit } from "./units.js";

// In years. A wider curve shows the columns nearest to these, and its files have them all.
const SHOWN_YEARS = [0.25, 0.5, 1, 2, 3, 5, 10, 30];

/** Some yields, and what a model says of each cell. */
export type DecomposedCurve = Pick<ObservedYields, "maturities" | "unit"> & {
  readonly data: Series;
  readonly decomposition: Decomposition;
};

function shownColumns(maturities: readonly number[]): number[] {
  const columns =
    maturities.length > SHOWN_YEARS.length ? benchmarkColumns(maturities, SHOWN_YEARS) : [...maturities.keys()];
  return columns.sort((a, b) => maturities[a] - maturities[b]);
}

const lastDate = (data: Series): string => rowLabel(data, rowCount(data) - 1);
const percent = (value: number): string => `${value.toFixed(2)}%`;

/** One column's last row, in percent. What the model cannot say is NaN. */
export function latestOf(
  { data, unit, decomposition }: DecomposedCurve,
  column: number,
): Record<"actual" | "fitted" | "expected" | "premium" | "lower" | "upper", number> {
  const last = (columns: readonly Float64Array[]): number => percentPerUnit(unit) * columns[column][rowCount(data) - 1];
  const fitted = last(decomposition.fitted);
  const expected = last(decomposition.expectedShortRate);
  const [lower, upper] = [decomposition.premiumLower, decomposition.premiumUpper].map(last);
  return { actual: last(data.columns), fitted, expected, premium: fitted - expected, lower, upper };
}

/** A row for each maturity shown, without the columns that the model leaves empty. */
function byMaturity(
  about: Pick<Table, "id" | "title" | "note">,
  maturities: readonly number[],
  headings: readonly string[],
  valuesOf: (column: number) => number[],
): Table {
  const shown = shownColumns(maturities);
  const values = shown.map(valuesOf);
  const kept = [...headings.keys()].filter((n) => values.some((row) => Number.isFinite(row[n])));
  return {
    ...about,
    columns: ["Maturity", ...kept.map((n) => headings[n])],
    decimals: [null, ...kept.map(() => 2)],
    rows: shown.map((j, row) => [maturityLabel(maturities[j]), ...kept.map((n) => values[row][n])]),
  };
}

function premiaTable(curve: DecomposedCurve): Table {
  const about = {
    id: "latest-premia",
    title: `The curve at ${lastDate(curve.data)}, in % a year`,
    note: "The expected short rate is the average over the bond's life, and the premium is the rest. So a short premium also holds any move in rates that the market expects and the model does not.",
  };
  const headings = ["Zero yield", "Fitted", "Expected short rate", "Term premium", "95% band: from", "to"];
  return byMaturity(about, curve.maturities, headings, (j) => {
    const { actual, fitted, expected, premium, lower, upper } = latestOf(curve, j);
    return [actual, fitted, expected, premium, lower, upper];
  });
}

function forecastsTable(curve: DecomposedCurve, forecasts: readonly Ahead[]): Table {
  const { months, lower, upper } = forecasts[forecasts.length - 1];
  const about = {
    id: "latest-forecasts",
    title: `Forecasts of zero yields from ${lastDate(curve.data)}, in % a year`,
    note: lower.some(Number.isFinite) ? `The band is for ${inMonths(months)} ahead.` : undefined,
  };
  const headings = ["Latest", ...forecasts.map((each) => `In ${inMonths(each.months)}`), `${BAND}: from`, "to"];
  const ahead = [...forecasts.map(({ mean }) => mean), lower, upper];
  return byMaturity(about, curve.maturities, headings, (j) => [
    latestOf(curve, j).actual,
    ...ahead.map((values) => percentPerUnit(curve.unit) * values[j]),
  ]);
}

const bandText = (name: string, lower: number, upper: number): string =>
  Number.isFinite(lower) ? ` (${name} ${percent(lower)} to ${percent(upper)})` : "";

/** Nothing for a model that has no term premium. */
function premiumClause(curve: DecomposedCurve): string | undefined {
  const j = premiumColumn(curve.maturities);
  const { premium, lower, upper } = latestOf(curve, j);
  if (!Number.isFinite(premium)) return undefined;
  return `puts the ${maturityLabel(curve.maturities[j])} term premium at ${percent(premium)}${bandText("95% band", lower, upper)}`;
}

function forecastClause({ maturities, unit }: DecomposedCurve, forecasts: readonly Ahead[]): string {
  const j = premiumColumn(maturities);
  const { months, ...last } = forecasts[forecasts.length - 1];
  const [mean, lower, upper] = [last.mean, last.lower, last.upper].map((values) => percentPerUnit(unit) * values[j]);
  return `expects a ${maturityLabel(maturities[j])} yield of ${percent(mean)} in ${inMonths(months)}${bandText(BAND, lower, upper)}`;
}

/**
 * The answer of a model that has been fitted and not tested. It gives the term premia or, for a model without them, the
 * `forecasts`.
 */
export function curveAnswer(
  curve: DecomposedCurve,
  { rmseBp, figure, forecasts = [] }: { rmseBp?: number; figure?: string; forecasts?: readonly Ahead[] },
): Answer {
  const premium = premiumClause(curve);
  const isForecast = !premium && forecasts.length > 0;
  const found = [
    rmseBp !== undefined && `prices the yields to ${rmseBp.toFixed(1)} basis points`,
    isForecast ? forecastClause(curve, forecasts) : premium,
  ].filter(Boolean);
  return {
    status: "caution",
    text: `It ${found.join(", and ") || "is fitted"}. It is untested: to score its forecasts out of sample, give \`testFrom\`.`,
    tables: [isForecast ? forecastsTable(curve, forecasts) : premiaTable(curve)],
    figure: isForecast ? "forecasts" : figure,
  };
}

/** New data test nothing, so a prediction is as good as the fit's own record. */
export function predictionAnswer(fit: Report, curve: DecomposedCurve, forecasts: readonly Ahead[]): Answer {
  const { status, text } = verdictOf(fit);
  const tables = premiumClause(curve) ? [premiaTable(curve)] : [];
  const { months } = forecasts[forecasts.length - 1];
  const ratio = fit.statistics[`errorRatio${months}`];
  const record = Number.isFinite(ratio)
    ? `In its test, its errors that far ahead were ${ratio.toFixed(2)} times the random walk's.`
    : "These forecasts are untested.";
  return {
    status: status === "pass" && !(ratio < 1) ? "caution" : status,
    text: `${fit.name} ${forecastClause(curve, forecasts)}. ${status === "fail" ? text : record}`,
    tables: [forecastsTable(curve, forecasts), ...tables],
    figure: "forecasts",
  };
}
