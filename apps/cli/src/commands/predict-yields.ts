import { existsSync } from "node:fs";
import type { Estimator, SavedFit } from "@eigenprice/core";
import type { EmmFit } from "@eigenprice/emm-mcmc";
import { page, renderTable, table } from "@eigenprice/report";
import { outlook, type Fitted, type OutlookOptions } from "@eigenprice/term-structure";
import type { Command } from "commander";
import { assignments, choice, decimal, integerIn, listOf } from "../arguments.js";
import { outputCsv } from "../csv.js";
import { readingOptions, type ReadingOptions } from "../data/options.js";
import { readSource, type DataSource } from "../data/series.js";
import { saveResults } from "../output-folder.js";
import { loadRegistry } from "../plugins.js";
import { readConfig } from "./run.js";
import { YIELD_TYPES } from "./yield-data.js";

export interface OutlookFlags extends ReadingOptions {
  readonly yieldType?: (typeof YIELD_TYPES)[number];
  readonly at?: number[];
  readonly months?: number;
  readonly scenarios?: number;
  readonly bondOption?: Map<string, number>;
  readonly cap?: Map<string, number>;
  readonly seed?: number;
  readonly out?: string;
  readonly json?: boolean;
}

export function addOutlookOptions(command: Command): Command {
  return command
    .optionsGroup("For a pricing kernel:")
    .addOption(
      choice(
        "--yield-type <type>",
        "how the yields are quoted (default: as in the config beside the fit)",
        YIELD_TYPES,
      ),
    )
    .option("--at <years>", "the maturities of the printed curve", listOf(decimal))
    .option("--months <n>", "the horizon of forecasts and scenarios (default: 60)", integerIn(1, 1200))
    .option("--scenarios <n>", "paths saved under each measure (default: 100)", integerIn(1, 10_000))
    .option("--bond-option <terms>", "such as expiry=1,maturity=5,strike=0.8, in years from today", assignments)
    .option("--cap <terms>", "such as years=3,tenor=0.25,strike=5, with the strike in the yields' unit", assignments)
    .option("--seed <n>", "the random seed (default: 1)", integerIn(0, Number.MAX_SAFE_INTEGER))
    .option("--out <dir>", "write a report and the states, curve, forecasts, scenarios and option prices here")
    .option("--json", "print the results as JSON");
}

/** How the fitted yields were quoted, by the config that was written with the fit. */
async function fittedYieldType(fitPath: string): Promise<OutlookFlags["yieldType"]> {
  const configPath = fitPath.replace(/\.fit\.json$/, ".config.json");
  if (configPath === fitPath || !existsSync(configPath)) return undefined;
  return ((await readConfig(configPath)).data as DataSource).toZeroYields?.yieldType;
}

export async function predictYields(
  saved: SavedFit,
  fitPath: string,
  file: string,
  flags: OutlookFlags,
): Promise<void> {
  const { model } = (await loadRegistry()).build<Estimator<never, EmmFit<Fitted>>>(saved.spec).restore(saved);
  const { at: maturities, months, scenarios, seed, out, yieldType = await fittedYieldType(fitPath) } = flags;
  const toZeroYields = yieldType && { maturities: [...model.observed.quotedAt], unit: model.unit, yieldType };
  const data = await readSource({ file, columns: [...model.observed.names], toZeroYields, ...readingOptions(flags) });
  const [bondOption, cap] = [flags.bondOption, flags.cap].map((terms) => terms && Object.fromEntries(terms));
  const result = outlook(model, data, { maturities, months, scenarios, seed, bondOption, cap } as OutlookOptions);
  // What was wrong with the fit is wrong with its prices.
  const inherited = saved.report.diagnostics.filter(
    ({ severity, code }) => severity !== "note" && code !== "remote-states",
  );
  const report = { ...result.report, diagnostics: [...result.report.diagnostics, ...inherited] };

  const { name, terms, statistics, diagnostics, tables } = report;
  const text = [table([{ report }]), ...tables.map((each) => renderTable(each))].join("\n\n");
  console.log(flags.json ? JSON.stringify({ fits: [{ name, terms, statistics, diagnostics, tables }] }) : text);
  if (!out) return;
  await saveResults(out, async (files) => {
    for (const output of result.outputs) files.set(`${output.name}.csv`, outputCsv(output));
    files.set("report.html", await page([{ report }]));
  });
}
