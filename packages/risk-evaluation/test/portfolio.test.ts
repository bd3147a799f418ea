import { fit, loadFit, saveFit, sliceSeries } from "@eigenprice/core";
import { sum } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { plugin as quantilePlugin } from "../../quantile-dtar/dist/index.js";
import { eachSeries, ewma, forecastAgain, forecastFrom, gjrGarch } from "../dist/index.js";
import { plugin, riskBacktest, riskForecast } from "../dist/index.js";
import { fromPrices, held, planted, shortfallOf, simulated, tau, weights } from "./planted-assets.js";
import { altered } from "./planted.js";

const { series } = planted(700, "short");

describe.each([1, 5])("over %d periods", (horizon) => {
  const options = { models: simulated, horizon, paths: 2000, window: 500 };
  const forecast = (own, data = series) => fit(riskForecast({ ...options, weights: own }), data);

  it("the contributions add up to the shortfall in either tail", async () => {
    const models = [gjrGarch({ tau: [0.005, 0.05, 0.99] })];
    const [{ next, contributions }] = (await fit(riskForecast({ ...options, models, weights }), fromPrices(series)))
      .models;
    next.shortfalls.forEach(([shortfall], level) =>
      expect(sum(contributions.map(({ shortfalls }) => shortfalls[level]))).toBeCloseTo(shortfall, 10),
    );
  });

  it("a portfolio of one asset has that series' risk, and twice the asset twice the risk", async () => {
    const alone = await forecast(undefined, { ...series, names: ["a"], columns: series.columns.slice(0, 1) });
    const [one, two] = await Promise.all([1, 2].map((a) => forecast({ a })));
    alone.models.forEach((model, i) => {
      // One day of a portfolio takes a fitted tail, which the rivals do not have alone.
      const tolerance = horizon === 1 && i > 0 ? 0.06 : 1e-6;
      expect(Math.abs(shortfallOf(one.models[i]) / shortfallOf(model) - 1)).toBeLessThan(tolerance);
      expect(shortfallOf(two.models[i])).toBeCloseTo(2 * shortfallOf(one.models[i]), 9);
    });
  });

  it("changing the future changes no earlier forecast, and the last is what a forecast would have said", async () => {
    const backtest = (data) => fit(riskBacktest({ ...options, weights, last: 100, refitEvery: 25 }), fromPrices(data));
    const [before, after] = await Promise.all(
      [series, altered(series, (value, t) => (t < 650 ? value : 2 * value))].map(backtest),
    );
    const issued = await forecast(weights, fromPrices(sliceSeries(series, 0, 675)));
    const known = 50 / horizon + 1;
    before.models.forEach(({ forecasts }, i) => {
      for (const measure of ["quantiles", "shortfalls"]) {
        const [[was], [is]] = [forecasts[measure], after.models[i].forecasts[measure]];
        expect(is.slice(0, known)).toEqual(was.slice(0, known));
        expect(is[known]).not.toBe(was[known]);
      }
      expect(forecasts.shortfalls[0][75 / horizon]).toBeCloseTo(shortfallOf(issued.models[i]), 9);
    });
    const growth = (values) => Math.expm1(sum(values.subarray(-horizon)) / 100);
    const gain = 100 * sum(series.columns.map((values, i) => held[i] * growth(values)));
    expect(before.models[0].forecasts.actual.at(-1)).toBeCloseTo(gain, 10);
  });

  it("a saved fit gives the same forecast and contributions again", async () => {
    const result = await forecast(weights);
    const loaded = loadFit(saveFit(result), [plugin, quantilePlugin]);
    const again = await fit(
      forecastAgain({ estimator: riskForecast({ ...options, weights }), saved: saveFit(result) }),
      series,
    );
    expect(await again.outputs()).toEqual(forecastFrom(loaded, series).outputs);
    again.report.parts.forEach(({ statistics }, i) =>
      expect(statistics.shortfall).toBeCloseTo(result.report.parts[i].statistics.shortfall, 4),
    );
  });
});

it.each([
  ["mixed-units", (value, _, column) => (column === 1 ? value / 100 : value)],
  ["not-returns", (value) => 1 + value / 100],
])("refuses returns that would misstate the risk: %s", async (code, change) => {
  await expect(fit(riskForecast({ models: simulated, weights }), altered(series, change))).rejects.toMatchObject({
    code,
  });
});

it("goes on past a series that fails, and stops when all do", async () => {
  const estimator = eachSeries({ estimator: riskForecast({ models: [ewma({ tau })] }) });
  const { series: each, report } = await fit(
    estimator,
    altered(series, (value, t, column) => (column === 1 && t < 690 ? NaN : value)),
  );
  expect(each.map(({ failure }) => failure?.code)).toEqual([undefined, "too-few-observations", undefined]);
  expect(report.statistics).toEqual({ series: 3, failedSeries: 1 });
  await expect(fit(estimator, sliceSeries(series, 690))).rejects.toThrow("None of the 3 series");
});
