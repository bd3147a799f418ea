import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { diskFiles, fit, kindOf } from "../dist/index.js";
import { garch, pricesOf, weekdays } from "./markets.js";
import { jobsOf } from "./planned.js";

const folder = mkdtempSync(join(tmpdir(), "portfolios-"));
afterAll(() => rmSync(folder, { recursive: true }));

let count = 0;
function written(text) {
  const file = join(folder, `${count++}.csv`);
  writeFileSync(file, text);
  return file;
}

const DAYS = weekdays(600);

/** Prices by date, on the days that `trades` keeps. */
function asset(seed, trades = () => true, days = DAYS) {
  const prices = pricesOf(garch(seed, days.length));
  return new Map(days.map((day, t) => [day, prices[t]]).filter(([day], t) => trades(t, day)));
}

const quotes = (close, day) => [close, close * (1.004 + day.at(-1) / 900), close * 0.99];

function long(assets) {
  const rows = Object.entries(assets).flatMap(([name, own]) =>
    [...own].map(([day, close]) => [day, name, ...quotes(close, day)]),
  );
  return written(["date,ticker,close,high,low", ...rows].join("\n"));
}

function wide(assets) {
  const days = [...new Set(Object.values(assets).flatMap((own) => [...own.keys()]))].sort();
  const header = Object.keys(assets).map((name) => `${name}.Close,${name}.High,${name}.Low`);
  const cells = (day) => Object.values(assets).map((own) => (own.has(day) ? quotes(own.get(day), day) : ",,"));
  return written([`Date,${header}`, ...days.map((day) => `${day},${cells(day)}`)].join("\n"));
}

async function planned(file, options, method = "forecast") {
  const [job] = await jobsOf(method, { file }, { prices: true, ...options });
  return { ...job, data: await kindOf(job.source).read(job.source, diskFiles) };
}

async function fitted(...args) {
  const { estimator, data } = await planned(...args);
  return fit(estimator, data);
}

async function rowsOf(result, name = "forecasts") {
  const { columns } = (await result.outputs()).find((output) => output.name === name);
  return Array.from(columns[0].values, (_, row) =>
    Object.fromEntries(columns.map(({ name, values }) => [name, values[row]])),
  );
}

const codesOf = ({ data }) => data.provenance.notes.map(({ code }) => code);
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const pair = { A: asset(1, (t) => t % 31 !== 7), B: asset(2, (t) => t % 43 !== 9) };
const pairFile = long(pair);

describe.each(Object.entries({ long, wide }))("a %s file with different holidays", (_, layout) => {
  it.each([
    ["forecast", { horizon: 5, paths: 1000 }],
    ["backtest", { window: 500, model: ["quantile", "ewma"] }],
  ])("gives each series in a %s the numbers that it has alone, past one that fails", async (method, options) => {
    const file = layout({ A: pair.A, new: asset(3, (t) => t > 580), B: pair.B });
    const result = await fitted(file, { ...options, response: "all" }, method);
    const alone = await Promise.all(["A", "B"].map((name) => fitted(long({ [name]: pair[name] }), options, method)));
    const [a, b] = await Promise.all(alone.map((each) => rowsOf(each)));
    const named = (rows, series) => rows.map((row) => ({ ...row, series }));
    expect(await rowsOf(result)).toEqual([...named(a, "A"), ...named(b, "B")]);
    const failed = (await rowsOf(result, "series")).filter(({ trouble }) => trouble.startsWith("FAILED"));
    expect(failed.map(({ series }) => series)).toEqual(["new"]);
    expect(result.report.diagnostics.at(-1).message).toContain('"new" has no result');
  });

  it("values a portfolio on every day that an asset trades, carrying prices over holidays", async () => {
    const result = await fitted(layout(pair), { weights: "A=0.6,B=40%", window: 450 }, "backtest");
    const priceOn = (own, day) => [...own].findLast(([date]) => date <= day)[1];
    const rows = await rowsOf(result);
    expect([...new Set(rows.map(({ date }) => date))]).toEqual(
      DAYS.filter((day) => pair.A.has(day) || pair.B.has(day)).slice(451),
    );
    for (const { origin, date, actual } of rows) {
      const [a, b] = [pair.A, pair.B].map((own) => priceOn(own, date) / priceOn(own, origin) - 1);
      expect(actual).toBeCloseTo(60 * a + 40 * b, 9);
    }
    const codes = result.report.diagnostics.map(({ code }) => code);
    expect(codes).toContain("two-calendars");
    expect(codes).not.toContain("unsound-range-rows");
  });
});

