import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** The built command line. This module is bundled into a shared chunk at the top of dist/. */
export const MAIN = fileURLToPath(new URL("../../../apps/cli/dist/main.js", import.meta.url));

/** Runs the command, and gives its wall time and standard output. */
export function runCommand(...args: string[]): { seconds: number; output: string } {
  const start = performance.now();
  const output = execFileSync(process.execPath, [MAIN, ...args], {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  });
  return { seconds: (performance.now() - start) / 1000, output };
}
