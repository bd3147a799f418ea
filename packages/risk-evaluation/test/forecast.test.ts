import { fit, loadFit, saveFit, sliceSeries } from "@eigenprice/core";
import { describe, expect, it } from "vitest";
import { plugin as quantilePlugin, quantileDtar, quantileForecast } from "../../quantile-dtar/dist/index.js";
import { fittedColumns, forecastFrom, plugin, riskBacktest, riskForecast } from "../dist/index.js";
import { changed, forecaster, historical, lastHundred, plugin as testPlugin, returns } from "./forecasters.js";

const series = returns(420);
const earlier = sliceSeries(series, 0, 400);
const quantile = quantileDtar({ form: "scaled", tau: [0.05, 0.25], detail: "forecast" });
const reopened = (result) => loadFit(saveFit(result), [plugin, quantilePlugin, testPlugin]);
const quantilesOf = ({ report }) => report.parts.map(({ statistics }) => statistics.quantile);
const expected = (rows) => [0.05, 0.25].map((level) => lastHundred(series.columns[0], rows, level));

it("forecasts the next period by each model", async () => {
  const own = await fit(quantileForecast({ model: quantile }), earlier);
  expect((await fit(riskForecast({ models: [quantile] }), earlier)).report).toEqual(own.report);
  const both = reopened(await fit(riskForecast({ models: [quantile, historical()] }), earlier));
  expect(quantilesOf(both)).toEqual([...quantilesOf(own), ...expected(400)]);
  expect(both.report.parts[2].name).toBe(`last-hundred, τ = 0.05 for ${series.dates[400]}`);
  expect(both.report.parts[2].statistics.valueAtRisk).toBe(-expected(400)[0]);
  expect((await both.outputs())[0].columns[6].values).toEqual(["quantile", "quantile", "last-hundred", "last-hundred"]);
});

it("refuses a forecast that is not a number", async () => {
  const models = [forecaster("blank", () => NaN)()];
  await expect(fit(riskForecast({ models }), earlier)).rejects.toThrow(/"blank" gave NaN/);
});

describe("a forecast from an earlier fit", async () => {
  const fits = {
    "quantile-dtar": reopened(await fit(quantile, earlier)),
    "quantile-forecast": reopened(await fit(quantileForecast({ model: quantile }), earlier)),
    "a plugin's model in risk-forecast": reopened(await fit(riskForecast({ models: [historical()] }), earlier)),
  };

  it("uses the new data", () => {
    const [single, forecast, ofPlugin] = Object.values(fits).map((each) => forecastFrom(each, series));
    expect(quantilesOf(forecast)).toEqual(quantilesOf(single).map((value) => expect.closeTo(value, 6)));
    expect(quantilesOf(single)).toEqual(fits["quantile-dtar"].predict(series).quantiles.map((level) => level.at(-1)));
    expect(quantilesOf(ofPlugin)).toEqual(expected(420));
    expect(ofPlugin.report.parts[0].statistics.daysSinceFit).toBe(20);
  });

  it.each(Object.keys(fits))("guards the fit of %s", (name) => {
    const from = (data) => () => forecastFrom(fits[name], data);
    expect(fittedColumns(fits[name])).toEqual(["ret"]);
    expect(from(sliceSeries(series, 0, 399))).toThrow(/could not have known/);
    expect(from(returns(420, 7))).toThrow(/are weekly/);
    expect(from(changed(series, (value) => value / 100))).toThrow(/is typically/);
    expect(from(changed(series, (value, t) => (t < 410 ? value : 0)))).toThrow(/last 10 periods/);
    expect(from(changed(series, (value, t) => (t === 410 ? NaN : value)))).toThrow(/has no value/);
    expect(from({ ...series, names: ["other"] })).toThrow(/no column "ret"/);
  });

  it("takes a plugin's own fit, with its model", async () => {
    const model = historical();
    const own = await fit(model, earlier);
    expect(quantilesOf(forecastFrom(own, series, { model }))).toEqual(expected(420));
    expect(() => forecastFrom(own, series)).toThrow(/does not say what its levels are/);
  });

  it("refuses a backtest", async () => {
    const backtest = await fit(riskBacktest({ models: [historical()], window: 400 }), series);
    expect(() => forecastFrom(backtest, series)).toThrow(/holds no model/);
  });
});