describe("a portfolio's calendar", () => {
  it("counts the weekend moves of an asset that never rests on the next weekday", async () => {
    const everyDay = Array.from({ length: 838 }, (_, day) =>
      new Date(Date.UTC(2012, 0, 2 + day)).toISOString().slice(0, 10),
    );
    const coin = asset(4, () => true, everyDay);
    const job = await planned(long({ A: asset(1), coin }), { weights: "equal" });
    expect(job.data.dates).toEqual(DAYS.slice(1));
    const moves = job.data.columns[job.data.names.indexOf("coin")];
    moves.forEach((move, t) => expect(move).toBeCloseTo(100 * Math.log(coin.get(DAYS[t + 1]) / coin.get(DAYS[t])), 9));
    expect(codesOf(job)).toEqual(["weekend-trading"]);
  });

  it.each([
    [12, (t, day) => DAYS[t + 1]?.slice(0, 7) !== day.slice(0, 7)],
    [52, (t) => t % 5 === 4],
  ])("joins %d periods a year that end on different days", async (periodsPerYear, isEnd) => {
    const A = asset(1, isEnd);
    const ends = [...A.keys()];
    const shifted = new Map(ends.map((day, i) => [i % 3 === 1 ? DAYS[DAYS.indexOf(day) - 1] : day, A.get(day) ** 2]));
    const { data } = await planned(long({ A, shifted }), { weights: "equal", range: false });
    expect(data).toMatchObject({ periodsPerYear, dates: ends.slice(1) });
    data.columns[0].forEach((move, t) => expect(data.columns[1][t]).toBeCloseTo(2 * move, 9));
  });

  it("starts with the latest asset, and says so", async () => {
    const job = await planned(long({ ...pair, late: asset(3, (t) => t >= 100) }), { weights: "equal" });
    expect(job.data.dates[0]).toBe(DAYS[101]);
    expect(codesOf(job)).toContain("starts-late");
    expect(total(job.data.columns[0])).toBeCloseTo(100 * Math.log(pair.A.get(DAYS[599]) / pair.A.get(DAYS[99])), 9);
  });

  const changed = (change) => new Map([...asset(3)].map(([day, price], t) => [day, change(price, t)]));

  it.each([
    ["stopped-asset", asset(3, (t) => t < 570)],
    ["new-asset", asset(3, (t) => t > 500)],
    ["stale-prices", changed((price, t) => (t < 585 ? price : asset(3).get(DAYS[585])))],
    ["likely-split", changed((price, t) => (t < 500 ? price : price / 4))],
  ])("refuses an asset by name: %s", async (code, odd) => {
    const file = long({ ...pair, odd });
    await expect(fitted(file, { weights: "equal" })).rejects.toMatchObject({
      code,
      message: expect.stringContaining('"odd"'),
    });
    const { data } = await planned(file, { weights: "A=1,odd=0", range: false });
    expect(data.names).toEqual(["A"]);
  });

  it("adjusts for the split that its remedy names", async () => {
    const file = long({ ...pair, odd: changed((price, t) => (t < 500 ? price : price / 4)) });
    const { remedy } = await fitted(file, { weights: "equal" }).catch((error) => error);
    const [, key, shares] = /`splits` (\S+)=(\d+)/.exec(remedy);
    const adjusted = await fitted(file, { weights: "equal", splits: { [key]: Number(shares) } });
    const clean = await fitted(long({ ...pair, odd: asset(3) }), { weights: "equal" });
    expect(adjusted.report.parts[0].statistics.shortfall).toBeCloseTo(clean.report.parts[0].statistics.shortfall, 6);
  });

  it("refuses prices that are given as returns, though holidays put zeros among them", async () => {
    await expect(fitted(pairFile, { weights: "equal", prices: false })).rejects.toMatchObject({
      code: "prices-not-returns",
    });
  });
});

describe("weights", () => {
  const weightsOf = async (options) => (await planned(pairFile, options)).estimator.spec.options.weights;

  it.each([
    ["A=0.6, B=0.4"],
    ["A=60%,B=40%"],
    [{ A: 0.6, B: "40%" }],
    [written("A,0.6\nB,0.4\n")],
    [written('\uFEFFName;Ticker;Weight\r\n"Acme; Inc";A;0,6\r\nBolt;B;40%\r\n;;\r\n')],
    [written("asset,weight (%)\nA,60\nB,40\n")],
  ])("are read from %j", async (weights) => expect(await weightsOf({ weights })).toEqual({ A: 0.6, B: 0.4 }));

  it("are equal among all assets, or among those named", async () => {
    expect(await weightsOf({ weights: "equal" })).toEqual({ A: 0.5, B: 0.5 });
    expect(await weightsOf({ weights: "equal", response: "B" })).toEqual({ B: 1 });
    expect(await weightsOf({ weights: "A=1,B=-1", response: "B,A" })).toEqual({ A: 1, B: -1 });
  });

  it("are used as given, with a word on their total, and count units of price changes", async () => {
    const notesOf = async (options) =>
      (await planned(pairFile, options)).notes.map(({ code, severity }) => `${severity} ${code}`);
    expect(await notesOf({ weights: "A=1.3,B=-0.3" })).toEqual([]);
    expect(await notesOf({ weights: "A=0.5,B=0.3" })).toEqual(["note weights-total"]);
    expect(await notesOf({ weights: "A=3,B=2" })).toEqual(["warning weights-total"]);
    expect(await notesOf({ weights: "A=60,B=40", changes: true })).toEqual(["note weights-in-units"]);
  });

  it.each([
    ["weights-in-percent", { weights: "A=60,B=40" }],
    ["weights-not-shares", { weights: "A=600000,B=400000" }],
    ["weights-not-shares", { weights: "A=50,B=-50" }],
    ["invalid-weights", { weights: "0.6,0.4" }],
    ["invalid-weights", { weights: "A=0,B=0" }],
    ["invalid-weights", { weights: written("A,0.6\nB,\n") }],
    ["invalid-weights", { weights: written("ticker,shares,price\nA,6,100\n") }],
    ["invalid-option", { weights: "A=0,6,B=0,4" }],
    ["duplicate-column", { weights: "A=0.5,a=0.5" }],
    ["unknown-column", { weights: "A=0.5,C=0.5" }],
    ["conflicting-options", { weights: "A=0.5,B=0.5", response: "A" }],
  ])("are refused as %s: %j", async (code, options) => {
    await expect(weightsOf(options)).rejects.toMatchObject({ code });
  });
});
