import { defineComponent, roleOption, rowLabel, sliceSeries, inspectYields } from "@eigenprice/core";
import type { CurveEstimator, Estimate, Report, ReportDraft, Run, SavedFit, Series } from "@eigenprice/core";
import { isIsoDate, windowSpans, type WindowOptions } from "@eigenprice/core/internal";
import { z } from "zod";
import { checkFrequency, curveShape } from "../curve-data.js";
import { forecastHorizons } from "../horizons.js";
import { release } from "../release.js";
import { inSampleAnswer, inSampleTable, testAnswer } from "./answer.js";
import { errorRatioFigure, logScoreFigure, premiumFigure } from "./figures.js";
import {
  restoreScoreboard,
  scoreboardPayload,
  type CurveScoreboardFit,
  type ScoreboardPayload,
} from "./scoreboard-fit.js";
import { standingsOf, type Standings } from "./standings.js";
import { errorsByMaturity, testsTable, withStanding } from "./tables.js";
import { testWindows } from "./test-period.js";
import { about, walkForward } from "./walk-forward.js";

const scoreboardOptions = z
  .strictObject({
    models: z
      .array(
        roleOption<CurveEstimator>(
          "curve",
          ["name"],
          "Give an estimator of a whole curve, such as likelihood or acm; emm enters through filteredCurve",
        ),
      )
      .min(1)
      .refine((models) => new Set(models.map(({ name }) => name)).size === models.length, "Give each model once")
      .describe("The models to compare. Log scores are tested against the first that has a density"),
    ...curveShape,
    testFrom: z
      .string()
      .refine(
        (date) => ["", "-01", "-01-01"].some((rest) => isIsoDate(date + rest)),
        "Write it as YYYY, YYYY-MM or YYYY-MM-DD",
      )
      .optional()
      .describe("Score forecasts of the rows from this year, month or day on. Default: no test")
      .meta({ prominent: true }),
    refitEvery: z.int().min(1).optional().describe("The rows between refits in the test. Default: a year's"),
  })
  .refine(({ testFrom, refitEvery }) => testFrom !== undefined || refitEvery === undefined, {
    path: ["refitEvery"],
    error: "Give `testFrom` too, since only a test refits",
  });

type Options = z.output<typeof scoreboardOptions>;
type Draft = Required<Pick<Report, "name" | "summary" | "answer" | "figures" | "parts" | "termsApart">> &
  Pick<ReportDraft, "tables">;

function checkModel(model: CurveEstimator, data: Series, subject: string): void {
  try {
    model.check?.(data);
  } catch (error) {
    throw about(subject, error);
  }
}

/** Refuses what any model would refuse, and returns the test's windows if there is one. */
function check(options: Options, data: Series): WindowOptions | undefined {
  const { models, testFrom, refitEvery } = options;
  const periodsPerYear = checkFrequency(data);
  for (const model of models) checkModel(model, data, model.name);
  if (testFrom === undefined) return undefined;
  const windows = testWindows(data, testFrom, refitEvery ?? Math.ceil(periodsPerYear));
  const [{ first }] = windowSpans(data.columns[0].length, windows);
  for (const model of models) checkModel(model, sliceSeries(data, 0, first), `${model.name}, before ${testFrom}`);
  return windows;
}

function withTest(report: Draft, standings: Standings, windows: WindowOptions, data: Series, options: Options): Draft {
  const period = `from ${rowLabel(data, windows.window)} to ${data.dates?.at(-1)}`;
  const parts = report.parts.map((part, m) => withStanding(part, standings.models[m], standings));
  return {
    ...report,
    answer: testAnswer(parts, standings, { period, inSample: report.answer.tables ?? [] }),
    summary: `${report.summary} Their forecasts of the ${windows.last} rows ${period} are scored out of sample, with a refit to all earlier rows every ${windows.refitEvery}.`,
    tables: [testsTable(standings), errorsByMaturity(standings, data, options)],
    figures: [...logScoreFigure(standings, data), errorRatioFigure(standings, options.maturities), ...report.figures],
    parts,
  };
}

async function estimate(options: Options, data: Series, run: Run): Promise<Estimate> {
  const { models } = options;
  const windows = check(options, data);
  const horizons = forecastHorizons(data.periodsPerYear ?? NaN);
  const [fits, walks] = await Promise.all([
    Promise.all(
      models.map((model) =>
        run.fit(model.name, model, data).catch((error: unknown) => Promise.reject(about(model.name, error))),
      ),
    ),
    windows && Promise.all(models.map((model) => walkForward(run, model, data, windows, horizons))),
  ]);

  const names = models.map(({ name }) => name);
  const parts = fits.map((fit, m) => ({ ...fit.report, name: names[m] }));
  const figures = premiumFigure(fits, data, options);
  let report: Draft = {
    name: "scoreboard",
    summary: `${names.join(", ")}: each fitted to all of ${data.names.join(", ")}.`,
    answer: inSampleAnswer(parts, inSampleTable(names, fits, data, options), figures[0]?.id),
    figures,
    parts,
    termsApart: true,
  };
  if (windows && walks) {
    const entrants = models.map(({ name }, m) => ({ name, windows: walks[m] }));
    report = withTest(report, standingsOf(entrants, data, options.unit), windows, data, options);
  }
  const kept = fits.map(({ saved }, m) => ({
    // The report is kept once, as a part.
    saved: { ...saved, report: undefined },
    forecasts: walks?.[m].flatMap(({ forecast }) => forecast?.forecasts ?? []) ?? [],
  }));
  return { report, payload: { data, models: kept } satisfies ScoreboardPayload };
}

/**
 * Fits several models to one yield curve and, from `testFrom` on, scores their forecasts out of sample.
 *
 * @example
 * const curve = { maturities: [0.5, 3, 10], unit: "percent" as const };
 * await fit(curveScoreboard({ ...curve, models: [acm(curve), randomWalk(curve)], testFrom: "2015" }), yields);
 */
export const curveScoreboard = defineComponent(
  {
    use: "curve-scoreboard",
    version: 1,
    kind: "estimator",
    data: "series",
    payload: scoreboardPayload,
    release,
    description: "Compares models of a whole yield curve, in sample and out of it",
    options: scoreboardOptions,
  },
  (options) => ({
    inspect: (data: Series) => inspectYields(data, options),
    check: (data: Series): void => void check(options, data),
    estimate: (data: Series, run: Run): Promise<Estimate> => estimate(options, data, run),
    restore: (saved: SavedFit): CurveScoreboardFit => restoreScoreboard(saved, options.models, options.maturities),
  }),
);
