import { verdictOf } from "@eigenprice/core";
import type { Answer, CurveFit, Report, Series, Table, Verdict } from "@eigenprice/core";
import { pValueText } from "@eigenprice/core/internal";
import { latestOf } from "../answer.js";
import { premiumColumn, type CurveOptions } from "../curve-data.js";
import { inMonths } from "../horizons.js";
import { maturityLabel } from "../maturities.js";
import { clearDifferences, leadOf, LEVEL, logScorePValue, meanLogScore, type Lead } from "./contest.js";
import type { Standing, Standings } from "./standings.js";

// Outcomes then leave a 90% band two and a half times as often as they should.
const LEAST_COVERAGE = 0.75;

const ratioText = ({ errorRatio, months }: Standing["horizons"][number]): string =>
  `${errorRatio.toFixed(2)} times the random walk's at ${inMonths(months)}`;

function leadText({ leader, closest, pValue }: Lead): string {
  const best = `${leader.name} forecasts the whole curve best by log score`;
  if (Number.isNaN(pValue)) return `${best}, but the test is too short to tell whether by chance.`;
  return pValue < LEVEL
    ? `${best}, significantly so against every rival (${pValueText(pValue)}).`
    : `${best}, but its lead over ${closest.name} could be chance (${pValueText(pValue)}).`;
}

function pointForecastsClause(standings: Standings): string {
  const [best] = standings.models
    .flatMap((model) => clearDifferences(model, standings).better.map((horizon) => ({ model, horizon })))
    .sort((a, b) => a.horizon.errorRatio - b.horizon.errorRatio);
  return best
    ? `The errors of ${best.model.name} are ${ratioText(best.horizon)}, which is significantly smaller`
    : "No model's point forecasts beat the random walk significantly";
}

/** What the test holds against a model, as a sentence about `subject`. */
function faultOf(model: Standing, standings: Standings, subject: string): Verdict | undefined {
  const [worse] = clearDifferences(model, standings).worse;
  if (worse) {
    const status = leadOf(standings)?.leader === model ? "caution" : "fail";
    return { status, text: `${subject} errors are ${ratioText(worse)}, which is significantly larger.` };
  }
  const [narrow] = model.horizons
    .filter(({ coverage }) => coverage < LEAST_COVERAGE)
    .sort((a, b) => a.coverage - b.coverage);
  if (!narrow) return undefined;
  const covered = `${(100 * narrow.coverage).toFixed(0)}% of outcomes at ${inMonths(narrow.months)}`;
  return { status: "caution", text: `${subject} 90% bands held only ${covered}.` };
}

/** A model passes if it wins significantly: by log score, or else against the random walk's errors. */
function hasWon(model: Standing, standings: Standings): boolean {
  const lead = leadOf(standings);
  if (lead && model.logScores) return lead.leader === model && lead.pValue < LEVEL;
  return clearDifferences(model, standings).better.length > 0;
}

function recordText(model: Standing, standings: Standings): string {
  const lead = leadOf(standings);
  if (lead?.leader === model) return leadText(lead);
  if (lead && model.logScores) {
    const pValue = logScorePValue(model, lead.leader);
    const evidence = Number.isNaN(pValue) ? "" : ` (${pValueText(pValue)})`;
    return `Its log score is ${pValue < LEVEL ? "significantly " : ""}below that of ${lead.leader.name}${evidence}.`;
  }
  const { better, worse } = clearDifferences(model, standings);
  if (better.length > 0) return `Its errors are ${ratioText(better[0])}, which is significantly smaller.`;
  if (model.horizons.every(({ errorRatio }) => errorRatio === 1)) return "It is the benchmark for the others' errors.";
  return worse.length > 0 ? "" : "Its point forecasts do not beat the random walk significantly.";
}

/** A model's verdict from the test, unless its own fit has failed. `report` has the diagnostics of its refits. */
export function standingAnswer(report: Report, model: Standing, standings: Standings): Answer {
  const own = verdictOf(report);
  if (own.status === "fail") return { ...report.answer, ...own };
  const fault = faultOf(model, standings, "Its");
  return {
    ...report.answer,
    status: fault?.status ?? (hasWon(model, standings) ? "pass" : "caution"),
    text: [recordText(model, standings), fault?.text].filter(Boolean).join(" "),
  };
}

