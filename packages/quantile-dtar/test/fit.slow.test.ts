import { createSeries, fit, loadFit, saveFit, sliceSeries } from "@eigenprice/core";
import { pooled } from "@eigenprice/mcmc";
import { mean, normalQuantile, quantiles, randomStream, standardDeviation } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { plugin, quantileDtar, quantileRegression } from "../dist/index.js";
import { codesOf, gjrReturns, ON_X, planted, termOf, withColumn } from "./planted.js";

const QUICK = { draws: 250, chains: 2 };
const firstPart = async (options, data) => (await fit(quantileDtar({ ...QUICK, ...options }), data)).report.parts[0];
const expectNear = (term, truth) => expect(Math.abs(term.estimate - truth)).toBeLessThan(4 * term.standardError);
const DESIGN_B = { intercept: 0.1, lags: { y: [0.4], x: [0.3] }, omega: 0.05, alpha: [0.04], beta: [0.8] };

describe("a planted model with two regimes", async () => {
  const data = planted({ tau: 0.05, periods: 2000, seed: 1 });
  const result = await fit(quantileDtar({ ...ON_X, tau: [0.05] }), data);
  const [part] = result.report.parts;

  it("is recovered, with every part earning its place", () => {
    expect(part.statistics.delay).toBe(2);
    expect(Math.abs(part.statistics.threshold)).toBeLessThan(0.02);
    const truth = { low: [0.2, 0.5, 0.3], high: [-0.1, -0.3, 0.5] };
    for (const [group, values] of Object.entries(truth)) {
      ["intercept", "y.lag1", "x.lag1"].forEach((name, j) => expectNear(termOf(part, group, name), values[j]));
      expect(termOf(part, group, "x.lag1").standardError).toBeLessThan(0.015);
    }
    expect(Math.min(part.statistics.thresholdEvidence, part.statistics.garchEvidence)).toBeGreaterThan(10);
    expect(part.diagnostics).toEqual([]);
    expect(result.draws.find(({ name }) => name === "tau0.05.low.y.lag1").chains).toHaveLength(4);
  });

  it("passes, and draws each regime's quantile on its own side of the threshold", () => {
    const { answer, figures } = result.report;
    expect(answer).toMatchObject({ status: "pass", text: expect.stringMatching(/two regimes.* x 2 periods earlier/) });
    const { x } = figures.find(({ id }) => id === answer.figure).plots[0].layers.find(({ mark }) => mark === "line");
    const gap = x.findIndex(Number.isNaN);
    expect([x[gap - 1] <= part.statistics.threshold, x[gap + 1] > part.statistics.threshold]).toEqual([true, true]);
  });

  it("forecasts and simulates after it is saved", () => {
    const loaded = loadFit(saveFit(result), [plugin]);
    expect(loaded.predict(data).quantiles[0].slice(0, -1)).toEqual(result.fitted.quantiles[0]);
    const outside = planted({ tau: 0.5, periods: 40_000, seed: 2 });
    const {
      actual,
      quantiles: [forecast],
    } = loaded.predict(loaded.simulate({ periods: 40_000, outside }));
    expect(Math.abs(mean(actual.map((value, t) => Number(value < forecast[t]))) - 0.05)).toBeLessThan(0.005);
    expect(() => loaded.simulate({ periods: 10 })).toThrow(/"x"/);
  });
});

it("finds no threshold where none is planted", async () => {
  const data = planted({ tau: 0.5, periods: 600, seed: 1, regimes: [DESIGN_B] });
  const { answer } = await firstPart({ ...ON_X, tau: [0.5], maxDelay: 1 }, data);
  expect(answer).toEqual({ status: "caution", text: expect.stringContaining("No threshold is found") });
});

it.each([0.25, 0.5])("finds the delay at %f", async (tau) => {
  const { statistics } = await firstPart(
    { ...ON_X, tau: [tau], detail: "forecast" },
    planted({ tau, periods: 1000, seed: 3 }),
  );
  expect(statistics.delay).toBe(2);
});

