import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const read = (...path) => readFileSync(join(...path), "utf8");

/** The contents of a page's code blocks in one language. */
export const blocks = (page, language) =>
  [...page.matchAll(/^```(\w*)\n(.*?)^```/gms)].filter((block) => block[1] === language).map((block) => block[2]);

/** The options of a page's sentence "add `--draws 50` to `yields`", which makes its commands quick enough to test. */
const trialOptions = (page) => [...page.matchAll(/`(--[^`]+)`\s+to\s+`(\w+)`/g)];

/** An empty folder for the current test, with the built command on the path. */
export function newFolder(page = "") {
  const folder = mkdtempSync(join(tmpdir(), "eigenprice-manual-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const bin = join(folder, "bin");
  mkdirSync(bin);
  const command = [
    "#!/bin/sh",
    ...trialOptions(page).map(([, options, name]) => `[ "$1" = ${name} ] && set -- "$@" ${options}`),
    // Threads never change a result, and these fits are too small to repay starting them.
    'case $1 in yields | sdf | quantile | forecast | backtest) set -- "$@" --threads 1 ;; esac',
    `exec "${process.execPath}" "${join(root, "apps/cli/dist/main.js")}" "$@"`,
  ];
  writeFileSync(join(bin, "eigenprice"), command.join("\n"), { mode: 0o755 });
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };

  /** Saves a script and runs it. A failure rejects. */
  function run(program, name, script) {
    writeFileSync(join(folder, name), script);
    return promisify(execFile)(program, [name], { cwd: folder, env });
  }
  return { folder, run, shell: (script) => run("bash", "page.sh", `set -euo pipefail\n${script}`) };
}
