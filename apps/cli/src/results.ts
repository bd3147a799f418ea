import { saveFit, type Fit, type Source } from "@eigenprice/core";
import { stanCsvFiles, type Draws } from "@eigenprice/datasets/internal";
import { page } from "@eigenprice/report";
import { fileStem, kindOf } from "eigenprice/internal";
import { placeIn } from "./disk.js";
import type { Files } from "./output-folder.js";
import { asShown } from "./printing.js";

export type Result = { readonly fit: Fit; readonly source: Source; readonly heading?: string };

export const headed = ({ fit: { saved, report }, heading = report.name }: Result): Pick<Fit, "saved" | "report"> => ({
  saved,
  report: { ...report, name: heading },
});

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
  files.set("report.html", await page(results.map(headed).map(asShown)));
}
