import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { changed, returns } from "../../../packages/risk-evaluation/test/forecasters.js";
import { workspace } from "./run-cli.js";

const { fits, path, write } = workspace();
const { dates, columns } = changed(returns(310), (value, row) => (row === 301 ? -4.5 : value));
const linesOf = (name) => readFileSync(path(name), "utf8").trim().split("\n");

async function day(rows, out, ...flags) {
  write("returns.csv", ["date,ret", ...dates.slice(0, rows).map((date, t) => `${date},${columns[0][t]}`)].join("\n"));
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
