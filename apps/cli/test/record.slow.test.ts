import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { changed, returns } from "../../../packages/risk-evaluation/test/forecasters.js";
import { workspace } from "./run-cli.js";

const { fits, path, write } = workspace();
const { dates, columns } = changed(returns(310), (value, row) => (row === 301 ? -4.5 : value));
const linesOf = (name) => readFileSync(path(name), "utf8").trim().split("\n");
const csvOf = (rows) => ["date,ret", ...dates.slice(0, rows).map((date, t) => `${date},${columns[0][t]}`)].join("\n");

async function day(rows, out, ...flags) {
  write("returns.csv", csvOf(rows));
  const [{ diagnostics }] = await fits("forecast", "returns.csv", "--tau", "0.01", "--out", out, ...flags);
  return diagnostics.map(({ code }) => code);
}

it("extends one record, reports a breach and keeps a user's column", async () => {
  expect(await day(301, "desk")).not.toContain("breach");
  const [header, first] = linesOf("desk/record.csv");
  write("desk/record.csv", `${header},note\r\n${first},signed off\r\n`);
  expect(await day(302, "desk")).toContain("breach");
  expect(await day(302, "desk")).toContain("breach");
  expect(linesOf("desk/record.csv")).toEqual([
    `${header},note`,
    expect.stringMatching(/,-4.5,.*,quantile,ret,.*,signed off$/),
    expect.any(String),
  ]);
  expect(linesOf("desk/forecasts.csv")).toHaveLength(2);
  expect(readFileSync(path("desk/report.html"), "utf8")).toContain("Breach on");
  expect(["earlier-1/forecasts.csv", "earlier-1/record.csv"].map((name) => existsSync(path("desk", name)))).toEqual([
    true,
    false,
  ]);
});

it("counts a saved fit's forecasts at its own horizon, and keeps no stressed or failed run", async () => {
  await day(299, "fitted", "--horizon", "2", "--paths", "1000");
  const saved = async (rows) => {
    write("returns.csv", csvOf(rows));
    const [{ diagnostics }] = await fits("forecast", "returns.csv", "--fit", fitFile, "--out", "saved");
    return diagnostics.map(({ code }) => code);
  };
  const fitFile = "fitted/forecast-of-ret.fit.json";
  await saved(300);
  await saved(302);
  const record = linesOf("saved/record.csv");
  expect(Number(record[1].split(",")[4])).toBeCloseTo(columns[0][300] + columns[0][301], 10);

  await day(303, "saved", "--stress", `${dates[0]},${dates[280]}`, "--paths", "1000");
  await expect(day(3, "saved")).rejects.toThrow();
  expect(linesOf("saved/record.csv")).toEqual(record);
});

it("keeps several series and their portfolio in one record, each with its own outcomes", async () => {
  const [a, b] = [columns[0], columns[0].toReversed()];
  for (const rows of [301, 302]) {
    write("two.csv", ["date,a,b", ...dates.slice(0, rows).map((date, t) => `${date},${a[t]},${b[t]}`)].join("\n"));
    const common = ["forecast", "two.csv", "--tau", "0.01", "--model", "ewma", "--out", "book"];
    await fits(...common, "--response", "all");
    await fits(...common, "--weights", "a=0.6,b=0.4");
  }
  const settled = linesOf("book/record.csv")
    .slice(1, 4)
    .map((line) => line.split(","));
  expect(settled.map((cells) => [cells[7], Number(cells[4])])).toEqual([
    ["a", -4.5],
    ["b", b[301]],
    ["portfolio", expect.closeTo(0.6 * -4.5 + 0.4 * b[301], 10)],
  ]);
});

it("leaves alone a user's own record.csv, and a record that is damaged", async () => {
  mkdirSync(path("own"));
  write("own/record.csv", "trade,size\n");
  await day(301, "own", "--model", "historical");
  expect(linesOf("own/record.csv")).toEqual(["trade,size"]);
  const damaged = [...linesOf("own/eigenprice-record.csv"), "total,,,7"];
  write("own/eigenprice-record.csv", damaged.join("\n"));
  expect(await day(302, "own", "--model", "historical")).toContain("record-not-kept");
  expect(linesOf("own/eigenprice-record.csv")).toEqual(damaged);
});
