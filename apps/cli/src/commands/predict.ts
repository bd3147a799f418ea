import { existsSync } from "node:fs";
import { parseSavedFit, type Prediction, type Source } from "@eigenprice/core";
import { completeReport } from "@eigenprice/core/internal";
import { csvPieces } from "@eigenprice/datasets/internal";
import { page } from "@eigenprice/report";
import type { Command } from "commander";
import { checkConditions, fieldsOf, inapplicable, parseConfig, predictorFor, predictorsOf } from "eigenprice/internal";
import { runPredictor, spellReport } from "eigenprice/internal";
import { z } from "zod";
import { disk } from "../disk.js";
import { addFlags, addOptions, asFlag, givenIn, strayFlags, withFlags, type Typed } from "../flags.js";
import { saveResults } from "../output-folder.js";
import { learnMethodsFlags, loadedMethods, methodContext } from "../plugins.js";
import { jsonEntries, printSummary, printVerdict } from "../printing.js";
import { addReadingOptions, runningOptions } from "../shared-options.js";

const deliveryOptions = z.strictObject({
  out: z
    .string()
    .min(1, "Give the path of a folder")
    .optional()
    .describe("A folder for the report and the tables")
    .meta({ valueName: "dir" }),
  full: runningOptions.shape.full,
  json: runningOptions.shape.json,
});

/** How the fitted data were read, by the config that was written with the fit. */
async function fittedSource(fitPath: string): Promise<Source | undefined> {
  const path = fitPath.replace(/\.fit\.json$/, ".config.json");
  if (path === fitPath || !existsSync(path)) return undefined;
  return parseConfig(await disk.readText(path), path).data as Source;
}

async function deliver(
  { report: draft, outputs, pipesCsv }: Prediction,
  { out, json, full }: z.output<typeof deliveryOptions>,
): Promise<void> {
  const report = draft && spellReport(completeReport(draft), asFlag);
  if (!report || (pipesCsv && !json && (full || !process.stdout.isTTY))) {
    if (json) throw inapplicable("This fit's prediction is a table, which is printed as CSV.", "Leave out `json`.");
    if (report) printVerdict(report);
    for (const { severity, message, remedy } of report?.diagnostics ?? outputs[0].notes ?? [])
      console.error(withFlags(`${severity}: ${message}${severity === "note" ? "" : `\n  Remedy: ${remedy}`}`));
    for (const piece of csvPieces(outputs[0])) process.stdout.write(piece);
  } else if (json) {
    console.log(JSON.stringify({ fits: jsonEntries(report, ["tables"]) }));
  } else printSummary([{ report }], full);
  if (!out) return;
  await saveResults(out, async (files) => {
    for (const output of outputs) files.set(`${output.name}.csv`, output);
    if (report) files.set("report.html", await page([{ report }]));
  });
}

export function addPredict(program: Command): void {
  const methods = loadedMethods();
  const predictors = predictorsOf(methods);
  const typed: Typed = new Map();
  const command = program
    .command("predict")
    .description(`use a saved fit on new data, for ${predictors.map(({ summary }) => summary).join("; ")}`)
    .argument("<fit>", "A .fit.json file that --out wrote")
    .argument("<file>", "A table with the fitted columns. A panel's returns may be left out");
  const delivery = addOptions(command, deliveryOptions);
  const reading = addReadingOptions(command);
  for (const { options, summary } of predictors) addFlags(command, fieldsOf(options), typed, `For ${summary}`);

  command.action(async (path: string, file: string) => {
    learnMethodsFlags();
    const saved = parseSavedFit(await disk.readText(path), path);
    const context = { ...methodContext(), fitName: path, fitted: await fittedSource(path) };
    const predictor = predictorFor(methods, saved, context);
    const fields = fieldsOf(predictor.options);
    const [stray] = strayFlags(typed, fields);
    if (stray) throw inapplicable(`--${stray} has no meaning for a fit of "${saved.spec.use}".`, "Leave it out.");
    const given = givenIn(typed, fields);
    checkConditions([...fields, ...fieldsOf(deliveryOptions)], { ...given, ...delivery() });
    await deliver(
      await runPredictor(predictor, saved, { file, ...reading() }, given, { ...context, tablesOnly: !delivery().out }),
      delivery(),
    );
  });
}
