// Runs the shell script that the workbench downloads to repeat a fit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("../../apps/workbench/src/script.ts", import.meta.url))],
  format: "esm",
  write: false,
});
const { scriptFor } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const CONFIG = { data: { file: "us-six-month" }, estimator: { use: "snp", options: { orders: "published" } } };
const COMMAND = { stem: "fit", json: `${JSON.stringify(CONFIG)}\n`, args: "run fit.config.json --out fit" };

/**
 * Runs it in a new folder inside `parent`. `served` is what the page's server says of itself, which a static host does
 * not. The PATH has `bin`, Node and the system's programs, so that no other installation can stand in.
 */
export function checkScript(parent, { served = [], bin = [] } = {}) {
  const cwd = mkdtempSync(join(parent, "my data-"));
  symlinkSync(process.execPath, join(cwd, "node"));
  writeFileSync(join(cwd, "fit.sh"), scriptFor(COMMAND, served));
  const PATH = [bin, cwd, "/usr/bin", "/bin"].flat().join(delimiter);
  execFileSync("sh", ["fit.sh", "--threads", "1"], { cwd, env: { ...process.env, PATH }, stdio: "pipe" });
  assert(existsSync(join(cwd, "fit", "report.html")), `The workbench's script wrote no report in ${cwd}.`);
}
