// What stands first in a terminal, on a page and in the workbench.
import { verdictOf, type Diagnostic, type Figure, type Report, type Table, type Verdict } from "@eigenprice/core";

export const STATUS_LABELS: Record<Verdict["status"], string> = { pass: "Pass", caution: "Caution", fail: "Fail" };

/** A diagnostic, with the names of the parts that raised it if the whole did not. */
type Raised = Diagnostic & { readonly of: readonly string[] };

export type ShownAnswer = {
  readonly verdict: Verdict;
  /** Empty where the estimator gave none, and the table of its terms and statistics must serve. */
  readonly tables: readonly Table[];
  readonly figure?: Figure;
  /** The warnings, after any reasons for which the fit or a part is unreliable. */
  readonly warnings: readonly Raised[];
  /** How the data were read. */
  readonly assumptions: readonly Raised[];
  /** The other notes, which are routine. */
  readonly notes: readonly Raised[];
};

/** Parts named as "garch, τ = 0.01" go by their first name alone where all of that name are meant. */
function namesOf(meant: readonly Report[], parts: readonly Report[]): string[] {
  const familyOf = ({ name }: Report): string => name.split(", ")[0];
  const isWholeFamily = (part: Report): boolean => {
    const family = parts.filter((other) => familyOf(other) === familyOf(part));
    return family.length > 1 && family.every((other) => meant.includes(other));
  };
  return [...new Set(meant.map((part) => (isWholeFamily(part) ? familyOf(part) : part.name)))];
}

/** Each message once. The whole of a report whose parts are listed has summed up theirs. */
function raisedIn({ diagnostics, parts = [], partsListed }: Report): Raised[] {
  const raised = new Map(diagnostics.map((each): [string, Raised] => [each.message, { ...each, of: [] }]));
  for (const { diagnostics: own } of partsListed ? [] : parts) {
    for (const each of own.filter(({ message }) => !raised.has(message))) {
      const sharing = parts.filter((part) => part.diagnostics.some(({ message }) => message === each.message));
      raised.set(each.message, { ...each, of: sharing.length < parts.length ? namesOf(sharing, parts) : [] });
    }
  }
  return [...raised.values()];
}

export function answerOf(report: Report): ShownAnswer {
  const { answer, parts = [] } = report;
  const figures = [report, ...parts].flatMap((each) => each.figures);
  const raised = raisedIn(report);
  const ofSeverity = (severity: Diagnostic["severity"]): Raised[] =>
    raised.filter((each) => each.severity === severity);
  return {
    // An estimator's answer speaks for its parts, of which a rival may fail without harm.
    verdict: verdictOf(answer ? report : { diagnostics: raised }),
    tables: answer?.tables ?? [],
    figure: answer ? figures.find(({ id }) => id === answer.figure) : figures[0],
    warnings: [...ofSeverity("unreliable"), ...ofSeverity("warning")],
    assumptions: ofSeverity("note").filter(({ aboutData }) => aboutData),
    notes: ofSeverity("note").filter(({ aboutData }) => !aboutData),
  };
}

/** A diagnostic's message and remedy, after the parts that it concerns. */
export function diagnosticText({ of, message, remedy }: Raised): string {
  return [of.length > 0 && `${of.join("; ")}:`, message, remedy].filter(Boolean).join(" ");
}
