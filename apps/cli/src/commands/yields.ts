import { InputError } from "@eigenprice/core";
import { emm } from "@eigenprice/emm-mcmc";
import { evidentUnit, type Unit } from "@eigenprice/term-structure";
import { Option, type Command } from "commander";
import { assignments, integerIn, listOf, oneOf } from "../arguments.js";
import { bundledSet } from "../data/kind.js";
import { readingOptions } from "../data/options.js";
import { readSource, type DataSource } from "../data/series.js";
import { addFittingOptions, runFits, type FittingOptions, type Request } from "../fitting.js";
import { loadRegistry } from "../plugins.js";
import { addAuxiliaryOptions, auxiliaryModel, type AuxiliaryOptions } from "./snp.js";
import { MODELS, yieldModels, type ModelOptions } from "./yield-models.js";

export interface YieldsOptions extends FittingOptions, AuxiliaryOptions, ModelOptions {
  readonly maturities?: Map<string, number>;
  readonly unit?: Unit;
  readonly yieldType?: "zero" | "par" | "discount";
  readonly periodsPerYear?: number;
  readonly fix?: Map<string, number>;
  readonly criterion?: "anchored" | "scores";
  readonly weight?: "outer-product" | "parzen";
  readonly draws?: number;
  readonly simulationLength?: number;
  readonly preset?: "paper";
}

const PAPER: YieldsOptions = {
  model: ["cir", "published"],
  degree: [2, 3, 4],
  criterion: "scores",
  auxiliary: "published",
};

async function maturitiesOf(file: string, options: YieldsOptions): Promise<Map<string, number>> {
  const known = options.maturities ?? new Map(Object.entries(bundledSet(file)?.maturities ?? {}));
  if (known.size > 0) return known;
  const { names } = await readSource({ file, ...readingOptions(options) });
  throw new InputError(
    "no-maturities",
    `Say which column of ${file} to fit, and its maturity. Its columns are ${names.slice(0, 20).join(", ")}.`,
    "Add --maturities COLUMN=YEARS, with 0.5 for six months.",
  );
}

export async function yieldRequests(file: string, given: YieldsOptions): Promise<Request[]> {
  const options = given.preset ? { ...PAPER, ...given } : given;
  const { periodsPerYear, yieldType, criterion, weight, draws, simulationLength } = options;
  const columns = await maturitiesOf(file, options);
  const quoted: DataSource = { file, columns: [...columns.keys()], periodsPerYear, ...readingOptions(options) };
  const unit = options.unit ?? bundledSet(file)?.unit ?? evidentUnit((await readSource(quoted)).columns);
  const yields = { maturities: [...columns.values()], unit };
  const source = yieldType ? { ...quoted, toZeroYields: { ...yields, yieldType } } : quoted;
  const settings = {
    auxiliary: auxiliaryModel(options),
    fixed: Object.fromEntries(options.fix ?? []),
    criterion,
    weight,
    draws,
    simulationLength,
  };
  const models = yieldModels(await loadRegistry(), options, yields);
  return models.map((model) => ({ title: model.name, source, estimator: emm({ model, ...settings }) }));
}

export function addYields(program: Command): void {
  const choice = (flags: string, help: string, choices: string[]): Option => new Option(flags, help).choices(choices);
  const command = program
    .command("yields")
    .description("fit and test a pricing kernel, or a benchmark, on a bond yield")
    .argument("<file>", "a CSV file, or the name of a bundled data set")
    .option("--maturities <column=years>", "the column to fit and its maturity, such as r6=0.5", assignments)
    .addOption(choice("--unit <unit>", "needed unless the yields can only be in percent", ["percent", "decimal"]))
    .addOption(
      choice("--yield-type <type>", "how the yields are quoted (default: zero, continuously compounded)", [
        "zero",
        "par",
        "discount",
      ]),
    )
    .option("--periods-per-year <n>", "for a file without dates", integerIn(1, 366))
    .option("--model <names>", `one or more of ${MODELS.join(", ")} (default: kernel)`, listOf(oneOf(MODELS)))
    .option("--basis <name>", "hermite or laguerre (default: hermite)")
    .option("--degree <list>", "one or more polynomial degrees (default: 4)", listOf(integerIn(1, 12)))
    .addOption(choice("--positivity <how>", "how the kernel is kept positive (default: roots)", ["roots", "weights"]))
    .option("--fix <name=value>", "hold a parameter at a value", assignments)
    .addOption(
      choice(
        "--criterion <name>",
        "scores is the paper's; anchored also matches the mean and spread (default: anchored)",
        ["anchored", "scores"],
      ),
    )
    .addOption(
      choice("--weight <name>", "the estimate of the scores' covariance (default: outer-product)", [
        "outer-product",
        "parzen",
      ]),
    )
    .option(
      "--draws <n>",
      "draws kept from each of four chains (default: until they converge)",
      integerIn(50, 1_000_000),
    )
    .option(
      "--simulation-length <n>",
      "periods simulated for each value of the criterion (default: at least 100000)",
      integerIn(2000, 5_000_000),
    )
    .addOption(choice("--preset <name>", "the paper's comparison: CIR and its kernels of degree 2 to 4", ["paper"]));
  addFittingOptions(addAuxiliaryOptions(command)).action(async (file: string, options: YieldsOptions) =>
    runFits(await yieldRequests(file, options), options),
  );
}
