import { InputError, type AuxiliaryModel } from "@eigenprice/core";
import { snp } from "@eigenprice/snp-auxiliary";
import { Option, type Command } from "commander";
import { listOf } from "../arguments.js";
import { readingOptions } from "../data/options.js";
import { addFittingOptions, runFits, type FittingOptions } from "../fitting.js";
import { loadRegistry } from "../plugins.js";

export interface AuxiliaryOptions {
  readonly auxiliary?: string;
  readonly squash?: "spline" | "logistic" | "none";
}

export function addAuxiliaryOptions(command: Command): Command {
  return command
    .option(
      "--auxiliary <name>",
      "the SNP density with the orders that BIC picks (bic, the default) or the paper's (published), or a plugin's model",
    )
    .addOption(
      new Option("--squash <how>", "how the SNP density pulls in extreme lags (default: spline)").choices([
        "spline",
        "logistic",
        "none",
      ]),
    );
}

export function auxiliaryModel({ auxiliary = "bic", squash }: AuxiliaryOptions): AuxiliaryModel {
  if (auxiliary === "bic") return snp({ squash });
  if (auxiliary === "published") return snp({ orders: auxiliary, squash });
  const registry = loadRegistry();
  const others = registry.definitions
    .filter(({ kind, use }) => kind === "auxiliary" && !["snp", "stack", "moments"].includes(use))
    .map(({ use }) => use);
  if (!others.includes(auxiliary)) {
    throw new InputError(
      "unknown-auxiliary",
      `There is no auxiliary model "${auxiliary}".`,
      `Choose from ${["bic", "published", ...others].join(", ")}, or load its package with --plugin.`,
    );
  }
  if (squash) throw new InputError("inapplicable-option", `--squash has no meaning for ${auxiliary}.`, "Leave it out.");
  return registry.build({ use: auxiliary });
}

export function addSnp(program: Command): void {
  const command = program
    .command("snp")
    .description("fit the semi-nonparametric (SNP) conditional density to one or more series")
    .argument("<file>", "a data file, or the name of a bundled data set")
    .option("--columns <names>", "the columns to fit, in order", listOf(String));
  addFittingOptions(addAuxiliaryOptions(command)).action(
    (file: string, options: FittingOptions & AuxiliaryOptions & { columns?: string[] }) => {
      const source = { file, columns: options.columns, ...readingOptions(options) };
      const estimator = auxiliaryModel(options);
      return runFits([{ title: estimator.spec.use.toUpperCase(), source, estimator }], options);
    },
  );
}
