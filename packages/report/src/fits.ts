import { InputError, type Report, type ReportDraft, type SavedFit } from "@eigenprice/core";
import { completeReport } from "@eigenprice/core/internal";

/** Any `Fit` will do, as will a report of your own with only the fields that it has. */
export type ReportedFit = { readonly report: ReportDraft; readonly saved?: SavedFit };

export type CompleteFit = { readonly report: Report; readonly saved?: SavedFit };

export function completeFit({ report, saved }: ReportedFit): CompleteFit {
  return { report: completeReport(report), saved };
}

/** `heading` is the report's name, numbered where several fits share it. */
export type NamedFit = CompleteFit & { readonly heading: string };

export function nameFits(fits: readonly CompleteFit[]): NamedFit[] {
  if (fits.length === 0) throw new InputError("no-fits", "There are no fits to report.", "Give at least one.");
  return fits.map(({ report, saved }, position) => {
    const shared = fits.some((other, i) => i !== position && other.report.name === report.name);
    return { report, saved, heading: shared ? `${report.name} (${position + 1})` : report.name };
  });
}

export function isUnreliable({ report }: CompleteFit): boolean {
  return report.diagnostics.some(({ severity }) => severity === "unreliable");
}

// Rival estimators, such as two kinds of discount factor, are recognised by reporting mostly the same statistics.
function isSameKind(a: CompleteFit, b: CompleteFit): boolean {
  if (a.saved && a.saved.spec.use === b.saved?.spec.use) return true;
  const [first, second] = [a, b].map(({ report }) => Object.keys(report.labels));
  const most = Math.max(first.length, second.length);
  if (most === 0) return !a.saved && !b.saved;
  return first.filter((key) => second.includes(key)).length > most / 2;
}

/** Fits that can share a table, in order of first appearance. */
export function byKind(fits: readonly NamedFit[]): NamedFit[][] {
  const kinds: NamedFit[][] = [];
  for (const fit of fits) {
    const kind = kinds.find((members) => members.some((member) => isSameKind(member, fit)));
    if (kind) kind.push(fit);
    else kinds.push([fit]);
  }
  return kinds;
}

/** A fit for a table that stands beside its diagnostics, and so need not repeat them. */
export function withoutDiagnostics({ report, saved }: CompleteFit): CompleteFit {
  const bare = (each: Report): Report => ({ ...each, diagnostics: [], parts: each.parts?.map(bare) });
  return { report: bare(report), saved };
}
