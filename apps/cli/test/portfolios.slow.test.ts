import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { garch, pricesOf, weekdays } from "../../../packages/eigenprice/test/markets.js";
import { workspace } from "./run-cli.js";

const { run, fits, path, write } = workspace();

const days = weekdays(500);
const rows = ["A", "B", "C"].flatMap((name, i) =>
  pricesOf(garch(i, days.length))
    .map((close, t) => [days[t], name, name === "C" && t === 400 ? "oops" : close, close * 1.01, close * 0.99])
    .filter((_, t) => t % 37 !== 5 + i),
);
write("long.csv", ["date,ticker,close,high,low", ...rows].join("\n"));
write("closes.csv", ["date,ticker,close", ...rows.map((row) => row.slice(0, 3))].join("\n"));

const written = (out, ending) =>
  path(
    out,
    readdirSync(path(out)).find((name) => name.endsWith(ending)),
  );
const shortfalls = (all) => all.map(({ statistics }) => statistics.shortfall);
const near = (all) => shortfalls(all).map((value) => (value === undefined ? value : expect.closeTo(value, 3)));

it.each([
  ["many", ["--response", "all"]],
  ["portfolio", ["--weights", "A=0.7,B=0.3", "--horizon", "5", "--paths", "2000"]],
])("repeats the forecast of %s by its config, by predict and by --fit", async (out, flags) => {
  const first = await fits("forecast", "long.csv", "--prices", ...flags, "--out", out);
  const saved = written(out, ".fit.json");
  const rerun = await run("run", written(out, ".config.json"), "--json");
  expect(JSON.parse(rerun.stdout).fits.map(({ statistics }) => statistics)).toEqual(
    first.map(({ statistics }) => statistics),
  );
  expect(rerun.stderr).not.toContain("The data differ");
  expect(shortfalls(await fits("predict", saved, "long.csv"))).toEqual(near(first));
  const again = await fits("forecast", "long.csv", "--prices", "--fit", saved, "--out", `${out}-again`);
  expect(shortfalls(again)).toEqual(near(first));
  expect(shortfalls(await fits("run", written(`${out}-again`, ".config.json")))).toEqual(shortfalls(again));
  const withoutRanges = await fits("predict", written(`${out}-again`, ".fit.json"), "closes.csv");
  expect(Math.abs(shortfalls(withoutRanges)[0] / shortfalls(first)[0] - 1)).toBeLessThan(0.3);
});

it("prints a row for each series, and writes one table of forecasts", async () => {
  const { status, stdout } = await run(
    "backtest",
    "long.csv",
    "--prices",
    "--response",
    "A,B,C",
    "--window",
    "300",
    "--out",
    "test",
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Series +Data to +Breaches at 99%.*\n.*\nA .*\nB .*\n─/m);
  expect(stdout).toContain('"C" has no result');
  expect(readFileSync(path("test", "series.csv"), "utf8")).toMatch(/^C,.*FAILED/m);
  const lines = readFileSync(path("test", "forecasts.csv"), "utf8").trim().split(/\r?\n/);
  expect(new Set(lines.map((line) => line.split(",").at(-1)))).toEqual(new Set(["series", "A", "B"]));
  expect((await run("predict", written("test", ".fit.json"), "long.csv")).stderr).toContain("is a backtest");
});
