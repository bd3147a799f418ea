import { fit, InputError, loadFit, saveFit } from "@eigenprice/core";
import { mean } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { quantileBacktest, quantileDtar } from "../../quantile-dtar/dist/index.js";
import { backtestQuantiles, plugin, riskBacktest } from "../dist/index.js";
import { changed, forecaster, historical, lastHundred, plugin as testPlugin, returns } from "./forecasters.js";

const series = returns(500);
const windows = { window: 300, refitEvery: 80 };
const quantile = quantileDtar({ form: "scaled", tau: [0.05, 0.25] });
const backtest = (models, data = series) => fit(riskBacktest({ models, ...windows }), data);

describe("a backtest of several models", async () => {
  const result = await backtest([quantile, historical()]);

  it("gives each model's own forecasts, and a part for each model and level", () => {
    const [y] = series.columns;
    const expected = y.slice(300).map((_, i) => lastHundred(y, 300 + i, 0.25));
    expect(result.models[1].forecasts.quantiles[1]).toEqual(expected);
    const { parts, tables, figures } = result.report;
    expect(parts.map(({ name }) => name)).toEqual([
      "quantile, τ = 0.05",
      "quantile, τ = 0.25",
      "last-hundred, τ = 0.05",
      "last-hundred, τ = 0.25",
    ]);
    expect(parts[3].statistics.pinball).toBe(backtestQuantiles(y.slice(300), expected, 0.25).pinball);
    const ids = [...tables, ...figures].map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it("names the levels in its figures as its verdict does", () => {
    const titles = result.report.figures.flatMap(({ plots }) => plots.flatMap(({ title }) => title ?? []));
    expect([...new Set(titles)]).toEqual(["At 95%", "At 75%"]);
  });

  it("writes one table, with a column for the model", async () => {
    const [{ name, columns }] = await result.outputs();
    expect([name, columns.map((column) => column.name).join()]).toEqual([
      "forecasts",
      "origin,date,tau,quantile,actual,shortfall,model,series",
    ]);
    expect(columns[6].values).toEqual([...Array(400).fill("quantile"), ...Array(400).fill("last-hundred")]);
  });

  it("leaves the quantile model's results as its own backtest has them", async () => {
    const own = await fit(quantileBacktest({ model: quantile, ...windows }), series);
    expect(result.models[0].forecasts).toEqual(own.forecasts);
    expect((await backtest([quantile])).report).toEqual(own.report);
  });

  it("tests every model on the periods that all have forecast", async () => {
    async function estimate({ dates }) {
      if (dates[0] === series.dates[80]) throw new InputError("refused", "These rows do not suit.", "Use others.");
      return { report: { name: "fussy" }, payload: null };
    }
    const { report } = await backtest([historical(), forecaster("fussy", lastHundred, { estimate })()]);
    expect(report.parts[0].statistics).toEqual({ ...report.parts[2].statistics, forecasts: 120, failedWindows: 0 });
    expect(report.diagnostics.map(({ code }) => code)).toEqual(["taken-as-given", "periods-left-out"]);
    const hasFailed = ({ diagnostics }) => diagnostics.some(({ code }) => code === "failed-window");
    expect(report.parts.map(hasFailed)).toEqual([false, false, true, true]);
  });

  it("refuses models that cannot be compared", async () => {
    expect(() => riskBacktest({ models: [historical(), historical()] })).toThrow(/named "last-hundred"/);
    expect(() => riskBacktest({ models: [quantile, historical({ tau: [0.05] })] })).toThrow(/"last-hundred" has 0.05/);
    expect(() => riskBacktest({ models: [historical({ tau: [0.5, 0.1] })] })).toThrow(/levels \[0.5, 0.1\]/);
    const two = { ...series, names: ["other", "ret"], columns: [series.columns[0], series.columns[0]] };
    await expect(backtest([quantile.with({ response: "ret" }), historical()], two)).rejects.toThrow(/"ret", "other"/);
  });
});

it("opens a saved backtest, and refuses an emptied one", async () => {
  const result = await backtest([historical()]);
  expect(await loadFit(saveFit(result), [plugin, testPlugin]).outputs()).toEqual(await result.outputs());
  const emptied = saveFit({ saved: { ...result.saved, payload: { models: [] } } });
  expect(() => loadFit(emptied, [plugin, testPlugin])).toThrow(/damaged/);
});

describe("a faulty model", () => {
  // The usual slip: the window ends with the row itself.
  const offByOne = (y, row) => mean(y.slice(row - 2, row + 1));
  const wholeSample = (y) => Math.min(...y);

  it.each([offByOne, wholeSample])("cannot see the outcome or anything later (%#)", async (quantileAt) => {
    const models = [forecaster("leaky", quantileAt)()];
    const crashed = changed(series, (value, t) => (t < 410 ? value : value - 100));
    const [before] = (await backtest(models)).models[0].forecasts.quantiles;
    const [after] = (await backtest(models, crashed)).models[0].forecasts.quantiles;
    expect(after.slice(0, 111)).toEqual(before.slice(0, 111));
    expect(after[111]).toBeLessThan(-30);
  });

  it("is caught if it looks ahead when asked once a window", async () => {
    const onePass = (quantileAt) => backtest([forecaster("fast", quantileAt, { forecastsInOnePass: true })()]);
    await expect(onePass(offByOne)).rejects.toThrow(/"fast" looks ahead/);
    expect((await onePass(lastHundred)).report.parts).toEqual((await backtest([historical()])).report.parts);
  });

  it("cannot change the outcomes by sorting them", async () => {
    const { models } = await backtest([forecaster("sorting", (y) => y.sort()[10])()]);
    expect(models[0].forecasts.actual).toEqual(series.columns[0].slice(300));
  });

  it.each([NaN, -Infinity])("is refused for one forecast of %d", async (bad) => {
    const model = forecaster("gappy", (y, row) => (y[row - 1] === series.columns[0][449] ? bad : -1))();
    await expect(backtest([model])).rejects.toThrow(
      `"gappy" gave ${bad} as its 0.05 quantile for ${series.dates[450]}`,
    );
  });

  it.each([[[]], [[[-1]]], [[[], []]], [undefined]])("is refused for forecasts of the shape %j", async (given) => {
    const restore = (saved) => ({ saved, report: saved.report, quantiles: () => given });
    await expect(backtest([forecaster("short", null, { restore })()])).rejects.toThrow(/where \[1, 1\] were expected/);
  });
});
