import { InputError, parseSavedFit } from "@eigenprice/core";
import { page, type ComparisonOptions } from "@eigenprice/report";
import { Option, type Command } from "commander";
import { disk } from "../disk.js";
import { learnMethodsFlags } from "../plugins.js";
import { asShown, printComparison, printDiagnostics } from "../printing.js";

export function addReport(program: Command): void {
  program
    .command("report")
    .description("print saved fits side by side")
    .argument("<fits...>", ".fit.json files that --out wrote")
    .addOption(
      new Option("--format <format>", "html gives the whole page, with figures")
        .choices(["text", "markdown", "latex", "html"])
        .default("text"),
    )
    .option("--rows <names...>", 'keep only these rows and headings, as in --rows gross "net of 10 bp" alpha')
    .action(async (paths: string[], { format, rows }: ComparisonOptions) => {
      if (rows && format === "html")
        throw new InputError(
          "inapplicable-option",
          "The page shows every row.",
          "Leave out --rows, or choose another format.",
        );
      learnMethodsFlags();
      const fits = [];
      for (const path of paths) {
        const saved = parseSavedFit(await disk.readText(path), path);
        fits.push(asShown({ saved, report: saved.report }));
      }
      if (format !== "html") return printComparison(fits, { format, rows });
      console.log(await page(fits));
      printDiagnostics(fits);
    });
}