it("covers the truth with Gaussian errors at 0.05, where the raw posterior does not", async () => {
  const covered = { raw: [], adjusted: [] };
  for (let seed = 1; seed <= 30; seed++) {
    const data = planted({ tau: 0.05, periods: 1500, seed, regimes: [DESIGN_B], errors: "normal" });
    const { report, draws } = await fit(
      quantileDtar({ exogenous: ["x"], regimes: 1, tau: [0.05], draws: 250, chains: 1 }),
      data,
    );
    [0.1, 0.4, 0.3].forEach((truth, j) => {
      const { lower, upper } = report.parts[0].terms[j];
      const raw = quantiles(pooled(draws[j].chains), [0.025, 0.975]);
      covered.adjusted.push(Number(lower < truth && truth < upper));
      covered.raw.push(Number(raw[0] < truth && truth < raw[1]));
    });
  }
  // Three standard errors from 0.93 and from 0.65.
  expect(mean(covered.adjusted)).toBeGreaterThan(0.85);
  expect(mean(covered.raw)).toBeLessThan(0.8);
});

it("says when neither the threshold nor GARCH earns its place", async () => {
  const data = planted({
    tau: 0.1,
    periods: 600,
    seed: 1,
    regimes: [{ ...DESIGN_B, alpha: [], beta: [] }],
    errors: "normal",
  });
  const part = await firstPart({ ...ON_X, tau: [0.1], maxDelay: 1 }, data);
  expect(codesOf(part)).toEqual(expect.arrayContaining(["threshold-not-needed", "garch-not-needed"]));
  for (const group of ["low", "high"]) expectNear(termOf(part, group, "y.lag1"), 0.4);
});

it("is plain quantile regression with one regime and a constant scale", async () => {
  const data = planted({ tau: 0.25, periods: 400, seed: 1 });
  const { terms } = await firstPart({ response: "y", regimes: 1, archLags: 0, tau: [0.25] }, data);
  const [y] = data.columns;
  const { coefficients } = quantileRegression({ y: y.slice(1), x: [y.slice(1).fill(1), y.slice(0, -1)] }, 0.25);
  coefficients.forEach((value, j) => expect(terms[j].estimate).toBeCloseTo(value, 5));
});

describe("on returns with changing volatility", () => {
  const { series, sd } = gjrReturns(5000, 1);

  it("the scaled form recovers the true quantile", async () => {
    const { report, fitted } = await fit(quantileDtar({ form: "scaled", tau: [0.05] }), series);
    const [part] = report.parts;
    expectNear(termOf(part, "quantile", "volatility"), normalQuantile(0.05));
    Object.entries({ omega: 0.05, "alpha1.up": 0.08, "alpha1.down": 0.2, beta1: 0.8 }).forEach(([name, truth]) =>
      expectNear(termOf(part, "variance", name), truth),
    );
    expect(mean(fitted.quantiles[0].map((value, t) => Math.abs(value / sd[t + 1] + 1.645)))).toBeLessThan(0.1);
    expect(part.diagnostics).toEqual([]);
  });

  it("the published form warns that its hits are uneven", async () => {
    const part = await firstPart({ regimes: 1, tau: [0.05], detail: "forecast" }, series);
    expect(codesOf(part)).toContain("uneven-hits");
  });
});

it.each(["published", "scaled"])("changes only units when the %s form's data are rescaled", async (form) => {
  const data = planted({ tau: 0.25, periods: 400, seed: 4 });
  const model = quantileDtar({ ...ON_X, ...QUICK, form, tau: [0.25], maxDelay: 2 });
  const base = await fit(model, data);
  for (const factor of [100, 1e-4]) {
    const other = await fit(model, {
      ...data,
      columns: data.columns.map((values) => values.map((value) => factor * value)),
    });
    other.report.parts[0].terms.forEach((term, j) => {
      const unit = { intercept: factor, threshold: factor, omega: factor ** 2 }[term.name] ?? 1;
      const original = base.report.parts[0].terms[j];
      for (const key of ["estimate", "upper"]) expect(term[key] / unit || 0).toBeCloseTo(original[key] || 0, 8);
    });
    expect(other.report.parts[0].statistics.hitRate).toBe(base.report.parts[0].statistics.hitRate);
  }
});

