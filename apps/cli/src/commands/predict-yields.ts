import { existsSync } from "node:fs";
import { InputError, type Diagnostic, type SavedFit, type Series } from "@eigenprice/core";
import { readSource, YIELD_TYPES, type DataSource } from "@eigenprice/jobs";
import { page, renderTable, table } from "@eigenprice/report";
import { outlook, type Fitted, type OutlookOptions, type Unit } from "@eigenprice/term-structure";
import type { Command } from "commander";
import { assignments, choice, decimal, integerIn, listOf } from "../arguments.js";
import { disk } from "../data/disk.js";
import { readingOptions, type ReadingOptions } from "../data/options.js";
import { saveResults } from "../output-folder.js";
import { loadRegistry } from "../plugins.js";
import { choosePricing } from "./predict-model.js";
import { readConfig } from "./run.js";

export interface OutlookFlags extends ReadingOptions {
  readonly yieldType?: (typeof YIELD_TYPES)[number];
  readonly unit?: Unit;
  readonly model?: string;
  readonly at?: number[];
  readonly extrapolate?: boolean;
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
    .addOption(
      choice("--unit <unit>", "the unit of these yields (default: the fit's, which the results are in)", [
        "percent",
        "decimal",
      ]),
    )
    .option("--model <name>", "one of a scoreboard's models (default: the first that gives prices)")
    .option("--at <years>", "the maturities of the curve, and of a likelihood fit's forecasts", listOf(decimal))
    .option("--extrapolate", "give the model's own values at maturities far from the fitted ones")
    .option("--months <n>", "the horizon of forecasts and scenarios (default: 60)", integerIn(1, 1200))
    .option("--scenarios <n>", "paths saved under each measure (default: 100)", integerIn(1, 10_000))
    .option("--bond-option <terms>", "such as expiry=1,maturity=5,strike=0.8, in years from today", assignments)
    .option("--cap <terms>", "such as years=3,tenor=0.25,strike=5, with the strike in the yields' unit", assignments)
    .option("--seed <n>", "the random seed (default: 1)", integerIn(0, Number.MAX_SAFE_INTEGER))
    .option("--out <dir>", "write a report and the states, curve, forecasts, scenarios and option prices here")
    .option("--json", "print the results as JSON");
}

/** How the fitted yields were read, by the config that was written with the fit. */
async function fittedSource(fitPath: string): Promise<DataSource | undefined> {
  const configPath = fitPath.replace(/\.fit\.json$/, ".config.json");
  if (configPath === fitPath || !existsSync(configPath)) return undefined;
  return (await readConfig(configPath)).data as DataSource;
}

// Notes on the fit that a user of its prices must still hear.
const LASTING_NOTES = ["rejected", "fitted-directly"];
const SMALL_PERCENT = 0.25;

const UNKNOWN_QUOTES: Diagnostic = {
  code: "unknown-yield-type",
  severity: "warning",
  message: "The fit's config is not beside it, so these yields are read as continuously compounded zero yields.",
  remedy: "Say how they are quoted with --yield-type.",
};

/** The fitted columns of a file, as zero yields in the fit's unit. */
async function readYields(model: Fitted, file: string, flags: OutlookFlags, fitted?: DataSource): Promise<Series> {
  const { unit = model.unit, yieldType = fitted?.toZeroYields?.yieldType ?? "zero" } = flags;
  const names = [...model.observed.names];
  // Par yields that were not fitted may still have gone into the bootstrap of those that were.
  const wider = yieldType === "par" && fitted?.keep ? fitted : undefined;
  const maturities = wider?.toZeroYields?.maturities ?? [...model.observed.quotedAt];
  const source: DataSource = {
    file,
    columns: wider?.columns ?? names,
    keep: wider && names,
    toZeroYields: yieldType === "zero" ? undefined : { maturities, unit, yieldType },
    trim: names.length > 1 ? "empty" : undefined,
    ...readingOptions(flags),
  };
  const data = await readSource(source, disk);
  if (
    !flags.unit &&
    unit === "percent" &&
    data.columns.every((values) => !values.some((value) => Math.abs(value) >= SMALL_PERCENT))
  ) {
    throw new InputError(
      "ambiguous-unit",
      `The fit is in percent, and every yield in ${file} is below ${SMALL_PERCENT}.`,
      "Give their unit with --unit.",
    );
  }
  const scale = unit === model.unit ? 1 : unit === "decimal" ? 100 : 0.01;
  return { ...data, columns: data.columns.map((values) => values.map((value) => scale * value)) };
}

export async function predictYields(
  saved: SavedFit,
  fitPath: string,
  file: string,
  flags: OutlookFlags,
): Promise<void> {
  const pricing = choosePricing((await loadRegistry()).restore(saved), fitPath, flags.model);
  const { at: maturities, extrapolate, months, scenarios, seed, out } = flags;
  if (scenarios && !out)
    throw new InputError("inapplicable-option", "Scenarios are only written to a folder.", "Add --out DIR.");
  const fitted = await fittedSource(fitPath);
  const data = await readYields(pricing.curve, file, flags, fitted);
  const [bondOption, cap] = [flags.bondOption, flags.cap].map((terms) => terms && Object.fromEntries(terms));
  const options = { maturities, extrapolate, months, scenarios, seed, bondOption, cap } as OutlookOptions;
  const result = outlook(pricing.source, data, options);
  const inherited = pricing.report.diagnostics.flatMap((each): Diagnostic[] => {
    if (each.severity === "note") return LASTING_NOTES.includes(each.code) ? [{ ...each, severity: "warning" }] : [];
    return each.code === "remote-states" ? [] : [each];
  });
  const report = {
    ...result.report,
    summary: `${pricing.report.name}. ${result.report.summary}`,
    diagnostics: [...result.report.diagnostics, ...inherited, ...(fitted || flags.yieldType ? [] : [UNKNOWN_QUOTES])],
  };

  const { name, terms, statistics, diagnostics, tables } = report;
  const text = [table([{ report }]), ...tables.map((each) => renderTable(each))].join("\n\n");
  console.log(flags.json ? JSON.stringify({ fits: [{ name, terms, statistics, diagnostics, tables }] }) : text);
  if (!out) return;
  await saveResults(out, async (files) => {
    for (const output of result.outputs) files.set(`${output.name}.csv`, output);
    files.set("report.html", await page([{ report }]));
  });
}
