import { createSeries, fit, sliceSeries, verdictOf } from "@eigenprice/core";
import { normalDensity, normalQuantile, randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { eachSeries, ewma, forecastFrom, historical, riskBacktest, riskForecast } from "../dist/index.js";
import { holm } from "../src/scoring/holm.js";
import { changed, forecaster, lastHundred, returns } from "./forecasters.js";
import { weekdays } from "./planted.js";

const codesIn = (report) => [report, ...report.parts].flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code));

it("multiplies the ordered p-values by 4, 3, 2 and 1, and keeps their order", () => {
  const adjusted = [0.04, 0.09, NaN, 0.09, 0.5].map((value) => (Number.isNaN(value) ? NaN : expect.closeTo(value, 12)));
  expect(holm([0.01, 0.04, NaN, 0.03, 0.5])).toEqual(adjusted);
});

describe("a backtest's verdict", () => {
  // Calm and turbulent spells of 50 days take turns.
  const volatility = Array.from({ length: 1500 }, (_, t) => (t % 100 < 50 ? 0.5 : 2));
  const dates = weekdays(volatility.length);
  const shocks = randomStream("verdicts").normals(dates.length);
  const series = createSeries({ columns: { ret: shocks.map((shock, t) => shock * volatility[t]) }, dates });
  function issued(name, scales, tau = [0.01, 0.05]) {
    const times = (at) => tau.map((level) => scales.map((scale) => scale * at(level)));
    const shortfallAt = (level) => -normalDensity(normalQuantile(level)) / level;
    return { name, tau, dates, quantiles: times(normalQuantile), shortfalls: times(shortfallAt) };
  }
  const scaled = (factor) => volatility.map((value) => factor * value);
  const right = issued("right", volatility);
  const narrow = issued("narrow", scaled(0.75));
  const test = async (outside, options) =>
    (await fit(riskBacktest({ models: [], outside, ...options }), series)).report;

  it("passes the true forecasts", async () => {
    const report = await test([right]);
    expect([report, ...report.parts].map((each) => verdictOf(each).status)).toEqual(["pass", "pass", "pass"]);
    expect(report.parts[0].answer.text).toContain("allowing for 12 tests");
    expect(codesIn(report)).not.toContain("backtest-rejected");
  });

  it.each([
    ["too many breaches", narrow],
    ["too few breaches", issued("wide", scaled(1.4))],
    // Over both spells together, this constant is breached 5% of the time.
    ["breaches", issued("slow", new Array(dates.length).fill(1.56), [0.05])],
  ])("fails forecasts for %s (%#)", async (reason, outside) => {
    const report = await test([outside]);
    expect(verdictOf(report)).toEqual({ status: "fail", text: expect.stringContaining(`(${reason}`) });
    expect(codesIn(report)).toContain("backtest-rejected");
  });

  it("does not pass a test that is too short to reject", async () => {
    const report = await test([right], { last: 200 });
    expect(verdictOf(report)).toEqual({ status: "caution", text: expect.stringContaining("need 500 forecasts") });
    expect(report.parts.map(({ answer }) => answer.status)).toEqual(["caution", "pass"]);
  });

  it("is the first model's, and gives each rival its own", async () => {
    const report = await test([right, narrow]);
    expect(verdictOf(report)).toEqual({ status: "pass", text: expect.stringContaining('"narrow" fails') });
    expect(report.parts.map(({ answer }) => answer.status)).toEqual(["pass", "pass", "fail", "fail"]);
    expect(verdictOf(await test([narrow, right])).status).toBe("fail");
    expect(report.figures.map(({ id }) => id)).toContain(report.answer.figure);
  });

  it("fails for many series where one of a few does", async () => {
    const [ret] = returns(600).columns;
    const table = createSeries({ columns: { calm: ret, wild: ret.map((value) => 2 * value) }, dates: weekdays(600) });
    const models = [forecaster("normal", (_, __, level) => normalQuantile(level))()];
    const { report } = await fit(
      eachSeries({ estimator: riskBacktest({ models, window: 100, refitEvery: 500 }) }),
      table,
    );
    expect(verdictOf(report)).toEqual({
      status: "fail",
      text: expect.stringContaining('1 of 2 series, and fails for "wild"'),
    });
  });
});

describe("a forecast's answer", async () => {
  const provenance = { notes: [], fromPrices: { ret: "percent log returns" } };
  const all = { ...returns(700), provenance };
  const earlier = await fit(riskForecast({ models: [historical()] }), sliceSeries(all, 0, 400));

  it("gives the losses and their date, and names returns as such wherever they are shown", () => {
    const { answer, figures, parts } = earlier.report;
    const { valueAtRisk, expectedShortfall } = parts[0].statistics;
    expect(answer.text).toContain(`for ${all.dates[400]} is a loss of ${valueAtRisk.toFixed(2)}%`);
    expect(answer.tables[0].rows[0]).toEqual(["99%", valueAtRisk, expectedShortfall]);
    for (const label of [answer.tables[0].title, figures[0].plots[0].y.label])
      expect(label).toContain("ret in percent log returns");
  });

  it("urges care with an old fit, and with the square root of time", async () => {
    expect(forecastFrom(earlier, sliceSeries(all, 0, 450)).report.answer.status).toBe("pass");
    expect(forecastFrom(earlier, all).report.answer).toMatchObject({
      status: "caution",
      text: expect.stringContaining("fit is old"),
    });
    const { report } = await fit(riskForecast({ models: [ewma()], horizon: 10 }), all);
    expect(report.answer.text).toContain("square root of time");
  });

  it("fails with its first model, and not with a rival", async () => {
    const diagnostics = [{ code: "broken", severity: "unreliable", message: "It is broken.", remedy: "" }];
    const estimate = async () => ({ report: { name: "broken", diagnostics }, payload: null });
    const models = [forecaster("broken", lastHundred, { estimate })(), forecaster("sound", lastHundred)()];
    const statusOf = async (order) => verdictOf((await fit(riskForecast({ models: order }), all)).report).status;
    expect([await statusOf(models), await statusOf(models.toReversed())]).toEqual(["fail", "pass"]);
  });

  it("is refused for another series of the same name, though not for corrected prices", () => {
    const noise = randomStream("another asset").normals(700);
    const cousin = changed(all, (value, row) => 0.8 * value + 0.6 * noise[row]);
    expect(() => forecastFrom(earlier, cousin)).toThrow(/not the series that was fitted/);
    const corrected = changed(all, (value, row) => (row > 395 ? noise[row] : Number(value.toFixed(2))));
    expect(forecastFrom(earlier, corrected).outputs).toHaveLength(1);
  });
});

it.each([riskForecast, riskBacktest])("refuses too few paths before it reads any data (%#)", (estimator) => {
  const options = { models: [ewma({ tau: [0.001] })], paths: 1000 };
  expect(() => estimator({ ...options, horizon: 10 })).toThrow(/fewer than 10 of 1000 paths/);
  expect(() => estimator(options)).not.toThrow();
});
