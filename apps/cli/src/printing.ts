// What a command prints of its fits: results on standard output, and their diagnostics on standard error.
import { fstatSync } from "node:fs";
import { verdictOf, type Report, type SavedFit } from "@eigenprice/core";
import { entriesOf } from "@eigenprice/core/internal";
import { summary, table, type ComparisonOptions } from "@eigenprice/report";
import { answerOf, diagnosticText, verdictLines } from "@eigenprice/report/internal";
import { spellReport } from "eigenprice/internal";
import { asFlag } from "./flags.js";

// Text is hard to read on longer lines, however wide the window.
const WIDEST = 100;
const NARROWEST = 60;

type Reported = { readonly report: Report; readonly saved?: SavedFit };

/** A fit as the command shows it. What is saved keeps the options' keys, for whatever opens it. */
export const asShown = ({ saved, report }: Reported): Reported => ({ saved, report: spellReport(report, asFlag) });

const lineWidth = (): number => Math.max(NARROWEST, Math.min(WIDEST, process.stdout.columns || WIDEST));

/** As in a terminal, or after `2>&1`. */
function outputsAreOne(): boolean {
  // After a plain stat of a pipe, Node's next import stops following links. With `bigint` it is not affected.
  const [output, errors] = [1, 2].map((descriptor) => fstatSync(descriptor, { bigint: true }));
  return output.ino !== 0n && output.ino === errors.ino && output.dev === errors.dev;
}

/** One line for each warning, and with `full` for each note, so that a log has them where the results go elsewhere. */
export function printDiagnostics(fits: readonly Reported[], full = false): void {
  for (const { report } of fits) {
    const { warnings, assumptions, notes } = answerOf(report);
    for (const each of full ? [...warnings, ...assumptions, ...notes] : warnings)
      console.error(`${each.severity} (${report.name}): ${diagnosticText(each)}`);
  }
}

/** On standard error, where standard output is taken by a table. */
export function printVerdict(report: Report): void {
  console.error(verdictLines([{ report }], WIDEST));
}

export function printSummary(fits: readonly Reported[], full: boolean): void {
  console.log(summary(fits, { full, width: lineWidth() }));
  if (!full) console.log("\nAdd --full for every estimate, table and note.");
  if (!outputsAreOne()) printDiagnostics(fits, full);
}

/** Saved fits side by side. Every format carries its warnings, and text has the verdicts too. */
export function printComparison(fits: readonly Reported[], { format, rows }: ComparisonOptions): void {
  const compared = table(fits, { format, rows, width: lineWidth() });
  console.log(format === "text" ? `${verdictLines(fits, lineWidth())}\n\n${compared}` : compared);
  if (format !== "text" || !outputsAreOne()) printDiagnostics(fits);
}

/** The entries of `--json`'s `fits`. */
export function jsonEntries(report: Report, more: readonly (keyof Report)[] = []): object[] {
  return entriesOf(report).map((entry) => {
    const { name, terms, statistics, diagnostics } = entry;
    const others = Object.fromEntries(more.map((key) => [key, entry[key]]));
    return { name, verdict: verdictOf(entry), terms, statistics, diagnostics, ...others };
  });
}

/** `glance` leaves all but the verdicts to the report, unless `json` or `full` asks for more. */
export type Detail = { readonly json: boolean; readonly full: boolean; readonly glance?: boolean };

export function printFits(fitted: readonly Reported[], { json, full, glance }: Detail): void {
  const fits = fitted.map(asShown);
  if (glance && !json && !full)
    return console.log(`${fits.map((fit) => verdictLines([fit], lineWidth())).join("\n\n")}\n`);
  if (!json) return printSummary(fits, full);
  console.log(JSON.stringify({ fits: fits.flatMap(({ report }) => jsonEntries(report)) }));
  printDiagnostics(fits, full);
}
