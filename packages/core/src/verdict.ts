import type { Diagnostic, Report, Verdict } from "./contracts/report.js";

// A fit of an earlier release or of a plugin may hold a failed test that nothing here can read.
const UNSTATED: Verdict = {
  status: "caution",
  text: "This fit states no verdict of its own, so judge it by its tables.",
};

/** Up to the first full stop that ends a sentence. */
export const firstSentence = (text: string): string => /^.*?\.(?= [A-Z]|$)/s.exec(text)?.[0] ?? text;

/**
 * A fit's verdict: its estimator's own, unless the diagnostics make it worse. A warning turns a pass into `caution`, and
 * an unreliable fit fails.
 *
 * @example
 * if (verdictOf(result.report).status === "fail") console.error(verdictOf(result.report).text);
 */
export function verdictOf({ answer, diagnostics }: Pick<Report, "answer" | "diagnostics">): Verdict {
  const { status, text } = answer ?? UNSTATED;
  const ofSeverity = (severity: Diagnostic["severity"]): Diagnostic[] =>
    diagnostics.filter((each) => each.severity === severity);
  const [unreliable] = ofSeverity("unreliable");
  if (unreliable && status !== "fail")
    return { status: "fail", text: `Do not rely on this fit. ${firstSentence(unreliable.message)}` };
  const warnings = new Set(ofSeverity("warning").map(({ message }) => message)).size;
  if (warnings === 0 || status !== "pass") return { status, text };
  const which = warnings === 1 ? "the warning" : `the ${warnings} warnings`;
  return { status: "caution", text: `${text} Read ${which} before you rely on it.` };
}

/** A p-value for a sentence, with enough digits to show on which side of 5% it lies. */
export function pValueText(pValue: number): string {
  return pValue < 0.001 ? "p < 0.001" : `p = ${pValue.toFixed(pValue < 0.1 ? 3 : 2)}`;
}
