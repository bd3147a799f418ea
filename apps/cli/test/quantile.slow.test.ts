import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { randomStream } from "../../../packages/numerics/dist/index.js";
import { workspace } from "./run-cli.js";

const { run, fits, path, write } = workspace();
const read = (...names) => readFileSync(path(...names), "utf8");
const rowsOf = (...names) =>
  read(...names)
    .trim()
    .split("\n")
    .map((line) => line.split(","));

// Home follows what happened abroad the day before, more strongly after a fall. Each has its own holidays.
const days = Array.from({ length: 980 }, (_, i) => new Date(Date.UTC(2001, 0, 1 + i)))
  .filter((day) => day.getUTCDay() % 6 !== 0)
  .map((day) => day.toISOString().slice(0, 10));
const random = randomStream("markets");
const abroad = random.normals(days.length);
const home = abroad.map((_, t) => (abroad[t - 1] < 0 ? 1.5 : 0.2) * (abroad[t - 1] ?? 0) + 0.3 + 0.3 * random.normal());
function writePrices(name, returns, holiday) {
  let price = 100;
  const lines = days.map((day, t) => `${day},${(price *= Math.exp(returns[t] / 100))}`);
  write(name, ["date,close", ...lines.filter((_, t) => t % 47 !== holiday)].join("\n"));
}
writePrices("home.csv", home, 5);
writePrices("abroad.csv", abroad, 20);
const JOINED = ["home.csv", "--prices", "--join", "abroad.csv"];

it("fits two price files, and writes a config that repeats the fit and a fit that forecasts", async () => {
  const results = await fits("quantile", ...JOINED, "--tau", "0.5", "--draws", "250", "--out", "fit");
  const [{ terms, statistics }] = results;
  const slope = (group) => terms.find((term) => term.group === group && term.name === "joined.close.lag1").estimate;
  expect(statistics.delay).toBe(1);
  expect(Math.max(Math.abs(slope("low") - 1.5), Math.abs(slope("high") - 0.2))).toBeLessThan(0.15);
  expect(rowsOf("fit", "fitted.csv")[0]).toEqual(["date", "tau", "quantile", "actual"]);
  expect(await fits("run", "fit/quantiles-of-close.config.json", "--threads", "1")).toEqual(results);

  const [forecast] = await fits("forecast", ...JOINED, "--fit", "fit/quantiles-of-close.fit.json");
  const group = abroad.at(-1) > statistics.threshold ? "high" : "low";
  const [intercept, own, foreign] = terms.filter((term) => term.group === group).map(({ estimate }) => estimate);
  expect(forecast.statistics.quantile).toBeCloseTo(intercept + own * home.at(-1) + foreign * abroad.at(-1), 8);
});

it("keeps the joined regressor when the main file's column of the same name sets the regime", async () => {
  const options = ["--threshold-variable", "close", "--tau", "0.5", "--max-delay", "1", "--draws", "125"];
  await fits("forecast", ...JOINED, ...options, "--out", "own");
  const { structure } = JSON.parse(read("own", "forecast-of-close.fit.json")).payload.rule;
  expect(structure.thresholdVariable).toBe("close");
  expect(structure.lags.map(({ column }) => column)).toEqual(["close", "joined.close"]);
});

it("uses a foreign price from the day after its date, and no sooner", async () => {
  writePrices(
    "revised.csv",
    abroad.map((value, t) => (t < 650 ? value : value + 2)),
    20,
  );
  const backtest = async (file, out) => {
    await fits("backtest", ...JOINED.with(3, file), "--tau", "0.1", "--window", "400", "--last", "100", "--out", out);
    return rowsOf(out, "forecasts.csv");
  };
  const [before, after] = [await backtest("abroad.csv", "before"), await backtest("revised.csv", "after")];
  expect(before[0]).toEqual(["origin", "date", "tau", "quantile", "actual", "shortfall", "model", "series"]);
  expect(after.find((row, i) => row.join() !== before[i].join()).slice(0, 2)).toEqual(days.slice(650, 652));
});

it("gives tomorrow's value at risk from a price file", async () => {
  const { stdout } = await run("forecast", "abroad.csv", "--prices");
  expect(stdout).toContain(`, from the data to ${days.at(-1)}`);
  expect(stdout).toContain("Losses of close in percent log returns");
  const [onePercent, fivePercent] = /^99% +(\S+) .*\n95% +(\S+)/m.exec(stdout).slice(1).map(Number);
  expect(Math.abs(fivePercent - 1.645)).toBeLessThan(0.4);
  expect(onePercent).toBeGreaterThan(fivePercent);
});

it("refuses to predict from another asset's file with the same column", async () => {
  await fits("forecast", "abroad.csv", "--prices", "--out", "abroad");
  const predict = (file) => run("predict", "abroad/forecast-of-close.fit.json", file);
  expect((await predict("abroad.csv")).status).toBe(0);
  expect(await predict("home.csv")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is not the series that was fitted"),
  });
});

it.each([
  [["backtest", "abroad.csv", "--window", "300"], /"close" looks like prices.*--prices/],
  [["backtest", "abroad.csv", "--prices", "--window", "1000"], /window of 1000/],
  [["quantile", "abroad.csv", "--prices", "--tau", "5"], /--tau of quantile cannot hold 5.*between 0 and 1/],
  [["forecast", "abroad.csv", "--fit", "any.json", "--tau", "0.1"], /Leave out --tau/],
])("refuses %j", async (args, message) => {
  const { status, stderr } = await run(...args);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});

it.each([
  ["melbourne.js", ["0.95"], /threshold +18\.9/],
  ["hong-kong.js", [path("home.csv"), path("abroad.csv"), "0.5"], /us\.lag1 +1\.[45]/],
])("runs the example %s", async (name, args, line) => {
  const script = fileURLToPath(new URL(`../examples/${name}`, import.meta.url));
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [script, ...args], { maxBuffer: 2 ** 26 });
  expect(stderr).toMatch(line);
  expect(stdout).toContain("Posteriors of the threshold and the delay");
});
