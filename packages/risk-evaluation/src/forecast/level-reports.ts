import type { Diagnostic, Output, Report, ReportDraft } from "@eigenprice/core";
import { daysBetween } from "@eigenprice/core/internal";
import { levelName } from "../wording.js";
import { modelsOutput } from "../forecasts.js";
import { tailSign } from "../levels.js";
import { contributionsOutputs, contributionTerms } from "../portfolio/contributions.js";
import { isDate, levelVerdict, periodNames, type Outcome } from "./answer.js";
import type { NextForecast } from "./next-forecast.js";

/** The statistics of one model at one level. */
export type ForecastLevelStatistics = {
  /** The quantile's level. */
  tau: number;
  /** The quantile of the coming outcome, signed as the response is. */
  quantile: number;
  /** The mean outcome beyond the quantile, signed as that is. A model that has none leaves it out. */
  shortfall?: number;
  /** The quantile as a loss: to a long position at levels up to 0.5, and to a short one above. */
  valueAtRisk: number;
  /** The shortfall as a loss, likewise. */
  expectedShortfall?: number;
  /** In a stressed period, the quantile of its own outcomes, by plain historical simulation. */
  historicalQuantile?: number;
  /** The mean of its own outcomes beyond that. */
  historicalShortfall?: number;
  /** The calendar days from the end of the fitted data to the forecast's origin. Only an earlier fit with dates has it. */
  daysSinceFit?: number;
};

export function forecastOutputs(models: readonly (NextForecast & { readonly name: string })[]): Output[] {
  return [
    modelsOutput(models.map(({ name, next }) => ({ name, forecasts: next }))),
    ...contributionsOutputs(models.map(({ name, next, contributions }) => ({ name, tau: next.tau, contributions }))),
  ];
}

export type LevelContext = Outcome & {
  /** The report of a fit to these very data. */
  readonly fitted?: Report;
  /** The last date of an earlier fit's data. */
  readonly lastFitted?: string;
  /** The diagnostics that hold at all of the model's levels. */
  readonly shared: readonly Diagnostic[];
};

export function levelReports({ next, contributions }: NextForecast, context: LevelContext): ReportDraft[] {
  const { subject, isReturn, fitted, lastFitted, stressed } = context;
  const { horizon = 1 } = next;
  const [origin, target] = periodNames(next);
  const age = lastFitted && isDate(origin) ? daysBetween(lastFitted, origin) : undefined;
  // A fit's parts are taken as its levels only if there is one for each.
  const fittedLevels = fitted?.parts?.length === next.tau.length ? fitted.parts : undefined;
  const outcome = horizon > 1 ? `${subject} over ${horizon} periods` : subject;
  return next.tau.map((tau, level) => {
    const [quantile] = next.quantiles[level];
    const shortfall = next.shortfalls?.[level][0];
    const lossSign = tailSign(tau);
    const loss = `as a loss${tau > 0.5 ? " to a short position" : ""}`;
    const side = tau > 0.5 ? "above" : "below";
    const diagnostics = fittedLevels?.[level].diagnostics ?? fitted?.parts?.flatMap((part) => part.diagnostics) ?? [];
    return {
      name: stressed ? `${levelName(tau)}, stressed` : `${levelName(tau)} for ${target}`,
      summary: fittedLevels?.[level].summary ?? fitted?.summary ?? "From an earlier fit.",
      answer: levelVerdict(next, level, context, [...context.shared, ...diagnostics]),
      terms: contributions && contributionTerms(contributions, level),
      statistics: {
        tau,
        quantile,
        valueAtRisk: lossSign * quantile,
        ...(shortfall !== undefined && { shortfall, expectedShortfall: lossSign * shortfall }),
        ...(stressed && {
          historicalQuantile: stressed[level].quantile,
          historicalShortfall: stressed[level].shortfall,
        }),
        ...(age !== undefined && { daysSinceFit: age }),
      } satisfies ForecastLevelStatistics,
      labels: {
        tau: "level τ",
        quantile: `quantile of ${outcome}, ${stressed ? "in the stressed period" : `from the data to ${origin}`}`,
        ...(isReturn && { valueAtRisk: `${loss} (value at risk)` }),
        ...(shortfall !== undefined && { shortfall: `mean outcome ${side} the quantile` }),
        ...(shortfall !== undefined && isReturn && { expectedShortfall: `${loss} (expected shortfall)` }),
        ...(stressed && {
          historicalQuantile: "quantile of the period's own outcomes",
          historicalShortfall: `their mean ${side} it`,
        }),
        ...(age !== undefined && { daysSinceFit: `days since the fit's data end, on ${lastFitted}` }),
      },
      diagnostics,
    };
  });
}