describe("awkward data and models", () => {
  const data = planted({ tau: 0.25, periods: 500, seed: 5 });
  const dummy = withColumn(data, "x", (value) => Number(value > 0));
  const cases = {
    "zero returns": [{}, withColumn(data, "y", (value) => (Math.abs(value) < 0.4 ? 0 : value))],
    ties: [{}, withColumn(data, "y", Math.round)],
    "a dummy regressor that also sets the regime": [{}, dummy],
    "no lags": [{ lags: 0, exogenous: [] }, data],
    "no intercept": [{ intercept: false }, data],
    "no regressors at all": [{ intercept: false, lags: 0, exogenous: [] }, data],
    "higher orders": [{ lags: 2, exogenousLags: 2, archLags: 2, garchLags: 2 }, data],
  };
  describe.each(["published", "scaled"])("in the %s form", (form) => {
    it.each(Object.entries(cases))("fit with %s", async (_, [options, series]) => {
      const model = { ...ON_X, ...QUICK, form, tau: [0.25], maxDelay: 2, thresholdRange: [0.45, 0.55], ...options };
      const { report, fitted } = await fit(quantileDtar(model), series);
      const [{ terms, statistics }] = report.parts;
      expect(
        terms.every(
          ({ estimate, lower, upper }) => Number.isFinite(estimate) && !(lower > estimate || upper < estimate),
        ),
      ).toBe(true);
      expect(fitted.quantiles[0].every(Number.isFinite)).toBe(true);
      if (options.intercept !== false) expect(statistics.hitRate).toBeLessThan(0.3);
      expect(statistics.pinball).toBeLessThan(standardDeviation(series.columns[0]));
    });
  });

  it("says which regressor a regime cannot identify", async () => {
    const part = await firstPart({ ...ON_X, tau: [0.25], maxDelay: 1 }, dummy);
    expect(codesOf(part)).toContain("collinear-in-regime");
    expect(termOf(part, "high", "x.lag1")).toMatchObject({ estimate: 0, lower: NaN });
  });

  it("gives each level its own coefficients in the scaled form, and sorts what then crosses", async () => {
    const model = { ...ON_X, ...QUICK, form: "scaled", levelCoefficients: true, tau: [0.25, 0.27], maxDelay: 2 };
    const { report, fitted } = await fit(quantileDtar(model), data);
    expectNear(termOf(report.parts[0], "high", "y.lag1"), -0.3);
    expect(codesOf(report)).toContain("crossing");
    expect(fitted.quantiles[0].every((value, t) => value <= fitted.quantiles[1][t])).toBe(true);
  });

  const twice = {
    ...data,
    names: ["y", "x", "double"],
    columns: [...data.columns, data.columns[1].map((value) => 2 * value + 1)],
  };
  let level = 100;
  const prices = createSeries({
    columns: {
      y: randomStream("prices")
        .normals(500)
        .map((value) => (level *= 1 + value / 100)),
    },
  });
  it.each([
    [ON_X, withColumn(data, "x", (value, t) => (t === 41 ? NaN : value)), /"x".* row 42/],
    [{ ...ON_X, exogenous: ["x", "double"] }, twice, /"double.lag1" is collinear with "x.lag1"/],
    [{ ...ON_X, tau: [0.01] }, data, /τ = 0.01.*"y".*tail points.*"x"/],
    [{}, prices, /"y" looks like prices/],
    [{}, data, /"y", "x"/],
    [ON_X, sliceSeries(data, 0, 20), /20 observations/],
  ])("refuses bad input by name (%#)", async (options, series, message) => {
    await expect(fit(quantileDtar(options), series)).rejects.toThrow(message);
  });
});
