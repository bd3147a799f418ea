import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parseSavedFit } from "@eigenprice/core";
import { readSeries } from "eigenprice";
import { beforeAll, describe, expect, it } from "vitest";
import { workspace } from "./run-cli.js";

const { run, fits, path, write } = workspace();
const years = ["--from", "1990", "--to", "1999"];

describe("a scoreboard's fit", () => {
  const predict = ["predict", "board/fit.json", "us-zero-curve", ...years, "--months", "1"];
  beforeAll(async () => {
    const test = ["--score-test", "--auxiliary", "published", "--simulation-length", "2000", "--bootstrap", "0"];
    const models = ["--model", "random-walk,affine", "--factors", "2", "--maturities", "m6=0.5,y10=10"];
    const [rival, affine] = await fits("yields", "us-zero-curve", ...years, ...models, ...test, "--out", "board");
    expect([rival.statistics.chiSquared, affine.statistics.chiSquared > 0]).toEqual([undefined, true]);
    predict[1] = path(
      "board",
      readdirSync(path("board")).find((name) => name.endsWith(".fit.json")),
    );
  });

  it("prices with its first kernel, and forecasts maturities that were not fitted", async () => {
    const [{ statistics, tables }] = await fits(...predict, "--at", "2,10");
    expect(Math.abs(statistics["y10.lastErrorBp"])).toBeLessThan(10);
    expect(tables.map(({ id }) => id)).toEqual([
      "curve",
      "options",
      "swaption-grid",
      "sensitivities",
      "forecasts",
      "volatility",
    ]);
    const [curve, , , , forecasts] = tables;
    forecasts.rows.forEach(([, , maturity, , lower, upper], j) => {
      expect(maturity).toBe(curve.rows[j][0]);
      expect(Math.abs(curve.rows[j][2] - (lower + upper) / 2)).toBeLessThan((upper - lower) / 4);
    });
  });

  it("reads a strike in the unit of the file", async () => {
    const { columns, names, dates } = await readSeries("us-zero-curve", { from: "1990", to: "1999" });
    const rows = dates.map((date, row) => [date, ...columns.map((values) => values[row] / 100)].join());
    write("decimals.csv", [["date", ...names].join(), ...rows].join("\n"));
    const inDecimals = [...predict.with(2, "decimals.csv"), "--unit", "decimal"];
    const [[usual], [decimal]] = [
      await fits(...predict, "--cap", "years=2,strike=6"),
      await fits(...inDecimals, "--cap", "years=2,strike=0.06"),
    ];
    const [, , strike, price] = usual.tables[1].rows[2];
    expect(decimal.tables[1].rows[2].slice(2, 4)).toEqual([strike, expect.closeTo(price, 8)]);
    expect((await run(...inDecimals, "--cap", "years=2,strike=6")).stderr).toContain("600% a year");
  });

  it("agrees with the file's last row, at a maturity that was not fitted too", async () => {
    const { columns, names } = await readSeries("us-zero-curve", { to: "1999" });
    const last = ["y3", "y10"].map((name) => columns[names.indexOf(name)].at(-1));
    const yieldsWith = async (...flags) =>
      (await fits(...predict, "--at", "3,10", ...flags))[0].tables[0].rows.map(([, , zeroYield]) => zeroYield);
    expect(await yieldsWith()).toEqual(last.map((value) => expect.closeTo(value, 10)));
    expect(Math.abs((await yieldsWith("--no-match-curve"))[0] - last[0])).toBeGreaterThan(0.01);
  });

  it("prices a swaption and a bond with intervals, and writes scenarios under a view", async () => {
    const asked = ["--swaption", "expiry=2,tenor=3,strike=6", "--bond", "coupon=4,maturity=10", "--tenors", "2"];
    const [{ tables }] = await fits(...predict, ...asked, "--view", "maturity=2,months=1,yield=6", "--out", "desk");
    const rowsOf = (table) => tables.find(({ id }) => id === table).rows;
    const [, type, strike, price, volatility, lower, upper] = rowsOf("options")[4];
    expect([type, strike, lower < price && price < upper]).toEqual(["payer", 6, true]);
    expect(volatility).toBeGreaterThan(50);
    expect(volatility).toBeLessThan(150);
    expect(rowsOf("bonds")[0][3]).toBeCloseTo(6.5, 0);
    expect(readFileSync(path("desk", "scenarios.csv"), "utf8").match(/^view,/gm)).toHaveLength(100);
  });

  it("refuses to ask a rival for prices, and names the models of a scoreboard", async () => {
    expect((await run(...predict, "--model", "random-walk", "--cap", "years=3")).stderr).toContain("gives no prices");
    expect((await run(...predict, "--model", "cir")).stderr).toMatch(/has no model "cir"[^]*"affine"/);
  });
});

describe("a released fit to one yield", () => {
  const text = gunzipSync(readFileSync(new URL("fixtures/saved/emm.1.fit.json.gz", import.meta.url))).toString();

  it("gives no ten-year yield", async () => {
    write("old.fit.json", text);
    const predict = ["predict", "old.fit.json", "us-six-month", ...years, "--months", "1"];
    expect((await fits(...predict))[0].tables[0].rows.map(([maturity]) => maturity)).toEqual([0.5]);
    expect(await run(...predict, "--at", "10")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Fit several maturities"),
    });
  });

  it("has a config that still runs, with a word on its version", async () => {
    const data = { file: "us-six-month", from: "1985", to: "1999" };
    write("old.config.json", JSON.stringify({ data, estimator: parseSavedFit(text).spec }));
    expect(await run("run", "old.config.json", "--threads", "1")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('earlier version of "emm"'),
    });
  });
});
