import { parseSavedFit } from "@eigenprice/core";
import { page, type Format } from "@eigenprice/report";
import { Option, type Command } from "commander";
import { readTextFile } from "../files.js";
import { printDiagnostics, printTable } from "../results.js";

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
    .action(async (paths: string[], { format }: { format: Format }) => {
      const fits = [];
      for (const path of paths) {
        const saved = parseSavedFit(await readTextFile(path), path);
        fits.push({ saved, report: saved.report });
      }
      if (format !== "html") return printTable(fits, format);
      console.log(await page(fits));
      printDiagnostics(fits.map(({ report }) => report));
    });
}
