import { readFileSync } from "node:fs";
import { createSeries, fit, loadFit, rolling, saveFit, sliceSeries, vouchFor } from "@eigenprice/core";
import { periodLabels } from "@eigenprice/core/internal";
import { mean, randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import {
  alignKnown,
  backtestQuantiles,
  plugin,
  quantileBacktest,
  quantileDtar,
  quantileForecast,
  ruleOf,
} from "../dist/index.js";
import { codesOf, csvColumns, fixture, gjrReturns, weekdays, withColumn } from "./planted.js";

const outside = process.env.EIGENPRICE_TEST_DATA;
const { cases } = JSON.parse(fixture("var_backtest.json"));

describe("the coverage tests", () => {
  const expectCase = (ours, { hits, oursInLogSpace: logs, rugarch }) => {
    expect(ours.hits).toBe(hits);
    expect(ours.kupiec.statistic).toBeCloseTo(logs.uc, 8);
    expect(ours.independence.statistic).toBeCloseTo(logs.ind, 8);
    if (rugarch["cc.LRp"] === undefined) return;
    expect(ours.kupiec.pValue).toBeCloseTo(rugarch["uc.LRp"], 10);
    expect(ours.christoffersen.pValue).toBeCloseTo(rugarch["cc.LRp"], 10);
  };

  it.each(cases)("agree with rugarch on hits with the transitions of $column", (theirs) => {
    const { n00, n01, n10, n11 } = theirs.transitions;
    const first = Number(n10 > n01);
    const runs = Array.from({ length: n01 + n10 + 1 }, (_, i) =>
      new Array(1 + (i < 2 ? [n00, n11][(first + i) % 2] : 0)).fill((first + i) % 2),
    );
    const actual = runs.flat().map((hit) => 0.5 - hit);
    expectCase(
      backtestQuantiles(
        actual,
        actual.map(() => 0),
        theirs.alpha,
      ),
      theirs,
    );
  });

  it.skipIf(!outside).each(cases)("agree with rugarch on $column", (theirs) => {
    const columns = csvColumns(readFileSync(`${outside}/var_backtest.csv`, "utf8"));
    expectCase(backtestQuantiles(columns.ret, columns[theirs.column], theirs.alpha), theirs);
  });

  it("give the dynamic quantile test its closed form with no hits", () => {
    const { dynamicQuantile, pinball } = backtestQuantiles(new Array(1000).fill(0), new Array(1000).fill(-50), 0.01);
    expect(dynamicQuantile.degreesOfFreedom).toBe(1);
    expect(dynamicQuantile.statistic).toBeCloseTo((996 * 0.01) / 0.99, 8);
    expect(pinball).toBeCloseTo(0.5, 12);
  });

  it("have χ² means under the null, and stay right over 100,000 days", () => {
    const random = randomStream("null");
    const test = (days, shift) => {
      const sd = random.normals(days).map((value) => Math.exp(value / 3));
      return backtestQuantiles(
        sd.map((value) => value * random.normal()),
        sd.map((value) => -1.2816 * (value + shift * (1 - value))),
        0.1,
      );
    };
    const results = Array.from({ length: 150 }, () => test(1000, 0));
    for (const [name, degrees] of Object.entries({ kupiec: 1, christoffersen: 2, dynamicQuantile: 6 })) {
      expect(Math.abs(mean(results.map((each) => each[name].statistic)) - degrees)).toBeLessThan(
        4 * Math.sqrt((2 * degrees) / 150),
      );
    }
    expect(test(100_000, 0).christoffersen.pValue).toBeGreaterThan(1e-4);
    expect(test(100_000, 0.3).dynamicQuantile.pValue).toBeLessThan(1e-20);
  });
});

describe("a backtest", () => {
  const { series } = gjrReturns(1500, 2);

  it("passes on returns that the model describes, and names each origin and target", async () => {
    const { report, forecasts } = await fit(quantileBacktest({ window: 700, refitEvery: 300 }), series);
    for (const { statistics } of report.parts) expect(statistics.kupiecP).toBeGreaterThan(0.001);
    expect(forecasts.dates).toEqual(series.dates.slice(700));
    expect(forecasts.origins).toEqual(series.dates.slice(699, -1));
    const own = await fit(quantileDtar({ form: "combined", tau: [0.01, 0.05] }), sliceSeries(series, 300, 1000));
    expect(forecasts.quantiles[1][300]).toBeCloseTo(
      own.predict(sliceSeries(series, 300, 1000)).quantiles[1].at(-1),
      10,
    );
  });

  it.each(["combined", "scaled", "published"])("never lets the future change a %s forecast", async (form) => {
    const model = quantileDtar({
      form,
      tau: [0.1],
      maxDelay: 1,
      draws: 125,
      chains: 1,
      thresholdRange: [0.495, 0.505],
    });
    const run = async (data) =>
      (await fit(quantileBacktest({ model, window: 400, refitEvery: 100, last: 300 }), data)).forecasts.quantiles[0];
    const [before, after] = [
      await run(series),
      await run(withColumn(series, "ret", (value, t) => (t < 1350 ? value : 3 * value - 1))),
    ];
    expect(after.slice(0, 151)).toEqual(before.slice(0, 151));
    expect(after[151]).not.toBe(before[151]);
  });

  it("keeps a failed window visible and carries on", async () => {
    const halted = withColumn(series, "ret", (value, t) => (t < 500 ? 0 : value));
    const { report, forecasts, windows } = await fit(quantileBacktest({ window: 500, refitEvery: 500 }), halted);
    expect(windows.map(({ failure }) => failure?.code)).toEqual(["constant-column", undefined]);
    expect(forecasts.quantiles[0].findIndex(Number.isFinite)).toBe(500);
    expect(codesOf(report)).toContain("failed-window");
    expect(report.parts[0].statistics).toMatchObject({ forecasts: 500, failedWindows: 1 });
  });

  it("finds no trouble in a window of the default length, even with a crash in it", async () => {
    const crashed = withColumn(series, "ret", (value, t) => (t === series.dates.length - 300 ? -60 : value));
    const { diagnostics } = (await fit(quantileBacktest({ last: 50 }), crashed)).report;
    expect(diagnostics.filter(({ aboutData }) => !aboutData)).toEqual([]);
  });

  it("gives the forecasts of the general wrapper", async () => {
    const estimator = quantileDtar({ form: "scaled", tau: [0.05], detail: "forecast" });
    const options = { window: 500, refitEvery: 60, last: 100 };
    const general = loadFit(saveFit(await fit(rolling({ estimator, ...options }), series)), [plugin]);
    const [{ columns }] = await general.outputs();
    const [own] = await (await fit(quantileBacktest({ model: estimator, ...options }), series)).outputs();
    expect(own.columns).toEqual(expect.arrayContaining(columns));
  });

  it.skipIf(!outside)("meets its target on the S&P 500", async () => {
    const { ret } = csvColumns(readFileSync(`${outside}/sp500-returns.csv`, "utf8"));
    const { report } = await fit(quantileBacktest({ window: 2000, last: 1000 }), createSeries({ columns: { ret } }));
    report.parts.forEach(({ statistics }, i) => {
      expect(statistics.pinball).toBeLessThan([0.04, 0.137][i]);
      expect(statistics.dynamicQuantileP).toBeGreaterThan(0.01);
    });
  });
});

it("keeps one huge move from deciding every later forecast, and names it", async () => {
  const { series, sd } = gjrReturns(1500, 4);
  const moved = withColumn(series, "ret", (value, t) => (t === 500 ? -230 : value));
  const split = vouchFor(moved, { realMoves: [series.dates[500]] });
  const { report, fitted } = await fit(quantileDtar({ form: "scaled", tau: [0.05], draws: 100 }), split);
  expect(report.diagnostics.find(({ code }) => code === "outlier").message).toContain(
    `is -230 at ${series.dates[500]}`,
  );
  const errors = fitted.quantiles[0].slice(699).map((value, t) => Math.abs(value / sd[700 + t] / 1.645 + 1));
  expect(mean(errors)).toBeLessThan(0.2);
});

describe("a forecast from an earlier fit", async () => {
  const { series, sd } = gjrReturns(3001, 3);
  const earlier = await fit(quantileForecast(), sliceSeries(series, 0, 2500));
  const estimator = quantileForecast({ rule: ruleOf(earlier.saved) });

  it("follows the new data's volatility", async () => {
    const { next } = await fit(estimator, sliceSeries(series, 2700, 3000));
    expect([next.origins[0], next.dates[0]]).toEqual(series.dates.slice(2999));
    expect(Math.abs(next.quantiles[1][0] / sd[3000] + 1.645)).toBeLessThan(0.25);
  });

  it("says how old the fit is, and refuses one that has seen the outcome", async () => {
    const { report } = await fit(estimator, sliceSeries(series, 0, 2505));
    expect(report.parts[0].statistics.daysSinceFit).toBe(7);
    const { next } = await fit(estimator, sliceSeries(series, 0, 2500));
    expect(next.dates).toEqual(earlier.next.dates);
    expect(next.quantiles[0][0]).toBeCloseTo(earlier.next.quantiles[0][0], 8);
    await expect(fit(estimator, sliceSeries(series, 0, 2499))).rejects.toThrow(`uses data to ${series.dates[2499]}`);
  });

  it("refuses data at another frequency", async () => {
    const dates = weekdays(1500, "2020-01-06").filter((_, t) => t % 5 === 0);
    const weekly = createSeries({ columns: { ret: series.columns[0].slice(0, 300) }, dates });
    await expect(fit(estimator, weekly)).rejects.toThrow(/are weekly, but the fit's were daily/);
  });

  it("refuses a price that has stopped moving, unless it often does", async () => {
    const stale = withColumn(series, "ret", (value, t) => (t < 2991 ? value : 0));
    await expect(fit(estimator, stale)).rejects.toThrow(`last 10 periods, from ${series.dates[2991]}`);
    const illiquid = withColumn(stale, "ret", (value, t) => (t % 100 < 12 ? 0 : value));
    expect((await fit(estimator, illiquid)).next.quantiles[0][0]).toBeLessThan(0);
  });

  it("refuses data that are too short or in other units", async () => {
    await expect(fit(estimator, sliceSeries(series, 2995))).rejects.toThrow(/"ret" has 6 rows/);
    await expect(
      fit(
        estimator,
        withColumn(series, "ret", (value) => value / 100),
      ),
    ).rejects.toThrow(/"ret" is typically/);
  });
});

it.each([
  [weekdays(30), "2001-02-12"],
  [["2020-11-30", "2020-12-31", "2021-01-29"], "2021-02-28"],
  [["2020-04-01", "2020-07-01", "2020-10-01"], "2021-01-01"],
  [["2020-12-11", "2020-12-18", "2020-12-25"], "2021-01-01"],
])("dates the next period (%#)", (dates, next) => {
  expect(periodLabels(createSeries({ columns: { y: dates.map(() => 0) }, dates })).at(-1)).toBe(next);
});

describe("aligning two markets", () => {
  const days = weekdays(90);
  const market = (name, isOpen) => {
    const open = [...days.keys()].filter(isOpen);
    return createSeries({ columns: { [name]: open }, dates: open.map((day) => days[day]) });
  };

  it("takes the latest value dated on or before each row, and no row outside the other's dates", () => {
    const aligned = alignKnown(
      market("home", (day) => day !== 5),
      market("abroad", (day) => day > 1 && day !== 8 && day < 11),
    );
    expect(aligned.columns.map((values) => [...values])).toEqual([
      [2, 3, 4, 6, 7, 8, 9, 10],
      [2, 3, 4, 6, 7, 7, 9, 10],
    ]);
  });

  it("refuses to carry a value across a gap", () => {
    expect(() =>
      alignKnown(
        market("home", () => true),
        market("abroad", (day) => day < 10 || day > 65),
      ),
    ).toThrow(/gap/);
  });
});
