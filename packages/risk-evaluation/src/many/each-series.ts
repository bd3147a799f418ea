import { componentOption, defineComponent, rowCount, rowLabel } from "@eigenprice/core";
import type {
  Estimate,
  Estimator,
  Fit,
  Output,
  Plain,
  Prediction,
  Report,
  Run,
  SavedFit,
  Series,
} from "@eigenprice/core";
import { completeReport, dataDigestOf, distinctNotes, isRecord, notesOf } from "@eigenprice/core/internal";
import { z } from "zod";
import {
  forecastFrom,
  type ForecastFromOptions,
  type ReportedForecast,
  type Reusable,
} from "../forecast/forecast-from.js";
import { release } from "../release.js";
import { areReturns } from "../wording.js";
import { manyOutputs, summaryOutput } from "./outputs.js";
import { manyReport } from "./report.js";
import {
  allFailed,
  failureOf,
  membersOf,
  type Failure,
  type Member,
  type Outcome,
  type SeriesSet,
  type Span,
} from "./series-set.js";

/** Its report has a part for each series, model and level. */
export interface EachSeriesFit extends Fit<{ series: number; failedSeries: number }> {
  /** In the data's order: each series' own fit, which has no figures, or why it has none. */
  readonly series: readonly { readonly name: string; readonly fit?: Fit; readonly failure?: Failure }[];
  outputs(): Promise<Output[]>;
}

export const isEachSeriesFit = (fit: Fit): fit is EachSeriesFit => fit.saved.spec.use === eachSeries.definition.use;

type Result = Outcome & { readonly payload?: Plain; readonly dataDigest?: string };

// Enough to keep every thread busy, and few enough that their working memory stays small.
const SERIES_AT_ONCE = 8;

function describe(data: Series): Pick<Outcome, "until" | "unit" | "isReturn"> {
  const unit = data.provenance?.fromPrices?.[data.names[0]];
  return { until: rowLabel(data, rowCount(data) - 1), isReturn: areReturns(data.columns[0]), ...(unit && { unit }) };
}

const withoutFigures = (report: Report): Report => ({
  ...report,
  figures: [],
  ...(report.parts && { parts: report.parts.map(withoutFigures) }),
});

/** Figures are most of a saved fit, and hundreds of series' figures are never drawn. */
function lightened(payload: Plain): Plain {
  if (Array.isArray(payload)) return payload.some(isRecord) ? payload.map(lightened) : payload;
  if (!isRecord(payload)) return payload;
  if ("spec" in payload && "report" in payload) return { ...payload, report: withoutFigures(payload.report as Report) };
  return Object.fromEntries(Object.entries(payload).map(([key, value]) => [key, lightened(value as Plain)]));
}

async function attempt(estimator: Estimator<Series, Fit>, { name, data, failure }: Member, run: Run): Promise<Result> {
  if (!data) return { name, failure };
  try {
    const notes = distinctNotes([...notesOf(data), ...(estimator.inspect?.(data) ?? [])]);
    estimator.check?.(data);
    // `run.fit` would give it keys of its own. With this very run it draws the random numbers that it would draw alone.
    const { report: draft, payload } = await estimator.estimate(data, run);
    const report = withoutFigures(completeReport({ ...draft, diagnostics: [...notes, ...(draft.diagnostics ?? [])] }));
    return { name, ...describe(data), report, payload: lightened(payload), dataDigest: dataDigestOf(data) };
  } catch (error) {
    return { name, failure: failureOf(error) };
  }
}

/**
 * Runs a forecast or a backtest on each of several series, with the result that each would get alone. A column's
 * missing values are its holidays. A series that is refused is reported, and does not stop the others.
 *
 * @example
 * const estimator = eachSeries({ estimator: riskForecast({ models }) });
 * const { series, report } = await fit(estimator, await readSeries("returns.csv", { trim: "empty" }));
 */
export const eachSeries = defineComponent(
  {
    use: "each-series",
    version: 1,
    kind: "estimator",
    data: "series-set",
    payload: z.looseObject({ series: z.array(z.looseObject({ name: z.string() })).min(1) }),
    release,
    description: "A forecast or a backtest of each of several series",
    options: z.strictObject({
      estimator: componentOption<Estimator<Series, Fit>>("estimator").describe(
        "The forecast or backtest, of models that name no `response`",
      ),
    }),
  },
  ({ estimator }) => ({
    async estimate(data: SeriesSet | Series, run: Run): Promise<Estimate> {
      const members = membersOf(data);
      const results = new Array<Result>(members.length);
      // The series share every stage.
      const plan: Run["plan"] = (stages) => {
        for (const [name, { parts = 1, ...others }] of Object.entries(stages))
          run.plan({ [name]: { ...others, parts: parts * members.length } });
      };
      let next = 0;
      const work = async (): Promise<void> => {
        for (let i = next++; i < members.length; i = next++)
          results[i] = await attempt(estimator, members[i], { ...run, plan });
      };
      await Promise.all(Array.from({ length: SERIES_AT_ONCE }, work));
      if (results.every(({ failure }) => failure)) throw allFailed(results);
      return { report: manyReport(results, estimator.spec.options as Span), payload: { series: results } };
    },
    restore(saved: SavedFit): EachSeriesFit {
      const results = (saved.payload as { readonly series: readonly Result[] }).series;
      const series = results.map(({ name, failure, report, payload = null, dataDigest = "" }) => ({
        name,
        failure,
        fit: report && estimator.restore({ ...saved, spec: estimator.spec, dataDigest, report, payload }),
      }));
      const outputsOf = async ({
        name,
        fit,
      }: (typeof series)[number]): Promise<{ name: string; outputs: Output[] }> => ({
        name,
        outputs: (await fit?.outputs?.()) ?? [],
      });
      const outputs = async (): Promise<Output[]> => [
        ...manyOutputs(await Promise.all(series.map(outputsOf))),
        summaryOutput(results),
      ];
      return { saved, report: saved.report as EachSeriesFit["report"], series, outputs };
    },
  }),
);

/**
 * As `forecastFrom`, for each series of a fit of `eachSeries`. One that the new data lack is reported as failed.
 *
 * @example
 * const { report, outputs } = forecastEachFrom(earlier, today);
 */
export function forecastEachFrom(
  earlier: EachSeriesFit,
  data: SeriesSet | Series,
  options: ForecastFromOptions = {},
): ReportedForecast {
  const members = new Map(membersOf(data).map((member) => [member.name, member]));
  const absent = { code: "unknown-column", message: "The new data lack it.", remedy: "Add its column." };
  const results = earlier.series.map(({ name, fit, failure }): Outcome & Prediction => {
    const member = members.get(name);
    if (failure)
      return { name, failure: { ...failure, message: `It was not fitted: ${failure.message}` }, outputs: [] };
    if (!fit || !member?.data) return { name, failure: member?.failure ?? absent, outputs: [] };
    try {
      const { report, outputs } = forecastFrom(fit, member.data, options);
      return { name, ...describe(member.data), report: completeReport(report), outputs };
    } catch (error) {
      return { name, failure: failureOf(error), outputs: [] };
    }
  });
  if (results.every(({ failure }) => failure)) throw allFailed(results);
  const fitted = earlier.series.find(({ fit }) => fit)?.fit as Partial<Reusable>;
  const report = manyReport(results, { horizon: options.horizon ?? fitted.outlook?.horizon });
  const diagnostics = distinctNotes([...notesOf(data), ...(report.diagnostics ?? [])]);
  return { report: { ...report, diagnostics }, outputs: [...manyOutputs(results), summaryOutput(results)] };
}
