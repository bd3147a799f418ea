import { snp, type SnpModel } from "@eigenprice/snp-auxiliary";
import { Option, type Command } from "commander";
import { listOf } from "../arguments.js";
import { readingOptions } from "../data/options.js";
import { addFittingOptions, runFits, type FittingOptions } from "../fitting.js";

export interface AuxiliaryOptions {
  readonly auxiliary?: "published" | "bic";
  readonly squash?: "spline" | "logistic" | "none";
}

export function addAuxiliaryOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--auxiliary <orders>", "the paper's SNP orders, or those that BIC picks (default: bic)").choices([
        "published",
        "bic",
      ]),
    )
    .addOption(
      new Option("--squash <how>", "how the SNP density pulls in extreme lags (default: spline)").choices([
        "spline",
        "logistic",
        "none",
      ]),
    );
}

export function auxiliaryModel({ auxiliary, squash }: AuxiliaryOptions): SnpModel {
  return snp({ orders: auxiliary === "published" ? auxiliary : undefined, squash });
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
      return runFits([{ title: "SNP", source, estimator: auxiliaryModel(options) }], options);
    },
  );
}
