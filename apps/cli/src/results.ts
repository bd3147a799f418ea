import { entriesOf, saveFit, type Fit, type Report } from "@eigenprice/core";
import { stanCsvFiles, type Draws } from "@eigenprice/datasets";
import { page, table } from "@eigenprice/report";
import type { Source } from "./data/kind.js";
import { kindOf } from "./data/kinds.js";
import type { Files } from "./output-folder.js";

export type Result = { readonly fit: Fit; readonly source: Source };

function fileStem(name: string, taken: Files): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ["fit"];
  const plain = words.join("-").slice(0, 80);
  let stem = plain;
  for (let copy = 2; taken.has(`${stem}.fit.json`); copy++) stem = `${plain}-${copy}`;
  return stem;
}

/** Adds the contents of an output folder, by file name: first the fits, which matter most. */
export async function addResultFiles(results: readonly Result[], files: Files): Promise<void> {
  const stems = results.map(({ fit, source }) => {
    const stem = fileStem(fit.report.name, files);
    const { spec, seed, backend } = fit.saved;
    const config = { data: kindOf(source).anchor(source, "."), estimator: spec, seed, backend };
    files.set(`${stem}.fit.json`, saveFit(fit));
    files.set(
      `${stem}.config.json`,
      `${JSON.stringify(config, null, 2)}
`,
    );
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
  files.set("report.html", await page(results.map(({ fit }) => fit)));
}

export function printDiagnostics(reports: readonly Report[]): void {
  for (const { name, diagnostics } of reports.flatMap((report) => [report, ...(report.parts ?? [])])) {
    for (const { severity, message, remedy } of diagnostics)
      console.error(`${severity} (${name}): ${message}\n  Remedy: ${remedy}`);
  }
}

export function printResults(fits: readonly Fit[], json: boolean): void {
  const summaries = fits
    .flatMap(({ report }) => entriesOf(report))
    .map(({ name, terms, statistics, diagnostics }) => ({
      name,
      terms,
      statistics,
      diagnostics,
    }));
  console.log(json ? JSON.stringify({ fits: summaries }) : table(fits));
  printDiagnostics(fits.map(({ report }) => report));
}
