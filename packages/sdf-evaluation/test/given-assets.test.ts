import { createSeries, fit } from "@eigenprice/core";
import { describe, expect, it } from "vitest";
import { alphaTests, sdf } from "../src/index.js";
import { ASSETS, dates, market, noise, panel, spread } from "./market-model.js";
import { evenly, standIn } from "./stand-in.js";

const mapped = (columns, change) =>
  Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values.map(change)]));
const series = (columns, from = 0, to = dates.length) =>
  createSeries({
    dates: dates.slice(from, to),
    columns: Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values.slice(from, to)])),
  });
const planted = (alpha, beta) => noise(0.002).map((shock, t) => alpha + beta * market[t] + shock);
const assets = { low: planted(0, 0.8), mid: planted(0, 1), dear: planted(0.01, 1.2) };
const RF = market.map((_, t) => 0.004 + 0.001 * Math.sin(t / 20));
const total = mapped(assets, (value, t) => value + RF[t]);
const totalPanel = {
  ...panel,
  columns: panel.columns.with(
    0,
    panel.columns[0].map((value, row) => value + RF[Math.floor(row / ASSETS)]),
  ),
};
const factors = series({ market });

const run = async (testAssets, options = {}, more = {}) =>
  (
    await fit(sdf({ models: [standIn("even", evenly)], timing: "lagged", ...options }), {
      panel,
      factors,
      testAssets,
      ...more,
    })
  ).report;
const errorsIn = ({ parts }) => parts[0].tables.find(({ id }) => id === "pricing-errors").rows;
const refusal = (...given) =>
  run(...given).then(
    () => ({}),
    ({ code, message, remedy }) => ({ code, text: `${message} ${remedy}` }),
  );
const clean = await run(series(assets));

it("finds planted pricing errors, and runs the classical tests on the given assets", () => {
  const rows = errorsIn(clean);
  expect(rows.map(([name]) => name)).toEqual(["low", "mid", "dear"]);
  // The residual's deviation is about 0.007, over 72 test months.
  [0, 0, 0.01].forEach((alpha, i) => expect(Math.abs(rows[i][3] - alpha)).toBeLessThan(0.0025));
  expect(clean.statistics.grs).toBeCloseTo(alphaTests(Object.values(assets), [market]).grs.statistic, 8);
});

describe("the same assets, written otherwise", () => {
  const percent = (columns) => mapped(columns, (value) => 100 * value);
  const withRate = { factors: series({ market, RF }) };
  it.each([
    ["in percent", series(percent(assets))],
    ["beside a factor", series({ market, ...assets })],
    ["at month ends", { ...series(assets), dates: dates.map((date) => date.replace(/01$/, "28")) }],
    ["as total returns, like the panel's", series(total), { riskFree: "RF" }, { ...withRate, panel: totalPanel }],
    [
      "as excess returns, unlike the panel's",
      series(assets),
      { riskFree: "RF", testAssetReturns: "excess" },
      { ...withRate, panel: totalPanel },
    ],
    [
      "as total returns in percent, with their own rate",
      series(percent({ ...total, RF })),
      { testAssetReturns: "total" },
    ],
    [
      "as total returns, with the factors' rate",
      series(percent(total)),
      { riskFree: "none", testAssetReturns: "total" },
      withRate,
    ],
  ])("%s", async (_, ...given) => {
    const report = await run(...given);
    errorsIn(report).forEach((row, i) => expect(row[3]).toBeCloseTo(errorsIn(clean)[i][3], 7));
    expect(report.statistics.grs / clean.statistics.grs).toBeCloseTo(1, 6);
  });
});

it("needs only the test months", async () => {
  expect(errorsIn(await run(series(assets, 168)))).toEqual(errorsIn(clean));
});

it.each([
  [
    "a gap",
    "test-asset-coverage",
    '"mid" has no return in 1 of the 72',
    series({ ...assets, mid: assets.mid.with(200, -99.99) }),
  ],
  ["an early end", "test-asset-coverage", "testAssetColumns", series(assets, 0, 230)],
  [
    "another frequency",
    "test-asset-frequency",
    "quarterly",
    createSeries({ dates: dates.filter((_, t) => t % 3 === 0), columns: { a: market.slice(0, 80) } }),
  ],
  ["dates a month out of step", "factors-out-of-step", '"low"', series(mapped(assets, (_, t, all) => all[t + 1] ?? 0))],
  ["a doubtful unit", "unit-needed", "`testAssetUnit", series(mapped(assets, (value) => 6 * value))],
  [
    "prices",
    "not-returns",
    "Test assets: The table looks like prices",
    series(mapped(assets, (value, t) => 100 + t + value)),
  ],
  ["a yield", "not-a-return", '"bills"', series({ ...assets, bills: RF })],
  ["only factors", "no-test-assets", "only factors", series({ market })],
  ["a rate that nothing speaks for", "test-asset-returns-needed", '"RF"', series({ ...total, RF })],
  ["total returns without a rate", "risk-free-needed", "RF", series(total), { testAssetReturns: "total" }],
  [
    "long-short returns beside total ones",
    "test-asset-returns-needed",
    "long-short",
    series({ spread }),
    { riskFree: "RF" },
    { factors: series({ market, RF }), panel: totalPanel },
  ],
])("refuses %s", async (_, code, text, ...given) => {
  expect(await refusal(...given)).toEqual({ code, text: expect.stringContaining(text) });
});

it("gives pricing errors, and no distance on other assets, where they are too many", async () => {
  const report = await run(series(Object.fromEntries(Array.from({ length: 25 }, (_, i) => [`p${i}`, planted(0, 1)]))));
  expect(errorsIn(report)).toHaveLength(25);
  expect(report.parts[0].statistics).not.toHaveProperty("testHansenJagannathan");
  expect(report.diagnostics).toContainEqual(expect.objectContaining({ code: "test-assets", severity: "warning" }));
});
