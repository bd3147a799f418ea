import { InputError } from "@eigenprice/core";
import { emm, scoresToCompare } from "@eigenprice/emm-mcmc";
import { MODELS, paperComparison, readSource, YIELD_TYPES, yieldModels, yieldSource } from "@eigenprice/jobs";
import type { ModelOptions, YieldDataOptions } from "@eigenprice/jobs";
import type { Command } from "commander";
import { assignments, choice, decimal, integerIn, listOf, oneOf } from "../arguments.js";
import { disk } from "../data/disk.js";
import { addFittingOptions, runFits, type FittingOptions, type Request } from "../fitting.js";
import { loadRegistry } from "../plugins.js";
import { addAuxiliaryOptions, auxiliaryModel, type AuxiliaryOptions } from "./snp.js";

export interface YieldsOptions extends FittingOptions, AuxiliaryOptions, ModelOptions, YieldDataOptions {
  readonly fix?: Map<string, number>;
  readonly criterion?: "anchored" | "scores";
  readonly weight?: "outer-product" | "parzen";
  readonly draws?: number;
  readonly criterionPower?: number;
  readonly bootstrap?: number;
  readonly simulationLength?: number;
  readonly preset?: "paper";
}

const MODEL_OPTIONS = [
  "model",
  "degree",
  "basis",
  "factors",
  "correlated",
  "diagonal",
  "leadingTerm",
  "drift",
  "positivity",
  "squares",
] as const;

export async function yieldRequests(file: string, given: YieldsOptions): Promise<Request[]> {
  if (given.preset && MODEL_OPTIONS.some((name) => given[name] !== undefined)) {
    throw new InputError(
      "inapplicable-option",
      "--preset chooses the models itself.",
      "Leave out either it or the options that describe a model.",
    );
  }
  const options: YieldsOptions = given.preset ? { auxiliary: "published", ...given } : given;
  const { weight, draws, criterionPower, bootstrap, simulationLength, measurementError } = options;
  const { source, maturities, unit } = await yieldSource(file, { ...options, forEmm: true }, disk);
  const yields = { maturities, unit };
  // The scores alone barely see the level of several yields, so only the one-yield comparison keeps the paper's criterion.
  const { criterion = given.preset && yields.maturities.length === 1 ? "scores" : undefined } = options;
  const registry = await loadRegistry();
  const choices = given.preset ? paperComparison(yields.maturities.length) : [options];
  const models = choices.flatMap((each) =>
    yieldModels(registry, { ...each, ...(measurementError !== undefined && { measurementError }) }, yields),
  );
  const settings = {
    ...{ criterion, weight, draws, criterionPower, bootstrap, simulationLength },
    auxiliary: auxiliaryModel(options),
    fixed: Object.fromEntries(options.fix ?? []),
    minimumScores: models.length > 1 ? scoresToCompare(models, await readSource(source, disk)) : undefined,
  };
  return models.map((model) => ({ title: model.name, source, estimator: emm({ model, ...settings }) }));
}

export function addYields(program: Command): void {
  const command = program
    .command("yields")
    .description("fit and test a pricing kernel, or a benchmark, on one or more bond yields")
    .argument("<file>", "a data file, or the name of a bundled data set")
    .optionsGroup("The data:")
    .option("--maturities <column=years>", "the columns to fit and their maturities, such as r6=0.5,r36=3", assignments)
    .addOption(choice("--unit <unit>", "needed unless the yields can only be in percent", ["percent", "decimal"]))
    .addOption(
      choice("--yield-type <type>", "how the yields are quoted (default: zero, continuously compounded)", YIELD_TYPES),
    )
    .option("--periods-per-year <n>", "for a file without dates", integerIn(1, 366))
    .optionsGroup("The model:")
    .option("--model <names>", `one or more of ${MODELS.join(", ")} (default: kernel)`, listOf(oneOf(MODELS)))
    .option("--basis <names>", "hermite or laguerre, or one for each factor (default: hermite)")
    .option(
      "--degree <list>",
      "one or more polynomial degrees (default: 4 for one factor, 2 for several)",
      listOf(integerIn(0, 12)),
    )
    .option("--factors <n>", "(default: one for each yield, up to 3)", integerIn(1, 4))
    .option("--correlated", "let the factors' shocks be correlated")
    .option("--no-correlated", "keep them independent (default, except in the default model of several yields)")
    .option("--diagonal", "leave out products of different factors")
    .addOption(
      choice("--leading-term <kind>", "the exponential that multiplies the polynomial", [
        "none",
        "linear",
        "quadratic",
      ]),
    )
    .addOption(
      choice("--drift <freedom>", "how the real-world drift may differ from the pricing drift", [
        "pricing",
        "level",
        "speeds",
        "free",
      ]),
    )
    .addOption(choice("--positivity <how>", "how the kernel is kept positive", ["roots", "weights", "squares"]))
    .option("--squares <n>", "the number of squares that make the polynomial", integerIn(1, 100))
    .option("--measurement-error", "add an error to each yield (default: for a kernel with too few factors)")
    .option("--no-measurement-error", "leave the errors out")
    .option("--fix <name=value>", "hold a parameter at a value", assignments)
    .addOption(choice("--preset <name>", "the paper's comparison of models, with its SNP orders", ["paper"]))
    .optionsGroup("The estimator:")
    .addOption(
      choice(
        "--criterion <name>",
        "scores is the paper's; anchored also matches means and spreads (default: anchored)",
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
      "--criterion-power <x>",
      "the chains sample exp(−x · J/2); the paper's is 2 (default: calibrated on the model's own samples)",
      decimal,
    )
    .option(
      "--bootstrap <n>",
      "samples for the bootstrap p-value (default: up to 200 for persistent series)",
      integerIn(0, 10_000),
    )
    .option(
      "--simulation-length <n>",
      "periods simulated for each value of the criterion (default: at least 100000)",
      integerIn(2000, 5_000_000),
    );
  addFittingOptions(addAuxiliaryOptions(command)).action(async (file: string, options: YieldsOptions) =>
    runFits(await yieldRequests(file, options), options),
  );
}
