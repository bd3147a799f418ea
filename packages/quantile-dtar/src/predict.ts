import { sliceSeries, type Diagnostic, type Series } from "@eigenprice/core";
import { dataWarning } from "@eigenprice/core/internal";
import type { Forecasts } from "@eigenprice/risk-evaluation";
import { fromRow, judgeRanges, labelForecasts, simulateSums, when } from "@eigenprice/risk-evaluation/internal";
import type { FittedForecaster } from "@eigenprice/risk-evaluation/internal";
import { fewestRows, locationScaleOf, rawTails, uncross, type Rule } from "./rule.js";
import { usedColumns, usedNames } from "./structure.js";

export const MODEL_NAME = "quantile";

// The rows that still weigh on today's volatility: a year of days.
const RECENT_ROWS = 250;

/** One-step forecasts of every row that has its lags, and last of the period after the data. */
export function predict(rule: Rule, series: Series): Forecasts {
  const { structure, levels } = rule;
  const tau = levels.map((level) => level.tau);
  const quantiles = uncross(rawTails(rule, series).quantiles);
  return labelForecasts(tau, quantiles, usedColumns(structure, series), structure.firstRow);
}

function shortfallsOf(rule: Rule, series: Series): Float64Array[] {
  const { quantiles, excesses } = rawTails(rule, series);
  return uncross(quantiles).map((level, i) => level.map((quantile, t) => quantile + excesses[i][t]));
}

/** With regimes or coefficients of their own, the levels describe no one distribution that could be simulated. */
function isOneDistribution({ firstStep, levels }: Rule): boolean {
  const isShared = (coefficients: readonly number[]): boolean =>
    coefficients.every((value, j) => value === firstStep?.mean[j]);
  return levels.every(({ split, regimes }) => !split && isShared(regimes[0].coefficients));
}

function rangeNotes({ structure: { response } }: Rule, series: Series): Diagnostic[] {
  const { norms, notes } = judgeRanges(sliceSeries(series, -RECENT_ROWS), response);
  if (norms) return notes;
  const message = `The fit uses the day's range, but the latest highs and lows of "${response}" are missing or unsound, so this forecast is a poor one.`;
  return [dataWarning("unsound-ranges", message, "Give the highs and lows as in the fit, or fit these data.")];
}

/** A rule as the forecasts of value at risk take it. */
export function forecasterOf(rule: Rule, name = MODEL_NAME): FittedForecaster {
  const { structure, levels, firstStep, ranges, ...sample } = rule;
  const from = (paths: Float64Array[], first: number): Float64Array[] =>
    paths.map((path) => fromRow(path, structure.firstRow, first));
  const hasShortfalls = levels[0].regimes[0].excess !== undefined;
  const model = firstStep && isOneDistribution(rule) ? locationScaleOf(rule, firstStep) : undefined;
  return {
    name,
    tau: levels.map(({ tau }) => tau),
    columns: usedNames(structure),
    sample,
    fit: {
      quantiles: (series, first) => from(uncross(rawTails(rule, series).quantiles), first),
      shortfalls: hasShortfalls ? (series, first) => from(shortfallsOf(rule, series), first) : undefined,
      scenarios: model && ((series, resampling) => simulateSums(model, series, resampling)),
      inspect: ranges && ((series) => rangeNotes(rule, series)),
      firstRow: structure.firstRow,
      fewestRows: fewestRows(rule),
      caveats: [
        ...when(
          !firstStep,
          "note",
          "published-form",
          "The fit has the published form, whose quantiles do not follow volatility.",
          'Use `form: "combined"` for value at risk.',
        ),
        ...when(
          !hasShortfalls,
          "note",
          "no-shortfall",
          "The fit was saved without an expected shortfall.",
          "Fit the model again to get one.",
        ),
      ],
    },
  };
}
