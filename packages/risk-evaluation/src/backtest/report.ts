import {
  InputError,
  type Diagnostic,
  type Figure,
  type ReportDraft,
  type Table,
  type TailForecaster,
} from "@eigenprice/core";
import { windowDiagnostics, windowsTable, type WindowOptions } from "@eigenprice/core/internal";
import { extent } from "@eigenprice/numerics";
import { quoted } from "../columns.js";
import { fanFigure, hitFigures } from "../figures.js";
import type { Forecasts } from "../forecasts.js";
import { joinSections } from "../join-reports.js";
import { scoreLevel } from "../scoring/level-statistics.js";
import { when } from "../when.js";
import { areReturns } from "../wording.js";
import { backtestAnswer, levelVerdict } from "./answer.js";
import { judge } from "./judgement.js";
import { failures, levelReport, sampleNotes } from "./level-report.js";
import { rivalFigures } from "./rival-figures.js";
import { baselTables, hitsByPeriod, scoreboard, testsTable, type Scored } from "./tables.js";
import type { Backtests, ModelBacktest } from "./walk-forward.js";

export type { BacktestLevelStatistics } from "../scoring/level-statistics.js";

export type BacktestStatistics = {
  /** The windows that each model was fitted to. */
  windows: number;
  /** The windows in which a model refused the data. No model is tested on their periods. */
  failedWindows: number;
};

type Windows = ModelBacktest["windows"];

/** Blanks the periods that any model has no forecast of, so that all are tested on the same ones. */
function onCommonPeriods(each: readonly Forecasts[]): Forecasts[] {
  const common = each[0].quantiles.map((values, level) =>
    Array.from(values, (_, t) => each.every(({ quantiles }) => Number.isFinite(quantiles[level][t]))),
  );
  if (common.some((isCommon) => !isCommon.includes(true))) {
    throw new InputError(
      "no-common-forecasts",
      "In every period one of the models has no forecast, so there is none to compare them on.",
      "Test each model alone to see why.",
    );
  }
  const blanked = (levels: readonly Float64Array[]): Float64Array[] =>
    levels.map((values, level) => values.map((value, t) => (common[level][t] ? value : NaN)));
  return each.map(({ quantiles, shortfalls, ...rest }) => ({
    ...rest,
    quantiles: blanked(quantiles),
    ...(shortfalls?.some((values) => values.some(Number.isFinite)) && { shortfalls: blanked(shortfalls) }),
  }));
}

function refitting(windows: Windows): string {
  const [fewest, most] = extent(windows.map(({ start, first }) => first - start));
  if (windows.length === 1) return `fitted once to the ${most} periods before them`;
  const rows = fewest === most ? most : `${fewest} to ${most}`;
  return `refitted every ${windows[1].first - windows[0].first} periods to the ${rows} before them`;
}

function modelsSentence(models: readonly Pick<TailForecaster, "name" | "title">[], each: readonly Windows[]): string {
  const fitted = models.filter((_, i) => each[i].length > 0);
  const outside = models.filter((model) => !fitted.includes(model)).map(({ name }) => `"${name}"`);
  const subject =
    fitted.length === 1 ? (fitted[0].title ?? `The model "${fitted[0].name}"`) : `${fitted.length} models`;
  return [
    ...(fitted.length > 0 ? [`${subject}, ${refitting(each[models.indexOf(fitted[0])])}.`] : []),
    ...(outside.length > 0 ? [`The forecasts of ${outside.join(", ")} were made elsewhere.`] : []),
  ].join(" ");
}

/** Among rivals only the first model has figures of its own, which are large. The first shows the verdict. */
function ownFigures({ forecasts }: Scored, response: string, isReturn: boolean, isAlone: boolean): Figure[] {
  const [outcomes, running] = hitFigures(forecasts, response, isReturn);
  return [outcomes, fanFigure(forecasts, response, isReturn), ...(isAlone ? [running] : [])];
}

/** All have the same windows, so after the first model a table lists only those with trouble. */
function ownTables(windows: Windows, isFirst: boolean): Table[] {
  const listed = windows.filter(
    ({ failure, diagnostics }) => isFirst || failure || diagnostics.some(({ severity }) => severity !== "note"),
  );
  return listed.length > 0 ? [windowsTable(listed)] : [];
}

