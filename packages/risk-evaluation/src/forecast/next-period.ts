import { rowCount, sliceSeries, type Figure, type Report, type ReportDraft, type Series } from "@eigenprice/core";
import { checkComplete, distinctNotes, periodLabels } from "@eigenprice/core/internal";
import { grid, kernelDensity, quantiles } from "@eigenprice/numerics";
import { quantilesFrom } from "../checked-quantiles.js";
import { columnOf, selectColumns } from "../columns.js";
import { FAN_PERIODS, fanFigure, levelName } from "../figures.js";
import type { Forecasts } from "../forecasts.js";
import { joinSections, type ModelSection } from "../join-reports.js";
import { contributionFigure, contributionsOf } from "../portfolio/contributions.js";
import { outcomesOf, portfolioUnit, type Weights } from "../portfolio/valuation.js";
import type { Outlook } from "../scenarios/outlook.js";
import { rootOfTimeNotes, tailsAhead, type TailsAhead } from "../scenarios/tails-ahead.js";
import { sampleTails } from "../volatility/fitted-tail.js";
import { labelForecasts, type FittedForecaster } from "./fitted-forecaster.js";
import { latestRows, type RowSpan } from "./fitted-rows.js";
import { levelReports, periodNames, rivalsTable, type LevelContext, type NextForecast } from "./level-reports.js";

export type NextPeriodOptions = {
  readonly outlook: Outlook;
  readonly unit?: string;
  readonly weights?: Weights;
  /** Where the fits are to these very data: their rows, their reports, and a sentence on them. */
  readonly fresh?: { readonly span: RowSpan; readonly reports: readonly Report[]; readonly summary: string };
};

// Enough points for a smooth curve, over all but the rarest outcomes.
const DENSITY = { points: 120, cover: [0.0005, 0.9995] };

function scenarioFigure(outcomes: Float64Array, next: Forecasts, subject: string): Figure {
  const marks = next.tau.map((tau, level) => ({ name: levelName(tau), value: next.quantiles[level][0] }));
  const [lowest, highest] = quantiles(outcomes, DENSITY.cover);
  const x = grid(lowest, highest, DENSITY.points);
  return {
    id: "scenarios",
    title: "The simulated outcomes",
    caption: `The density of ${outcomes.length} scenarios, with each level's quantile.`,
    plots: [
      {
        x: { label: subject },
        y: { label: "density" },
        layers: [
          { mark: "line", x, y: kernelDensity(outcomes, x) },
          ...marks.map((mark) => ({ mark: "rule" as const, axis: "x" as const, ...mark })),
        ],
      },
    ],
  };
}

/** The one-step quantiles that lead up to the forecast. */
function recentFigure(forecaster: FittedForecaster, data: Series, { start }: RowSpan, subject: string): Figure {
  const series = selectColumns(data, forecaster.columns);
  const rows = rowCount(series) - start;
  const first = Math.min(rows, Math.max(forecaster.fit.firstRow ?? 1, rows + 1 - FAN_PERIODS));
  const recent = quantilesFrom(forecaster, sliceSeries(series, start), first);
  return fanFigure(labelForecasts(forecaster.tau, recent, series, start + first), subject);
}

function labelled({ tau, columns }: FittedForecaster, ahead: TailsAhead, data: Series, horizon: number): Forecasts {
  const labels = periodLabels(data, horizon);
  const byLevel = (values: readonly number[]): Float64Array[] => values.map((value) => Float64Array.of(value));
  return {
    tau,
    horizon,
    series: columns[0],
    origins: [labels[rowCount(data) - 1]],
    dates: labels.slice(-1),
    quantiles: byLevel(ahead.quantiles),
    ...(ahead.shortfalls && { shortfalls: byLevel(ahead.shortfalls) }),
    actual: Float64Array.of(NaN),
  };
}

function forecastOne(
  forecaster: FittedForecaster,
  data: Series,
  { outlook, fresh }: NextPeriodOptions,
  context: LevelContext,
): { forecast: NextForecast; section: ModelSection } {
  const { name, tau, fit, columns, sample } = forecaster;
  const { horizon } = outlook;
  const span = fresh?.span ?? latestRows(data, fit, outlook);
  const series = sliceSeries(selectColumns(data, columns), span.start, span.end);
  checkComplete(series, 1);
  const ahead = tailsAhead(forecaster, series, outlook);
  const next = labelled(forecaster, ahead, data, horizon);
  const contributions = contributionsOf(forecaster, series, ahead);
  const forecast = { next, ...(contributions && { contributions }) };
  const { subject, fitted } = context;
  const section = {
    name,
    diagnostics: [...(fitted?.diagnostics ?? []), ...(fit.caveats ?? []), ...rootOfTimeNotes(forecaster, outlook)],
    tables: [],
    figures: [
      ahead.scenarios
        ? scenarioFigure(ahead.scenarios.outcomes, next, subject)
        : recentFigure(forecaster, data, span, subject),
      ...(contributions ? [contributionFigure(contributions, tau, subject)] : []),
    ],
    parts: levelReports(forecast, { ...context, lastFitted: fresh ? undefined : sample?.calendar?.lastDate }),
  };
  return { forecast, section: { ...section, diagnostics: distinctNotes(section.diagnostics) } };
}

/** Each model's forecast of what follows the data, and the report of them all. */
export function forecastNextPeriod(
  forecasters: readonly FittedForecaster[],
  data: Series,
  options: NextPeriodOptions,
): { report: ReportDraft; forecasts: NextForecast[] } {
  const { outlook, weights, fresh } = options;
  const [response] = forecasters[0].columns;
  const unit = weights ? portfolioUnit(options.unit) : options.unit;
  const subject = unit === undefined ? response : `${response} in ${unit}`;
  const isReturn = columnOf(data, response).some((value) => value < 0);
  const period =
    outlook.isStressed &&
    fresh &&
    sliceSeries(selectColumns(data, forecasters[0].columns), fresh.span.start, fresh.span.end);
  const stressed = period
    ? sampleTails(outcomesOf(period, { ...outlook, weights }).filter(Number.isFinite), forecasters[0].tau)
    : undefined;
  const context = { subject, isReturn, stressed };
  const each = forecasters.map((forecaster, i) =>
    forecastOne(forecaster, data, options, { ...context, fitted: fresh?.reports[i] }),
  );
  const [origin, target] = periodNames(each[0].forecast.next);
  const length = outlook.horizon > 1 ? `${outlook.horizon} periods` : "One period";
  const question = outlook.isStressed
    ? `${length} from any day of a stressed period. It is not a forecast for today's market.`
    : `${length} ahead, from ${origin} to ${target}.`;
  const named = each.map(({ forecast, section }) => ({ ...forecast, name: section.name }));
  const report = {
    name: `${outlook.isStressed ? "Stressed forecast" : "Forecast"} of ${response}`,
    summary: `${question} ${fresh?.summary ?? "The parameters are those of an earlier fit."}`,
    ...joinSections(each.map(({ section }) => section)),
    ...(each.length > 1 && { tables: [rivalsTable(named, context)] }),
  };
  return { report, forecasts: each.map(({ forecast }) => forecast) };
}
