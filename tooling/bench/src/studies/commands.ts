// The time of whole commands, as medians of three runs. Usage: commands [forecast | yields [the arguments of `yields`]]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { measureCommand, runCommand } from "../command.js";
import { median } from "../measurement.js";
import { marketFile, plantedMarket } from "../planted-market.js";

const RUNS = 3;
const ROWS = 5000;
const ONE_YIELD = ["us-six-month", "--from", "1959", "--to", "1999"];

function repeated<T>(measure: () => T): T[] {
  return Array.from({ length: RUNS }, measure);
}

function printTimes(label: string, ...args: string[]): void {
  const runs = repeated(() => measureCommand(...args));
  const cpu = median(runs.map((run) => run.cpuSeconds));
  const wall = median(runs.map((run) => run.seconds));
  console.log(`${label}: ${cpu.toFixed(2)} CPU seconds, ${wall.toFixed(2)} s`);
}

function timeForecasts(): void {
  const folder = mkdtempSync(join(tmpdir(), "eigenprice-"));
  const [returns, prices] = ["returns.csv", "prices.csv"].map((name) => join(folder, name));
  try {
    const { days } = plantedMarket("commands", 1, ROWS);
    writeFileSync(returns, ["return", ...days.map(([{ close }]) => close)].join("\n"));
    writeFileSync(prices, marketFile(days).replaceAll(/,(Ticker|a0),/g, ","));
    printTimes("--help", "--help");
    printTimes(`forecast, ${ROWS} returns`, "forecast", returns);
    printTimes(`forecast, ${ROWS} dated rows of high, low and close`, "forecast", prices, "--prices");
    for (const model of ["threshold", "published"])
      printTimes(`forecast --model ${model}, ${ROWS} returns`, "forecast", returns, "--model", model);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function timeYields(args: readonly string[]): void {
  // In turn, so that a busy spell on the machine slows both.
  const rounds = repeated(() =>
    ["1", "2"].map((threads) => runCommand("yields", ...args, "--threads", threads, "--json")),
  );
  const [one, two] = [0, 1].map((side) => median(rounds.map((round) => round[side].seconds)));
  const [{ output }] = rounds[0];
  if (rounds.flat().some((run) => run.output !== output)) throw new Error("The runs gave different results.");
  const [{ statistics }] = (JSON.parse(output) as { fits: { statistics: Record<string, number> }[] }).fits;
  console.log(`yields: R-hat ${statistics.worstRHat.toFixed(3)}, ${statistics.minimumEss.toFixed(0)} effective draws`);
  console.log(
    `yields: ${one.toFixed(1)} s on one thread, ${two.toFixed(1)} s on two, or ${(one / two).toFixed(2)} times as fast`,
  );
}

const [only, ...given] = process.argv.slice(2);
if (only !== "yields") timeForecasts();
if (only !== "forecast") timeYields(given.length > 0 ? given : ONE_YIELD);
