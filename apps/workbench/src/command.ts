import { digest, type SavedFit, type Source, type Spec } from "@eigenprice/core";
import { fileStem } from "eigenprice/internal";
import { added } from "./added-plugins.js";
import { quoted, type Command } from "./script.js";

/** What `eigenprice run` takes. */
export type Config = {
  readonly data: Source;
  readonly estimator: Spec;
  readonly seed: number;
  readonly backend: "wasm" | "gpu";
};

/** The command that repeats a fit. Beyond letters and digits, users' text is only in the config, which the shell never reads. */
export function commandFor({ report, versions }: SavedFit, config: Config): Command {
  const stem = `${fileStem(report.name)}-${digest(config).slice(0, 8)}`;
  const flags = added.filter(({ name }) => name in versions).map(({ name }) => ` --plugin ${quoted(name)}`);
  const json = `${JSON.stringify(config, null, 2)}\n`;
  return { stem, json, args: `run ${stem}.config.json --out ${stem}${flags.join("")}` };
}
