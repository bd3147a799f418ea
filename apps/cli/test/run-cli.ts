import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));

/** The built command, run in a new folder. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "eigenprice-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  function start(...args) {
    const child = spawn(process.execPath, [main, ...args], { cwd: folder });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"])
      child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
    return { child, finished: new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output }))) };
  }
  const run = (...args) => start(...args).finished;
  async function fits(...args) {
    const { status, stdout, stderr } = await run(...args, "--json");
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout).fits;
  }
  const path = (...names) => join(folder, ...names);
  return { start, run, fits, path, write: (name, text) => writeFileSync(path(name), text) };
}
