import type { Diagnostic, Report, Table } from "@eigenprice/core";
import { distinctNotes } from "@eigenprice/core/internal";
import { auxiliaryYardstick } from "../answer.js";
import { testDiagnostics, testFigures } from "../assessment/verdict.js";
import { scoreTestAnswer } from "./answer.js";
import { weightingOf, type NamedOutcome, type ScoreStatistics, type TestSetup } from "./statistic.js";

const LABELS: Record<keyof ScoreStatistics, string> = {
  chiSquared: "χ² (J of the score test)",
  chiSquaredError: "Its simulation error",
  degreesOfFreedom: "Degrees of freedom",
  pValue: "p-value (χ² table)",
  bootstrapPValue: "p-value (bootstrap)",
  bootstrapSamples: "Bootstrap samples",
};

function diagnose(outcome: NamedOutcome): Diagnostic[] {
  if (Number.isFinite(outcome.statistics.chiSquared)) return testDiagnostics(outcome, outcome.name);
  const message = `Some simulated yields of ${outcome.name} cannot be scored, so it has no score test.`;
  return [{ code: "no-score-test", severity: "warning", message, remedy: "Choose a smaller auxiliary model." }];
}

function ratioTable({ auxiliary }: TestSetup, outcomes: readonly NamedOutcome[]): Table {
  return {
    id: "t-ratios",
    title: "Mean scores at the estimate",
    note: "A ratio beyond 2 points to a feature of the data that the model misses. The ratios make no allowance for the estimation, and so understate a miss.",
    columns: ["block", "score", ...outcomes.map(({ name }) => (outcomes.length > 1 ? `t of ${name}` : "unadjusted t"))],
    rows: weightingOf(auxiliary).conditions.map(({ block, name }, i) => [
      block,
      name,
      ...outcomes.map(({ ratios }) => ratios[i]),
    ]),
  };
}

/** A fit's report with the score test added. In a pool, each statistic's name begins with its member's. */
export function withScoreTest(report: Report, setup: TestSetup, outcomes: readonly NamedOutcome[]): Report {
  const isPool = outcomes.length > 1;
  const entries = outcomes.flatMap(({ name, statistics }) =>
    (Object.keys(LABELS) as (keyof ScoreStatistics)[])
      .filter((key) => setup.samples > 0 || !key.startsWith("bootstrap"))
      .map((key) => ({
        key: isPool ? `${name}.${key}` : key,
        label: isPool ? `${name}: ${LABELS[key]}` : LABELS[key],
        value: statistics[key],
      })),
  );
  const { name, diagnostics } = setup.auxiliary.report;
  const reading: Diagnostic = {
    code: "score-test",
    severity: "note",
    message:
      `The score test uses ${setup.data.names.join(", ")} and the auxiliary model ${name}. The estimate does not minimise J, ` +
      "so no degrees of freedom are subtracted for its parameters.",
    remedy: "On persistent yields, quote the bootstrap p-value.",
  };
  return {
    ...report,
    answer: scoreTestAnswer(report, setup, outcomes),
    yardstick: auxiliaryYardstick(
      setup.auxiliary,
      entries.map(({ key }) => key).filter((key) => key.endsWith("chiSquared")),
    ),
    statistics: { ...report.statistics, ...Object.fromEntries(entries.map(({ key, value }) => [key, value])) },
    labels: { ...report.labels, ...Object.fromEntries(entries.map(({ key, label }) => [key, label])) },
    diagnostics: [
      ...report.diagnostics,
      ...distinctNotes(outcomes.flatMap(diagnose)),
      reading,
      ...diagnostics.map((each) => ({ ...each, message: `Auxiliary model: ${each.message}` })),
    ],
    tables: [...report.tables, ratioTable(setup, outcomes)],
    figures: [...report.figures, ...testFigures(outcomes)],
  };
}
