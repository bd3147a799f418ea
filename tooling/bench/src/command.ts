import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The built command line. This module is bundled into a shared chunk at the top of dist/. */
export const MAIN = fileURLToPath(new URL("../../../apps/cli/dist/main.js", import.meta.url));

type Timed = { seconds: number; output: string };

function runNode(...args: string[]): Timed {
  const start = performance.now();
  const output = execFileSync(process.execPath, args, {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  });
  return { seconds: (performance.now() - start) / 1000, output };
}

/** Runs the command, and gives its wall time and standard output. */
export function runCommand(...args: string[]): Timed {
  return runNode(MAIN, ...args);
}

// Loaded before the command. Its threads end with it, and count in its usage.
const REPORT_USAGE = `data:text/javascript,
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(1, JSON.stringify(process.resourceUsage())));`;

/** Runs the command, and gives its wall time, its CPU time and its largest resident memory. */
export function measureCommand(...args: string[]): { seconds: number; cpuSeconds: number; peakBytes: number } {
  const { seconds, output } = runNode("--import", REPORT_USAGE, MAIN, ...args);
  const usage = JSON.parse(output.slice(output.lastIndexOf("{"))) as NodeJS.ResourceUsage;
  return { seconds, cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, peakBytes: usage.maxRSS * 1024 };
}

/** The rows of a table that the command wrote, where no cell is quoted. */
export function readRows(path: string): Record<string, string>[] {
  const [header, ...lines] = readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(header.map((name, j) => [name, cells[j]])));
}
