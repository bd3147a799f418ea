import { saveFit, type Fit, type Report, type Series } from "@eigenprice/core";
import { page, table } from "@eigenprice/report";
import { stringify } from "csv-stringify/sync";
import { anchored, type DataSource } from "./data-source.js";

const SIMULATED_PERIODS = 100_000;

export type Result = { readonly fit: Fit; readonly source: DataSource };

type Simulating = Fit & { simulate(options: { periods: number }): Promise<Series> };

function seriesCsv({ names, columns }: Series): string {
  const rows = Array.from(columns[0], (_, row) => `${columns.map((values) => values[row]).join(",")}\n`);
  return stringify([[...names]], { escape_formulas: true }) + rows.join("");
}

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
      `${JSON.stringify({ data: anchored(source), estimator: spec, seed, backend }, null, 2)}\n`,
    );
    // A fit that could not be simulated for its own test has nothing to put in this table.
    if (spec.use !== "emm" || Number.isNaN(fit.report.statistics.chiSquared)) continue;
    const simulated = await (fit as Simulating).simulate({ periods: SIMULATED_PERIODS });
    files.set(files.has("simulated.csv") ? `${stem}.simulated.csv` : "simulated.csv", seriesCsv(simulated));
  }
  return files.set("report.html", await page(results.map(({ fit }) => fit)));
}

export function printDiagnostics(reports: readonly Report[]): void {
  for (const { name, diagnostics } of reports) {
    for (const { severity, message, remedy } of diagnostics)
      console.error(`${severity} (${name}): ${message} ${remedy}`);
  }
}

export function printResults(fits: readonly Fit[], json: boolean): void {
  const summaries = fits.map(({ report: { name, terms, statistics, diagnostics } }) => ({
    name,
    terms,
    statistics,
    diagnostics,
  }));
  console.log(json ? JSON.stringify({ fits: summaries }) : table(fits));
  printDiagnostics(fits.map(({ report }) => report));
}
