import type { Answer, AuxiliaryFit, Diagnostic, Table, Term, Verdict, Yardstick } from "@eigenprice/core";
import { firstSentence, pValueText } from "@eigenprice/core/internal";
import { passesRealityCheck, firstMiss, type Comparison } from "./assessment/reality-check.js";
import { decide, type JTest } from "./assessment/verdict.js";

// More would crowd out the test where several fits are shown together.
const MOST_ESTIMATES = 6;
// Either leaves the estimate and its test standing.
const INTERVAL_CODES = ["not-converged", "criterion-power"];

export const FAILED_AUXILIARY = "The auxiliary model could not be fitted soundly, so the test means nothing.";

export const isUnreliable = ({ severity }: Diagnostic): boolean => severity === "unreliable";

/** Such as "bootstrap p = 0.10". */
export function evidenceOf(test: JTest): string {
  const { pValue, byBootstrap } = decide(test);
  return `${byBootstrap ? "bootstrap" : "χ² table"} ${pValueText(pValue)}`;
}

/** What a decision is worth on persistent data, as a clause to end its sentence with. */
export function caveatOf(test: JTest, isPersistent: boolean): string {
  const { byBootstrap, isRejected } = decide(test);
  if (!isPersistent || (isRejected && byBootstrap)) return "";
  return isRejected
    ? ", though on data this persistent that table often rejects true models"
    : ", though the test has little power on data this persistent";
}

export const TEST_COLUMNS = ["J", "Degrees of freedom", "p (bootstrap)", "p (χ² table)"];
// The table's p-value is often too small for a fixed number of decimals.
export const TEST_DECIMALS = [1, 0, 3, null];

export function testCells({ statistics, bootstrap }: JTest): number[] {
  return [statistics.chiSquared, statistics.degreesOfFreedom, bootstrap?.pValue ?? NaN, statistics.pValue];
}

/** Another optimum of the same orders has other scores, and shows in the log-likelihood. */
export function auxiliaryYardstick({ report }: AuxiliaryFit, statistics: readonly string[], weighting = ""): Yardstick {
  const { logLikelihood } = report.statistics;
  const optimum = logLikelihood === undefined ? "" : ` (log-likelihood ${logLikelihood.toFixed(1)})`;
  return {
    statistics,
    measure: "J",
    kind: "auxiliary model",
    name: `${report.name}${optimum}${weighting}`,
    remedy: "Fit the models together, or with the same data, seed and auxiliary orders.",
  };
}

export type Findings = {
  readonly test: JTest;
  readonly comparisons: readonly Comparison[];
  readonly realityCheck: number;
  readonly isPersistent: boolean;
  readonly auxiliary: readonly Diagnostic[];
  readonly diagnostics: readonly Diagnostic[];
  readonly terms: readonly Term[];
  readonly unit: string;
};

function verdictOn({ test, comparisons, isPersistent, auxiliary, diagnostics }: Findings): Verdict {
  const fail = (text: string): Verdict => ({ status: "fail", text });
  if (comparisons.length === 0 || Number.isNaN(test.statistics.chiSquared))
    return fail("Do not rely on this fit. The model cannot be simulated on new shocks, so it cannot be tested.");
  if (!passesRealityCheck(comparisons))
    return fail(`Rejected by the reality check, whatever its p-value: ${firstMiss(comparisons)}.`);
  if (auxiliary.some(isUnreliable)) return fail(`Do not rely on this fit. ${FAILED_AUXILIARY}`);

  const { isRejected } = decide(test);
  const caveat = caveatOf(test, isPersistent);
  const found = isRejected
    ? `Rejected at 5% (${evidenceOf(test)}): the data do not move as the model says${caveat}.`
    : `Not rejected at 5% (${evidenceOf(test)}), and it passes the reality check${caveat}.`;
  const doubts = diagnostics.filter(isUnreliable);
  const grave = doubts.find(({ code }) => !INTERVAL_CODES.includes(code));
  if (grave) {
    const decision = `${isRejected ? "Rejected" : "Not rejected"} at 5% (${evidenceOf(test)})`;
    return fail(`Do not rely on this fit. ${firstSentence(grave.message)} ${decision}.`);
  }
  if (doubts.length === 0) return { status: isRejected ? "fail" : "pass", text: found };
  const reason = doubts[0].code === "not-converged" ? "the chains have not converged" : "they could not be calibrated";
  return fail(`${found} Do not rely on its intervals: ${reason}.`);
}

/** Numbered coefficients, such as a polynomial's roots and weights, mean little one by one. */
function estimatesTable({ terms, unit }: Findings): Table {
  const named = terms.filter(({ name }) => !/\d/.test(name));
  const shown = (named.length > 0 ? named : terms).slice(0, MOST_ESTIMATES);
  return {
    id: "main-estimates",
    title: `Main estimates, from data in ${unit}`,
    columns: ["Quantity", "Estimate", "95% interval: from", "to"],
    rows: shown.map(({ name, estimate, lower, upper }) => [name, estimate, lower, upper]),
  };
}

export function emmAnswer(findings: Findings): Answer {
  const { test, comparisons, realityCheck } = findings;
  const tests: Table = {
    id: "tests",
    title: "Tests of the model",
    note: `The model is rejected if the ${decide(test).byBootstrap ? "bootstrap" : "table"}'s p-value is below 0.05, or the reality check below 0.005.`,
    columns: [...TEST_COLUMNS, "Reality check"],
    decimals: [...TEST_DECIMALS, 3],
    rows: [[...testCells(test), realityCheck]],
  };
  const hasJ = Number.isFinite(test.statistics.chiSquared);
  const isUnlikeData = comparisons.length > 0 && !passesRealityCheck(comparisons);
  return {
    ...verdictOn(findings),
    tables: [tests, estimatesTable(findings)],
    figure: isUnlikeData ? "reality-check" : hasJ ? "j-test" : "data",
  };
}
