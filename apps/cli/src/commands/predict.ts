import { InputError, parseSavedFit, type Estimator, type Output, type SavedFit } from "@eigenprice/core";
import type { SdfFits } from "@eigenprice/sdf-evaluation";
import type { Command } from "commander";
import { outputCsv } from "../csv.js";
import { addReadingOptions, readingOptions, type ReadingOptions } from "../data/options.js";
import { readSdfData } from "../data/panel.js";
import { readTextFile } from "../files.js";
import { loadRegistry } from "../plugins.js";

type Options = ReadingOptions & { readonly macro?: string };

async function predictSdf(saved: SavedFit, file: string, options: Options): Promise<Output> {
  const fit = (await loadRegistry()).build<Estimator<never, SdfFits>>(saved.spec).restore(saved);
  const macro = options.macro === undefined ? undefined : { file: options.macro };
  return fit.predict(await readSdfData({ kind: "panel", file, ...readingOptions(options), macro }));
}

/** By the estimator that made the fit. */
const PREDICTORS = new Map([["sdf", predictSdf]]);

export function addPredict(program: Command): void {
  const command = program
    .command("predict")
    .description("print a saved SDF's weights for new months and new assets, as CSV")
    .argument("<fit>", "a .fit.json file that --out wrote")
    .argument("<file>", "a table with the fit's characteristics; returns may be left out")
    .option("--macro <file>", "the fit's macro series, for the months after its last");
  addReadingOptions(command).action(async (path: string, file: string, options: Options) => {
    const saved = parseSavedFit(await readTextFile(path), path);
    const predict = PREDICTORS.get(saved.spec.use);
    if (!predict) {
      const known = [...PREDICTORS.keys()].join(" or ");
      throw new InputError("cannot-predict", `${path} is a fit of "${saved.spec.use}".`, `Give a fit of ${known}.`);
    }
    process.stdout.write(outputCsv(await predict(saved, file, options)));
  });
}
