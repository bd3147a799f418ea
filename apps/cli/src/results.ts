import { entriesOf, saveFit, type Fit, type Report } from "@eigenprice/core";
import { page, table } from "@eigenprice/report";
import { outputCsv } from "./csv.js";
import type { Source } from "./data/kind.js";
import { kindOf } from "./data/kinds.js";

export type Result = { readonly fit: Fit; readonly source: Source };

function fileStem(name: string, taken: ReadonlyMap<string, string>): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ["fit"];
  const plain = words.join("-").slice(0, 80);
  let stem = plain;
  for (let copy = 2; taken.has(`${stem}.fit.json`); copy++) stem = `${plain}-${copy}`;
  return stem;
}

/** The contents of an output folder, by file name. */
export async function resultFiles(results: readonly Result[]): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const { fit, source } of results) {
    const stem = fileStem(fit.report.name, files);
    const { spec, seed, backend } = fit.saved;
    files.set(`${stem}.fit.json`, saveFit(fit));
    files.set(
      `${stem}.config.json`,
      `${JSON.stringify({ data: kindOf(source).anchor(source, "."), estimator: spec, seed, backend }, null, 2)}\n`,
    );
    for (const output of (await fit.outputs?.()) ?? []) {
      const name = `${output.name}.csv`;
      files.set(files.has(name) ? `${stem}.${name}` : name, outputCsv(output));
    }
  }
  return files.set("report.html", await page(results.map(({ fit }) => fit)));
}

export function printDiagnostics(reports: readonly Report[]): void {
  for (const { name, diagnostics } of reports.flatMap((report) => [report, ...(report.parts ?? [])])) {
    for (const { severity, message, remedy } of diagnostics)
      console.error(`${severity} (${name}): ${message} ${remedy}`);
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
