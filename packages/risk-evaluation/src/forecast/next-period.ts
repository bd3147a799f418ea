import { rowCount, sliceSeries } from "@eigenprice/core";
import type { Diagnostic, Figure, Report, ReportDraft, Series } from "@eigenprice/core";
import { checkComplete, distinctNotes, periodLabels } from "@eigenprice/core/internal";
import { grid, kernelDensity, quantiles } from "@eigenprice/numerics";
import { quantilesFrom } from "../checked-quantiles.js";
import { columnOf, selectColumns } from "../columns.js";
import { FAN_PERIODS, fanFigure } from "../figures.js";
import type { Forecasts } from "../forecasts.js";
import { joinSections, type ModelSection } from "../join-reports.js";
import { contributionFigure, contributionsOf } from "../portfolio/contributions.js";
import { outcomesOf, portfolioUnit, type Weights } from "../portfolio/valuation.js";
import type { Outlook } from "../scenarios/outlook.js";
import { rootOfTimeNotes, tailsAhead, type TailsAhead } from "../scenarios/tails-ahead.js";
import { sampleTails } from "../volatility/fitted-tail.js";
import { when } from "../when.js";
import { areReturns, levelLabel } from "../wording.js";
import { forecastAnswer, forecastsTable, periodNames } from "./answer.js";
import { labelForecasts, type FittedForecaster } from "./fitted-forecaster.js";
import { latestRows, type RowSpan } from "./fitted-rows.js";
import { levelReports, type LevelContext } from "./level-reports.js";
import type { NextForecast } from "./next-forecast.js";

export type NextPeriodOptions = {
  readonly outlook: Outlook;
  readonly unit?: string;
  readonly weights?: Weights;
  /** Where the fits are to these very data: their rows, their reports, and a sentence on them. */
  readonly fresh?: { readonly span: RowSpan; readonly reports: readonly Report[]; readonly summary: string };
};

type Labelling = Pick<LevelContext, "subject" | "isReturn">;

// Enough points for a smooth curve, over all but the rarest outcomes.
const DENSITY = { points: 120, cover: [0.0005, 0.9995] };

// A year of days, and five times as long as a backtest goes without a refit.
const OLD_FIT = 250;

function ageNotes({ dates }: Series, lastFitted: string | undefined): Diagnostic[] {
  const since = lastFitted && dates ? dates.filter((date) => date > lastFitted).length : 0;
  const message = `The fit's data end on ${lastFitted}, ${since} periods before these.`;
  return when(since > OLD_FIT, "note", "old-fit", message, "Fit the model again.");
}

function scenarioFigure(outcomes: Float64Array, next: Forecasts, { subject, isReturn }: Labelling): Figure {
  const marks = next.tau.map((tau, level) => ({ name: levelLabel(tau, isReturn), value: next.quantiles[level][0] }));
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
function recentFigure(
  forecaster: FittedForecaster,
  data: Series,
  { start }: RowSpan,
  { subject, isReturn }: Labelling,
): Figure {
  const series = selectColumns(data, forecaster.columns);
  const rows = rowCount(series) - start;
  const first = Math.min(rows, Math.max(forecaster.fit.firstRow ?? 1, rows + 1 - FAN_PERIODS));
  const recent = quantilesFrom(forecaster, sliceSeries(series, start), first);
  return fanFigure(labelForecasts(forecaster.tau, recent, series, start + first), subject, isReturn);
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
  context: Omit<LevelContext, "shared">,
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
  const lastFitted = fresh ? undefined : sample?.calendar?.lastDate;
  const diagnostics = distinctNotes([
    ...(fitted?.diagnostics ?? []),
    ...(fit.caveats ?? []),
    ...rootOfTimeNotes(forecaster, outlook),
    ...ageNotes(data, lastFitted),
  ]);
  const section = {
    name,
    diagnostics,
    tables: [],
    figures: [
      ahead.scenarios
        ? scenarioFigure(ahead.scenarios.outcomes, next, context)
        : recentFigure(forecaster, data, span, context),
      ...(contributions ? [contributionFigure(contributions, tau, subject)] : []),
    ],
    parts: levelReports(forecast, { ...context, lastFitted, shared: diagnostics }),
  };
  return { forecast, section };
}

/** Each model's forecast of what follows the data, and the report of them all. */
export function forecastNextPeriod(
  forecasters: readonly FittedForecaster[],
  data: Series,
  options: NextPeriodOptions,
): { report: ReportDraft; forecasts: NextForecast[] } {
  const { outlook, weights, fresh } = options;
  const [response] = forecasters[0].columns;
  const unit = (weights ? portfolioUnit(options.unit) : options.unit) ?? data.provenance?.fromPrices?.[response];
  const subject = unit === undefined ? response : `${response} in ${unit}`;
  const isReturn = areReturns(columnOf(data, response));
  const period =
    outlook.isStressed &&
    fresh &&
    sliceSeries(selectColumns(data, forecasters[0].columns), fresh.span.start, fresh.span.end);
  const stressed = period
    ? sampleTails(outcomesOf(period, { ...outlook, weights }).filter(Number.isFinite), forecasters[0].tau)
    : undefined;
  const context = { response, unit, subject, isReturn, stressed };
  const each = forecasters.map((forecaster, i) =>
    forecastOne(forecaster, data, options, { ...context, fitted: fresh?.reports[i] }),
  );
  const [origin, target] = periodNames(each[0].forecast.next);
  const length = outlook.horizon > 1 ? `${outlook.horizon} periods` : "One period";
  const question = outlook.isStressed
    ? `${length} from any day of a stressed period. It is not a forecast for today's market.`
    : `${length} ahead, from ${origin} to ${target}.`;
  const named = each.map(({ forecast, section }) => ({
    ...forecast,
    name: section.name,
    diagnostics: [section, ...section.parts].flatMap(({ diagnostics = [] }) => diagnostics),
  }));
  const joined = joinSections(each.map(({ section }) => section));
  const report = {
    name: `${outlook.isStressed ? "Stressed forecast" : "Forecast"} of ${response}`,
    summary: `${question} ${fresh?.summary ?? "The parameters are those of an earlier fit."}`,
    answer: { ...forecastAnswer(named, context), figure: joined.figures[0].id },
    ...joined,
    // A column for each model and level would not fit a page.
    ...(each.length > 1 && { tables: [{ ...forecastsTable(named, context), headline: true }] }),
  };
  return { report, forecasts: each.map(({ forecast }) => forecast) };
}