function testTable(standings: Standings, period: string): Table {
  const { models } = standings;
  const { horizons } = models[0];
  const leader = leadOf(standings)?.leader;
  const ratios = horizons.map(({ months }, h) => `${h === 0 ? "Error at " : ""}${inMonths(months)}`);
  return {
    id: "out-of-sample",
    title: `Forecasts out of sample, ${period}`,
    note: `A higher log score is better. Errors are over the random walk's, so below 1 is better. The last column is the share of outcomes inside the 90% bands at ${inMonths(horizons[horizons.length - 1].months)}.`,
    columns: ["Model", "Log score", "p against best", ...ratios, "Covered (%)"],
    decimals: [null, 2, 3, ...ratios.map(() => 2), 0],
    rows: models.map((model) => [
      model.name,
      meanLogScore(model),
      leader && model.logScores && model !== leader ? logScorePValue(model, leader) : NaN,
      ...model.horizons.map(({ errorRatio }) => errorRatio),
      100 * model.horizons[horizons.length - 1].coverage,
    ]),
  };
}

/** `names` are the models' on the scoreboard. */
export function inSampleTable(
  names: readonly string[],
  fits: readonly CurveFit[],
  data: Series,
  options: CurveOptions,
): Table {
  const j = premiumColumn(options.maturities);
  return {
    id: "in-sample",
    title: "Each model's fit to all the data",
    columns: ["Model", "Pricing error (bp)", "BIC", `Latest ${maturityLabel(options.maturities[j])} term premium (%)`],
    decimals: [null, 1, 1, 2],
    rows: fits.map((fit, m) => {
      const { rmseBp = NaN, bic = NaN } = fit.report.statistics as Report["statistics"];
      return [names[m], rmseBp, bic, latestOf({ ...options, data, decomposition: fit.decompose(data) }, j).premium];
    }),
  };
}

/** The first model is the one that the scoreboard is about, and the others are its rivals. */
function mainFailure([main]: readonly Report[]): string | undefined {
  const { status, text } = verdictOf(main);
  return status === "fail" ? `${main.name} fails. ${text}` : undefined;
}

export function inSampleAnswer(parts: readonly Report[], table: Table, figure: string | undefined): Answer {
  const [best] = parts
    .filter(({ statistics }) => Number.isFinite(statistics.rmseBp))
    .sort((a, b) => a.statistics.rmseBp - b.statistics.rmseBp);
  const closest = best
    ? `${best.name} prices the yields most closely, to ${best.statistics.rmseBp.toFixed(1)} basis points.`
    : "";
  const failure = mainFailure(parts);
  const untested = "Nothing has won until the forecasts are scored out of sample: give `testFrom`.";
  return {
    status: failure ? "fail" : "caution",
    text: [failure, closest, !failure && untested].filter(Boolean).join(" "),
    tables: [table],
    figure: figure ?? parts[0].answer?.figure,
  };
}

/** `parts` have their verdicts from the test. */
export function testAnswer(
  parts: readonly Report[],
  standings: Standings,
  { period, inSample }: { period: string; inSample: readonly Table[] },
): Answer {
  const [main] = standings.models;
  const lead = leadOf(standings);
  const { status } = verdictOf(parts[0]);
  const isWarned = status !== parts[0].answer?.status;
  const winner = lead && parts[standings.models.indexOf(lead.leader)];
  const fault = status !== "fail" && faultOf(main, standings, `${main.name}'s`);
  const sentences = [
    mainFailure(parts),
    lead && leadText(lead),
    winner && winner !== parts[0] && verdictOf(winner).status === "fail" && `But ${winner.name} fails its own checks.`,
    pointForecastsClause(standings) + (fault ? `, and ${fault.text}` : "."),
    isWarned && `Read the warnings about ${main.name} before you rely on it.`,
  ];
  return {
    status,
    text: sentences.filter(Boolean).join(" "),
    tables: [testTable(standings, period), ...inSample],
    figure: lead ? "log-scores" : "error-ratios",
  };
}
