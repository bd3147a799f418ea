import { sdf, type SdfOptions } from "@eigenprice/sdf-evaluation";
import { InvalidArgumentError, Option, type Command } from "commander";
import { assignments, decimal, listOf } from "../arguments.js";
import { readingOptions } from "../data/options.js";
import { PORTFOLIOS, type PanelSource } from "../data/panel.js";
import { addFittingOptions, runFits, type FittingOptions, type Request } from "../fitting.js";
import { addPredict } from "./predict.js";
import { addModelOptions, sdfModels, type ModelOptions } from "./sdf-models.js";

type Lags = Pick<SdfOptions, "macroLag" | "macroLags">;

type Options = FittingOptions &
  ModelOptions &
  Omit<SdfOptions, "models" | "macroLag" | "macroLags" | "categories"> & {
    readonly macro?: string;
    readonly macroColumns?: string[];
    readonly macroLag?: Lags;
    readonly factorFile?: string;
    readonly factorColumns?: string[];
    readonly category?: SdfOptions["categories"];
  };

function lags(text: string, earlier: Lags = {}): Lags {
  if (!text.includes("=")) return { ...earlier, macroLag: decimal(text) };
  return { ...earlier, macroLags: { ...earlier.macroLags, ...Object.fromEntries(assignments(text)) } };
}

function category(text: string, earlier: SdfOptions["categories"]): SdfOptions["categories"] {
  const [, name, members] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (name === undefined)
    throw new InvalidArgumentError("Write a name and its characteristics, such as Value=BEME,E2P.");
  return { ...earlier, [name]: listOf(String)(members) };
}

function sdfRequest(file: string, options: Options): Request {
  const { timing, returns, unit, size, characteristics, ranks, medians, trainTo, validateTo, macro, factorFile } =
    options;
  const source: PanelSource = {
    kind: "panel",
    file,
    ...readingOptions(options),
    macro: macro === undefined ? undefined : { file: macro, columns: options.macroColumns },
    factors: factorFile === undefined ? undefined : { file: factorFile, columns: options.factorColumns },
  };
  const estimator = sdf({
    models: sdfModels(options),
    ...{ timing, returns, unit, size, characteristics, trainTo, validateTo, ...options.macroLag },
    // Commander gives true for a --no-… flag that is absent, where the data should decide.
    ranks: ranks === false ? false : undefined,
    medians: medians === false ? false : undefined,
    riskFree: options.riskFree ?? (file === PORTFOLIOS ? "RF" : undefined),
    categories: options.category,
  });
  return { title: "SDF", source, estimator };
}

export function addSdf(program: Command): void {
  const command = program
    .command("sdf")
    .description("fit stochastic discount factors to a panel of asset returns, and evaluate them out of sample")
    .argument(
      "<file>",
      `a table of date, id, ret and characteristics; a column of returns for each asset; a folder in the authors' layout; or ${PORTFOLIOS}`,
    )
    .optionsGroup("The panel:")
    .addOption(
      new Option(
        "--timing <when>",
        "whether a row's characteristics were known before its return, or must be lagged",
      ).choices(["lagged", "same-month"]),
    )
    .option("--returns <column>", "the column of returns (default: ret)")
    .addOption(
      new Option("--unit <unit>", "of the returns (default: decimal, unless they can only be percent)").choices([
        "decimal",
        "percent",
      ]),
    )
    .option("--risk-free <column>", "a rate to subtract from returns, in the table or the factor file")
    .option("--size <column>", "market values, for value-weighted portfolios")
    .option("--characteristics <names>", "the columns to use (default: all the others)", listOf(String))
    .option("--no-ranks", "use the characteristics as they stand, not their ranks within each month")
    .option("--category <name=columns>", "a group of characteristics, for variable importance; repeat it", category)
    .option("--macro <file>", "macro series by date, or us-macro")
    .option("--macro-columns <names>", "the series to use (default: all)", listOf(String))
    .option(
      "--macro-lag <periods>",
      "from a value's date to the first return that may use it: a number, or name=number (default: 2)",
      lags,
    )
    .option("--no-medians", "keep the characteristics' medians out of the macro series")
    .option("--factor-file <file>", "factor returns to regress each SDF portfolio on")
    .option("--factor-columns <names>", "the factors to use (default: all)", listOf(String))
    .option("--train-to <date>", "the last training month (default: half of the months)")
    .option("--validate-to <date>", "the last validation month (default: a further fifth)");
  addFittingOptions(addModelOptions(command)).action((file: string, options: Options) =>
    runFits([sdfRequest(file, options)], options),
  );
  addPredict(program);
}

export async function sdfDemo(): Promise<Request[]> {
  return [sdfRequest(PORTFOLIOS, { from: "1960", macro: "us-macro", model: ["gan", "ffn", "en", "ls"], ensemble: 2 })];
}
