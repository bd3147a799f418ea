// The size of each method's answer in a terminal, and the demo's time, from the built command line.
// Usage: short-answers FOLDER. It needs EIGENPRICE_TEST_DATA, and leaves each report in the folder to be looked at.
import { join } from "node:path";
import { runCommand } from "../command.js";

const [folder] = process.argv.slice(2);
const SPY = join(process.env.EIGENPRICE_TEST_DATA ?? "", "daily", "spy.csv");

const COMMANDS = {
  demo: ["demo"],
  curve: ["yields", "us-treasury-curve", "--from", "2006"],
  prices: ["predict", join(folder, "curve", "pool.fit.json"), "us-treasury-curve", "--swaption", "expiry=1,tenor=5"],
  "one-yield": ["yields", "us-six-month", "--from", "1959", "--to", "1999"],
  forecast: ["forecast", SPY, "--prices"],
  backtest: ["backtest", SPY, "--prices"],
  quantile: ["quantile", "melbourne-max-temp", "--max-delay", "1"],
  sdf: ["sdf", "french-30-portfolios", "--from", "1960", "--model", "kns,ipca"],
};

for (const [name, command] of Object.entries(COMMANDS)) {
  const { seconds, output } = runCommand(...command, "--out", join(folder, name));
  const lines = output.trimEnd().split("\n");
  const widest = Math.max(...lines.map((line) => [...line].length));
  const verdicts = output.match(/^(PASS|CAUTION|FAIL)\b/gm)?.join(", ");
  console.log(`${name}: ${verdicts}; ${lines.length} lines of at most ${widest} columns, in ${seconds.toFixed(0)} s`);
}
