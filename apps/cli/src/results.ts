import { fstatSync } from "node:fs";
import { saveFit, type Diagnostic, type Fit, type Report, type SavedFit, type Source } from "@eigenprice/core";
import { entriesOf } from "@eigenprice/core/internal";
import { stanCsvFiles, type Draws } from "@eigenprice/datasets/internal";
import { page, table, type ComparisonOptions } from "@eigenprice/report";
import { fileStem, kindOf, spellReport } from "eigenprice/internal";
import { placeIn } from "./disk.js";
import { asFlag } from "./flags.js";
import type { Files } from "./output-folder.js";

export type Result = { readonly fit: Fit; readonly source: Source };

type Reported = { readonly report: Report; readonly saved: SavedFit };

/** A fit as the command shows it. What is saved keeps the options' keys, for whatever opens it. */
export const asShown = ({ saved, report }: Reported): Reported => ({ saved, report: spellReport(report, asFlag) });

function freeStem(name: string, taken: Files): string {
  const plain = fileStem(name);
  let stem = plain;
  for (let copy = 2; taken.has(`${stem}.fit.json`); copy++) stem = `${plain}-${copy}`;
  return stem;
}

/** Adds the contents of an output folder, by file name: first the fits, which matter most. */
export async function addResultFiles(results: readonly Result[], files: Files): Promise<void> {
  const stems = results.map(({ fit, source }) => {
    const stem = freeStem(fit.report.name, files);
    const { spec, dataDigest, seed, backend } = fit.saved;
    const config = { data: kindOf(source).anchor(source, placeIn(".")), dataDigest, estimator: spec, seed, backend };
    files.set(`${stem}.fit.json`, saveFit(fit));
    files.set(`${stem}.config.json`, `${JSON.stringify(config, null, 2)}\n`);
    return stem;
  });
  for (const [index, { fit }] of results.entries()) {
    for (const output of (await fit.outputs?.()) ?? []) {
      const name = `${output.name}.csv`;
      files.set(files.has(name) ? `${stems[index]}.${name}` : name, output);
    }
    const { draws = [] } = fit as { draws?: readonly Draws[] };
    for (const [name, text] of stanCsvFiles(stems[index], draws)) files.set(name, text);
  }
  files.set("report.html", await page(results.map(({ fit }) => asShown(fit))));
}

export function printDiagnostics(reports: readonly Report[]): void {
  const said = reports
    .flatMap((report) => [report, ...((!report.partsListed && report.parts) || [])])
    .flatMap(({ name, diagnostics }) => diagnostics.map((diagnostic) => ({ ...diagnostic, name })));
  for (const message of new Set(said.map((each) => each.message))) {
    const alike = said.filter((each) => each.message === message);
    const [{ severity, remedy }] = alike;
    console.error(`${severity} (${alike.map(({ name }) => name).join("; ")}): ${message}\n  Remedy: ${remedy}`);
  }
}

function withDiagnostics(report: Report, change: (diagnostics: readonly Diagnostic[]) => Diagnostic[]): Report {
  const parts = report.parts?.map((part) => withDiagnostics(part, change));
  return { ...report, diagnostics: change(report.diagnostics), parts };
}

/** As in a terminal, or after `2>&1`. */
function outputsAreOne(): boolean {
  // After a plain stat of a pipe, Node's next import stops following links. With `bigint` it is not affected.
  const [output, errors] = [1, 2].map((descriptor) => fstatSync(descriptor, { bigint: true }));
  return output.ino !== 0n && output.ino === errors.ino && output.dev === errors.dev;
}

/** A table carries its notes on the data, and its warnings. Where it is read beside standard error, it takes their remedies and they appear once. */
export function printTable(fits: readonly Reported[], { format = "text", rows }: ComparisonOptions = {}): void {
  const isTogether = format === "text" && outputsAreOne();
  const spellOut = (each: Diagnostic): Diagnostic => ({
    ...each,
    message: `${each.severity === "warning" ? "Warning: " : ""}${each.message} Remedy: ${each.remedy}`,
  });
  const inTable = (all: readonly Diagnostic[]): Diagnostic[] =>
    all.map((each) => (isTogether && each.severity !== "note" ? spellOut(each) : each));
  const isSaid = ({ severity, aboutData }: Diagnostic): boolean =>
    severity === "note" ? format === "text" && Boolean(aboutData) : isTogether;
  console.log(
    table(
      fits.map(({ report, saved }) => ({ saved, report: withDiagnostics(report, inTable) })),
      { format, rows },
    ),
  );
  printDiagnostics(fits.map(({ report }) => withDiagnostics(report, (all) => all.filter((each) => !isSaid(each)))));
}

export function printResults(fitted: readonly Fit[], json: boolean): void {
  const fits = fitted.map(asShown);
  if (!json) return printTable(fits);
  const reports = fits.map(({ report }) => report);
  const summaries = reports
    .flatMap(entriesOf)
    .map(({ name, terms, statistics, diagnostics }) => ({ name, terms, statistics, diagnostics }));
  console.log(JSON.stringify({ fits: summaries }));
  printDiagnostics(reports);
}
