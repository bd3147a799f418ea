import { fit, loadFit, saveFit, sliceSeries, vouchFor } from "@eigenprice/core";
import { mean, randomStream, standardDeviation } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { plugin as quantilePlugin, quantileDtar } from "../../quantile-dtar/dist/index.js";
import { caviar, ewma, filteredHistorical, forecastFrom, gjrGarch, historical } from "../dist/index.js";
import { plugin, riskBacktest, riskForecast } from "../dist/index.js";
import { altered, market, trueSums } from "./planted.js";

const tau = [0.025];
const ours = quantileDtar({ form: "combined", tau });
const threshold = quantileDtar({
  form: "combined",
  name: "threshold",
  thresholdVariable: "range",
  tau,
  maxDelay: 1,
  chains: 1,
  draws: 100,
});
const simulated = [ours, gjrGarch({ tau }), filteredHistorical({ tau })];
const everyModel = [...simulated, threshold, ewma({ tau }), historical({ tau }), caviar({ tau })];
const statisticsOf = ({ report }) => report.parts.map(({ statistics }) => statistics);
const { series } = market(700, "horizons");

it("gives the true ten-day shortfall, which the square root of time misses", async () => {
  const ratios = [];
  for (let sample = 0; sample < 8; sample++) {
    const planted = market(6000, `ten days/${sample}`);
    const truth = mean(trueSums(planted.variance, 10, 60_000).subarray(0, 1500));
    const result = await fit(
      riskForecast({ models: [...simulated, ewma({ tau })], horizon: 10, window: 6000, paths: 20_000 }),
      planted.series,
    );
    ratios.push(statisticsOf(result).map(({ shortfall }) => shortfall / truth));
  }
  const byModel = ratios[0].map((_, model) => ratios.map((each) => each[model]));
  expect(mean(byModel.pop())).toBeLessThan(0.9);
  for (const own of byModel) {
    expect(standardDeviation(own)).toBeLessThan(0.08);
    expect(Math.abs(mean(own) - 1)).toBeLessThan((3.5 * standardDeviation(own)) / Math.sqrt(own.length));
  }
});

describe.each([1, 5])("over %d periods", async (horizon) => {
  const options = { models: everyModel, horizon, paths: 2000, window: 500 };
  const backtest = (data) => fit(riskBacktest({ ...options, refitEvery: 100 }), data);
  const before = await backtest(series);

  it("the outcomes are sums that do not overlap", () => {
    const { origins, dates, actual } = before.models[0].forecasts;
    expect(origins.slice(1)).toEqual(dates.slice(0, -1));
    expect(actual[0]).toBeCloseTo(horizon * mean(series.columns[0].subarray(500, 500 + horizon)), 12);
  });

  it("changing the future changes no earlier forecast", async () => {
    const after = await backtest(altered(series, (value, t) => (t < 650 ? value : 2 * value)));
    const known = 150 / horizon + 1;
    before.models.forEach(({ forecasts }, i) => {
      for (const measure of ["quantiles", "shortfalls"]) {
        const [own] = after.models[i].forecasts[measure];
        expect(own.slice(0, known)).toEqual(forecasts[measure][0].slice(0, known));
        expect(own).not.toEqual(forecasts[measure][0]);
      }
    });
  });

  it("a forecast is the one that the backtest tested", async () => {
    const { models } = await fit(riskForecast(options), sliceSeries(series, 0, 600));
    for (const [i, { name, next }] of models.entries()) {
      // The threshold is sampled, with each window's own random numbers.
      if (name === "threshold") continue;
      const { forecasts } = before.models[i];
      expect([name, next.dates[0], next.quantiles[0][0], next.shortfalls[0][0]]).toEqual([
        name,
        forecasts.dates[100 / horizon],
        expect.closeTo(forecasts.quantiles[0][100 / horizon], 8),
        expect.closeTo(forecasts.shortfalls[0][100 / horizon], 8),
      ]);
    }
  });

  it("a saved forecast gives the same again", async () => {
    const fresh = await fit(riskForecast({ ...options, models: simulated }), series);
    const again = forecastFrom(loadFit(saveFit(fresh), [plugin, quantilePlugin]), series);
    expect(statisticsOf(again).map(({ shortfall }) => shortfall)).toEqual(
      statisticsOf(fresh).map(({ shortfall }) => expect.closeTo(shortfall, 10)),
    );
  });
});

it("does not replay the break of a peg at the volatility that followed it", async () => {
  const broken = altered(series, (value, t, column) =>
    t < 400 ? value / 50 : t === 400 && column === 0 ? -15 : value,
  );
  const [oneDay, tenDays] = await Promise.all(
    [1, 10].map(
      async (horizon) =>
        statisticsOf(
          await fit(riskForecast({ models: [ours], horizon }), vouchFor(broken, { realMoves: [series.dates[400]] })),
        )[0],
    ),
  );
  expect(tenDays.quantile).toBeLessThan(2 * oneDay.quantile);
  expect(tenDays.shortfall).toBeGreaterThan(-30);
});

it("takes a tight hedge as one series, whichever leg has ranges", async () => {
  const noise = randomStream("basis").normals(700);
  const tracker = series.columns[0].map((value, t) => value + 0.03 * noise[t]);
  const book = { ...series, names: [...series.names, "tracker"], columns: [...series.columns, tracker] };
  const { models } = await fit(riskForecast({ models: [ours], weights: { ret: 1, tracker: -1 } }), book);
  const [{ next, contributions }] = models;
  expect(Math.abs(next.shortfalls[0][0] / (-2.338 * 0.03) - 1)).toBeLessThan(0.2);
  expect(contributions[0].shortfalls[0] + contributions[1].shortfalls[0]).toBeCloseTo(next.shortfalls[0][0], 10);
});

it("shortens the default window to fit a short file", async () => {
  const { report } = await fit(riskBacktest({ models: [ours] }), series);
  expect(report.parts[0].statistics.forecasts).toBe(250);
  expect((await fit(riskForecast({ models: [ours] }), series)).report.summary).toContain("700");
});

describe("a stressed period", () => {
  const crisis = altered(series, (value, t) => (series.dates[t].startsWith("2002") ? 4 * value : value));
  const stressed = (data, stress) => fit(riskForecast({ models: [ours], stress }), data);

  it("gives that period's risk, whatever came after", async () => {
    const [own] = statisticsOf(await stressed(crisis, ["2002"]));
    expect(Math.abs(own.shortfall / own.historicalShortfall - 1)).toBeLessThan(0.25);
    expect(own.shortfall).toBeLessThan(-6);
    expect(statisticsOf(await stressed(sliceSeries(crisis, 0, 560), ["2002-01", "2002-12-31"]))).toEqual([own]);
  });

  it("must lie within the data", async () => {
    await expect(stressed(crisis, ["2000", "2001"])).rejects.toMatchObject({ code: "stress-outside-data" });
    await expect(stressed(crisis, ["2003", "2004-06"])).rejects.toThrow("miss the end of the stressed period");
    await expect(stressed(crisis, ["2002-03"])).rejects.toThrow("a stressed period needs 100");
  });
});
