import { verdictOf, type Answer, type Report, type Table, type Verdict } from "@eigenprice/core";
import {
  caveatOf,
  evidenceOf,
  FAILED_AUXILIARY,
  isUnreliable,
  TEST_COLUMNS,
  TEST_DECIMALS,
  testCells,
} from "../answer.js";
import { isPersistent } from "../assessment/resample.js";
import { decide } from "../assessment/verdict.js";
import type { NamedOutcome, TestSetup } from "./statistic.js";

const namesOf = (outcomes: readonly NamedOutcome[]): string => outcomes.map(({ name }) => name).join(" and ");

/** Each member of a pool is tested alone, so the pool fails only if none is left standing. */
function decisionOn(outcomes: readonly NamedOutcome[], arePersistent: boolean): Verdict {
  const tested = outcomes
    .filter(({ statistics }) => Number.isFinite(statistics.chiSquared))
    .toSorted((a, b) => decide(a).pValue - decide(b).pValue);
  if (tested.length === 0) return { status: "caution", text: "It is untested, as its simulations cannot be scored." };
  const rejected = tested.filter((each) => decide(each).isRejected);
  // The test nearest to the other decision.
  const closest = rejected.at(-1) ?? tested[0];
  const isPool = outcomes.length > 1;
  const bound = !isPool || rejected.length === 1 ? "" : rejected.length > 0 ? "largest " : "smallest ";
  const evidence = `at 5% (${bound}${evidenceOf(closest)})${caveatOf(closest, arePersistent)}`;
  if (rejected.length === 0) {
    const isComplete = tested.length === outcomes.length;
    const text = `The score test does not reject ${isPool ? (isComplete ? "any member" : namesOf(tested)) : "it"} ${evidence}.`;
    return { status: isComplete ? "pass" : "caution", text };
  }
  const whom = !isPool ? "it" : rejected.length === outcomes.length ? "every member" : namesOf(rejected);
  return {
    status: rejected.length === tested.length ? "fail" : "caution",
    text: `The score test rejects ${whom} ${evidence}.`,
  };
}

function verdictOn(report: Report, { auxiliary, data }: TestSetup, outcomes: readonly NamedOutcome[]): Verdict {
  if (report.diagnostics.some(isUnreliable)) return verdictOf(report);
  if (auxiliary.report.diagnostics.some(isUnreliable)) return { status: "fail", text: FAILED_AUXILIARY };
  const { status, text } = decisionOn(outcomes, isPersistent(data));
  const { rmseBp } = report.statistics;
  return {
    status,
    text: rmseBp === undefined ? text : `${text} It prices the yields to ${rmseBp.toFixed(1)} basis points.`,
  };
}

/** The test's verdict in place of the fit's own, which says that it is untested. */
export function scoreTestAnswer(report: Report, setup: TestSetup, outcomes: readonly NamedOutcome[]): Answer {
  const tests: Table = {
    id: "tests",
    title: `The score test of how ${setup.data.names.join(", ")} move`,
    columns: ["Tested", ...TEST_COLUMNS],
    decimals: [null, ...TEST_DECIMALS],
    rows: outcomes.map((outcome) => [outcome.name, ...testCells(outcome)]),
  };
  const hasJ = outcomes.some(({ statistics }) => Number.isFinite(statistics.chiSquared));
  return {
    ...verdictOn(report, setup, outcomes),
    tables: [tests, ...(report.answer?.tables ?? [])],
    figure: hasJ ? "j-test" : report.answer?.figure,
  };
}
