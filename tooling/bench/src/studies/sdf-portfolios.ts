// Kozak, Nagel and Santosh's 50 anomalies as factors. Usage: sdf-portfolios anomalies-50.csv [further arguments of `sdf`]
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readRows, runCommand } from "../command.js";

const [file, ...further] = process.argv.slice(2);
if (!file) throw new Error("Give the authors' file of monthly anomaly returns.");

const folder = mkdtempSync(join(tmpdir(), "sdf-portfolios-"));
try {
  const options = ["--portfolios", "--market", "rme", "--from", "1973-11", "--folds", "3"];
  const models = ["--model", "kns,kns-sparse,rp-pca"];
  const { output } = runCommand("sdf", file, ...options, ...models, ...further, "--out", folder, "--json");
  const { fits } = JSON.parse(output) as { fits: { name: string; statistics: Record<string, number> }[] };
  for (const { name, statistics } of fits) console.log(name, statistics);
  const coefficients = readRows(join(folder, "coefficients.csv"));
  for (const model of new Set(coefficients.map((row) => row.model)))
    console.table(coefficients.filter((row) => row.model === model).slice(0, 3), ["model", "id", "coefficient", "t"]);
  console.log(readFileSync(join(folder, "scoreboard.csv"), "utf8"));
} finally {
  rmSync(folder, { recursive: true });
}