/** A rival's warnings are left to its table of windows, unless they leave periods untested. */
const isSpeltOut = ({ code, severity }: Diagnostic): boolean => severity !== "warning" || code === "failed-window";

/** Forecasts that were made elsewhere have no windows. */
export function backtestReport(
  models: readonly Pick<TailForecaster, "name" | "title">[],
  { response, label, backtests }: Backtests,
  options: Partial<WindowOptions> & { readonly horizon?: number },
): ReportDraft {
  const horizon = backtests[0].forecasts.horizon ?? options.horizon ?? 1;
  const tested = onCommonPeriods(backtests.map(({ forecasts }) => ({ ...forecasts, horizon })));
  const { tau, dates } = tested[0];
  const scores = tau.map((_, level) => scoreLevel(tested, level));
  const scored = models.map(({ name }, i) => ({
    name,
    forecasts: tested[i],
    levels: judge(scores.map((each) => each[i])),
  }));
  const isReturn = areReturns(tested[0].actual);
  const isAlone = models.length === 1;
  const notes = scores.map(([{ statistics }]) => sampleNotes(statistics, horizon));

  const each = backtests.map(({ windows }) => windows);
  const windows = Math.max(...each.map(({ length }) => length));
  const failedWindows = new Set(each.flat().flatMap(({ failure, first }) => (failure ? [first] : []))).size;
  const troubles = each.map((own) => windowDiagnostics(own));
  const troubled = models.filter((_, i) => i > 0 && !troubles[i].every(isSpeltOut)).map(({ name }) => name);
  const joined = joinSections(
    scored.map((model, i) => ({
      name: model.name,
      diagnostics: troubles[i].filter((trouble) => i === 0 || isSpeltOut(trouble)),
      tables: ownTables(each[i], i === 0),
      figures: i === 0 ? ownFigures(model, label, isReturn, isAlone) : [],
      parts: model.levels.map((score, level) => {
        const part = levelReport(score, dates, each[i].filter(({ failure }) => failure).length);
        // A rival's failure is a finding, which the tables show, and no fault of the run.
        const own = [...(i === 0 ? failures(score, dates) : []), ...(part.diagnostics ?? [])];
        return {
          ...part,
          answer: levelVerdict(score, isReturn),
          diagnostics: [...own, ...(isAlone ? notes[level] : [])],
        };
      }),
    })),
  );
  const span = `from ${dates[0]} to ${dates.at(-1)}`;
  const what = horizon > 1 ? `${label} over ${horizon} periods` : label;
  const board = isAlone
    ? []
    : [scoreboard(scored, `${scores[0][0].statistics.forecasts} forecasts of ${what} ${span}`), testsTable(scored)];
  const opening =
    horizon > 1 ? `Forecasts of ${what}, in stretches that do not overlap, ending` : `One-step forecasts of ${what}`;
  return {
    name: `Backtest of ${response}`,
    summary: `${opening} ${span}. ${modelsSentence(models, each)}`,
    answer: { ...backtestAnswer(scored, { subject: what, isReturn }, troubles[0]), figure: joined.figures[0].id },
    statistics: { windows, failedWindows } satisfies BacktestStatistics,
    labels: {},
    parts: joined.parts,
    tables: [...board, ...baselTables(scored, isReturn), ...hitsByPeriod(scored, isReturn), ...joined.tables],
    figures: [...(isAlone ? [] : rivalFigures(scored, isReturn)), ...joined.figures],
    diagnostics: [
      ...backtests.flatMap(({ notes = [] }) => notes),
      ...joined.diagnostics,
      ...(isAlone ? [] : notes.flat()),
      ...when(
        troubled.length > 0,
        "note",
        "rival-trouble",
        `Some fits of ${quoted(troubled)} had trouble, which the report's tables of windows name.`,
        "Test such a model alone to read its warnings.",
      ),
      ...when(
        !isAlone && failedWindows > 0,
        "warning",
        "periods-left-out",
        `In ${failedWindows} of ${windows} windows a model gave no forecasts, so no model is tested on those periods.`,
        "See the tables of windows. Leave that model out to test the others on every period.",
      ),
    ],
  };
}
