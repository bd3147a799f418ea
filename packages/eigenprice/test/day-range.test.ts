import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { diskFiles, kindOf } from "../dist/index.js";
import { garch, pricesOf, weekdays } from "./markets.js";
import { jobsOf } from "./planned.js";

const folder = mkdtempSync(join(tmpdir(), "range-"));
afterAll(() => rmSync(folder, { recursive: true }));

const closes = pricesOf(garch(1, 400));
const days = weekdays(closes.length);
const [up, down] = [1.02, 0.99];

function written(header, rowsOf) {
  const file = join(folder, "prices.csv");
  writeFileSync(file, [header, ...days.flatMap((day, t) => rowsOf(day, closes[t], t).map(String))].join("\n"));
  return file;
}

/** `factors` are each column's multiple of the close. */
const wide = (header, factors) => written(header, (day, close) => [[day, ...factors.map((by) => by * close)]]);

async function dataOf(file, options = {}) {
  const [{ source }] = await jobsOf("forecast", { file }, { prices: true, ...options });
  return kindOf(source).read(source, diskFiles);
}

function expectRange({ names, columns }, name) {
  expect(names).toEqual([name, `${name} to high`, `${name} to low`]);
  expect(columns[1].at(-1)).toBeCloseTo(100 * Math.log(up), 8);
  expect(columns[2][0]).toBeCloseTo(100 * Math.log(down), 8);
}

it.each([
  ["Date,High,Low,Close,Adj Close", [up, down, 1, 0.7], undefined, "Adj Close"],
  ["Date,SPY.High,SPY.Low,SPY.Close,SPY.Adjusted", [up, down, 1, 0.7], undefined, "SPY.Adjusted"],
  ["Date,Close/Last,High,Low", [1, up, down], undefined, "Close/Last"],
  ["Date,Price,High,Low", [1, up, down], undefined, "Price"],
  ["date,close,adjClose,adjHigh,adjLow", [2, 1, up, down], undefined, "adjClose"],
  ["Price,Close,Close,High,High,Low,Low\nTicker,A,B,A,B,A,B\nDate,,,,,,", [3, 1, 4, up, 2, down], "B", "B"],
])("measures the range from the close on its own basis in %s", async (header, factors, response, name) => {
  expectRange(await dataOf(wide(header, factors), { response }), name);
});

it("takes a ticker's own range from a long file, whatever another's cells hold", async () => {
  const file = written("date,ticker,high,low,close", (day, close, t) => [
    [day, "A", 4 * close, 2 * close, t === 9 ? "oops" : 3 * close],
    [day, "B", up * close, down * close, close],
  ]);
  expectRange(await dataOf(file, { response: "B" }), "B");
  await expect(dataOf(file, { response: "A" })).rejects.toMatchObject({ code: "not-a-number" });
});

it("never takes another asset's range, and none if told not to", async () => {
  const file = wide("Date,High,Low,Close,VIX,B.Close", [up, down, 1, 0.2, 3]);
  for (const response of ["VIX", "B.Close"]) expect((await dataOf(file, { response })).names).toEqual([response]);
  expect((await dataOf(file, { response: "Close", range: false })).names).toEqual(["Close"]);
  const released = { kind: "returns", file, columns: ["Close"], prices: true };
  expect((await kindOf(released).read(released, diskFiles)).names).toEqual(["Close"]);
});

it("gives a bad high or low no range, and keeps its row", async () => {
  const bad = { 5: "", 6: 0, 7: "oops", 8: -1 };
  const file = written("Date,High,Low,Close", (day, close, t) => [[day, bad[t] ?? up * close, down * close, close]]);
  const { dates, columns } = await dataOf(file);
  expect(dates).toEqual(days.slice(1));
  for (const column of columns.slice(1))
    expect(days.slice(1).filter((_, t) => column[t] === 0)).toEqual(days.slice(5, 9));
});

it("gives the range of changes in the shares that they are in", async () => {
  const file = written("Date,High,Low,Close", (day, close, t) => [
    [day, ...[up, down, 1].map((by) => by * close * (t < 200 ? 2 : 1))],
  ]);
  const { columns } = await dataOf(file, { changes: true, splits: { [days[200]]: 2 } });
  for (const t of [199, 200]) expect(columns[1][t - 1]).toBeCloseTo((up - 1) * closes[t], 8);
});

it("refuses the range as a threshold variable where there is none", async () => {
  await expect(dataOf(wide("Date,Close", [1]), { thresholdVariable: "range" })).rejects.toMatchObject({
    code: "no-range",
  });
  expectRange(await dataOf(wide("Date,High,Low,Close", [up, down, 1]), { thresholdVariable: "range" }), "Close");
});
