import { readFileSync } from "node:fs";
import { createSeries, fit } from "@eigenprice/core";
import { mean, normalQuantile, randomStream } from "@eigenprice/numerics";
import { studentQuantile, studentTailMean } from "@eigenprice/numerics/internal";
import { describe, expect, it } from "vitest";
import { ewma, filteredHistorical, gjrGarch, riskBacktest } from "../dist/index.js";
import { VolatilityLikelihood } from "../src/volatility/deviance.js";
import { fittedTails, sampleTails } from "../src/volatility/fitted-tail.js";
import { judgeRanges, swingsOf } from "../src/volatility/ranges.js";
import { nonExplosive, trackOf } from "../src/volatility/recursion.js";
import { altered, GJR, market } from "./planted.js";

const outside = process.env.EIGENPRICE_TEST_DATA;
const { series } = market(1000, "volatility");
const [returns] = series.columns;
const swings = swingsOf(series, "ret", judgeRanges(series, "ret").norms);
const withRanges = ([whole, fall, weight]) => ({ range: { whole, fall }, slow: { weight, start: 1.5 } });

describe.each([1, 2])("the recursion in the power %d", (power) => {
  it("is its formula", () => {
    const track = trackOf({ ...GJR, power, ...withRanges([0.02, 0.03, 0.01]) }, returns, swings);
    let level = 0.04 + (0.03 + 0.15) / 2 + 0.87 + 1.5 * (0.02 + 0.03 / 2 + 0.01);
    let slow = 1.5;
    returns.forEach((move, t) => {
      expect(track.volatility(t) ** power).toBeCloseTo(level, 10);
      const range = swings.range[t] ** power;
      slow = 0.98 * slow + 0.02 * range;
      level = 0.04 + (move < 0 ? 0.15 : 0.03) * Math.abs(move) ** power + 0.87 * level;
      level += 0.02 * range + 0.03 * swings.fall[t] ** power + 0.01 * slow;
    });
  });

  const twoLags = (terms) => ({ archLags: 2, terms, start: 1, power });
  const regressors = [returns.map(() => 1), randomStream("x").normals(returns.length)];
  const cases = {
    "a mean": { data: { y: returns, x: regressors }, more: [], extend: () => ({}) },
    "the range": { data: { y: returns, x: [], swings }, more: [0.02, 0.03, 0.01], extend: withRanges },
  };

  it.each(Object.keys(cases))("has the slopes that finite differences give, with %s", (name) => {
    const { data, more, extend } = cases[name];
    const point = [6, ...data.x.map(() => 0.1), 0.3, 0.05, 0.02, 0.15, 0.04, 0.4, 0.2, ...more];
    const at = ([degrees, ...values]) => {
      const coefficients = values.splice(0, data.x.length);
      const model = { ...twoLags(values.slice(0, 7)), ...extend(values.slice(7)) };
      return new VolatilityLikelihood(data, model).at(coefficients, model, degrees);
    };
    const { byDegrees, byMean, byTerms } = at(point);
    const numerical = point.map(
      (value, j) => (at(point.with(j, value + 1e-6)).value - at(point.with(j, value - 1e-6)).value) / 2e-6,
    );
    expect([byDegrees, ...byMean, ...byTerms]).toEqual(numerical.map((slope) => expect.closeTo(slope, 6)));
  });
});

it("damps an explosive recursion until its expected level stops growing, and leaves others alone", () => {
  const shocks = returns.map((_, t) => (t % 2 ? 1 : -1));
  const days = { range: shocks.map(() => 2), fall: shocks.map(() => 1) };
  expect(nonExplosive(GJR, shocks, days)).toBe(GJR);
  const { terms, range } = nonExplosive({ ...GJR, range: { whole: 0.1, fall: 0.05 } }, shocks, days);
  expect((terms[1] + terms[2]) / 2 + terms[3] + 4 * range.whole + range.fall).toBeCloseTo(1, 12);
});

describe("tails", () => {
  it("of Student's t are R's", () => {
    // qt(p, df), and integrate(function(x) x * dt(x, df), -Inf, qt(p, df))$value / p.
    expect(studentQuantile(0.01, 4.5)).toBeCloseTo(-3.5270508906, 8);
    expect(studentTailMean(0.01, 4.5)).toBeCloseTo(-4.7712786217, 6);
    expect(studentTailMean(0.999, 30)).toBeCloseTo(3.7560187229, 6);
  });

  it.each([4, 10])("that are fitted to 1,000 values of t(%d) reach the level 0.001", (degrees) => {
    const random = randomStream(`tails/${degrees}`);
    const draw = () => random.normal() * Math.sqrt(degrees / (2 * random.gamma(degrees / 2)));
    const levels = [0.001, 0.025, 0.99];
    const fits = Array.from({ length: 300 }, () => fittedTails(new Float64Array(1000).map(draw), levels));
    levels.forEach((tau, i) => {
      // The shape is pulled toward 0.1, from 0.25 and from about 0, which shows only far out.
      const tolerance = tau === 0.001 ? 0.15 : 0.04;
      expect(Math.abs(mean(fits.map((each) => each[i].quantile)) / studentQuantile(tau, degrees) - 1)).toBeLessThan(
        tolerance,
      );
      expect(Math.abs(mean(fits.map((each) => each[i].shortfall)) / studentTailMean(tau, degrees) - 1)).toBeLessThan(
        tolerance,
      );
    });
  });

  it("of a sample approach the distribution's", () => {
    const normal = new Float64Array(20_000).map((_, i) => normalQuantile((i + 0.5) / 20_000));
    expect(sampleTails(normal, [0.025, 0.975])).toEqual(
      [-1, 1].map((sign) => ({
        quantile: expect.closeTo(sign * 1.96, 2),
        shortfall: expect.closeTo(sign * 2.3378, 2),
      })),
    );
  });
});

describe("ranges", () => {
  const said = (data) =>
    judgeRanges(data, "ret")
      .notes.map(({ message }) => message)
      .join();

  it("that are sound are used without a word", () => {
    expect(judgeRanges(series, "ret")).toEqual({ norms: expect.anything(), notes: [] });
  });

  it("that are flat or lie beside another close are left out", () => {
    expect(said(altered(series, (value, t, column) => (column > 0 && t < 300 ? 0 : value)))).toMatch(
      /closes used alone: in 300 of/,
    );
    expect(said(altered(series, (value, t, column) => (column > 0 ? value + 8 : value)))).toMatch(/closes used alone/);
  });

  it("with one mistyped low lose that row alone", () => {
    const mistyped = altered(series, (value, t, column) => (column === 2 && t === 500 ? -230 : value));
    expect(said(mistyped)).toContain(`in 1 of 1000 rows, last at ${series.dates[500]}`);
    expect(swingsOf(mistyped, "ret", judgeRanges(mistyped, "ret").norms).range[500]).toBeLessThan(10);
  });

  it.each([0, 940])("that belong to the next day, from row %d on, are left out", (from) => {
    const late = altered(series, (value, t, column) =>
      column > 0 && t >= from && t < 999 ? series.columns[column][t + 1] + returns[t + 1] : value,
    );
    expect(said(late)).toContain("foretell the next return");
  });
});

describe("the rivals", () => {
  it.each([gjrGarch, filteredHistorical])("recover a planted GJR model (%#)", async (model) => {
    const long = market(20_000, "recovery");
    const { report, quantiles } = await fit(model({ tau: [0.01] }), long.series);
    // Each has a standard error of at most 0.008.
    expect(report.terms.slice(1, 5).map(({ estimate }) => estimate)).toEqual(
      GJR.terms.map((term) => expect.closeTo(term, 1.3)),
    );
    expect(quantiles(long.series, 20_000)[0][0] / Math.sqrt(long.variance)).toBeCloseTo(-2.326, 0.8);
  });

  it("refuse Student t errors for returns that are mostly zero", async () => {
    const thin = createSeries({ columns: { ret: returns.map((value, t) => (t % 4 === 0 ? value : 0)) } });
    await expect(fit(gjrGarch(), thin)).rejects.toMatchObject({ code: "degenerate-fit" });
  });

  it("include RiskMetrics' formula", async () => {
    const fitted = await fit(ewma({ tau: [0.025] }), series);
    const volatility = Math.sqrt(returns.reduce((variance, move) => 0.94 * variance + 0.06 * move ** 2, 1));
    expect(fitted.quantiles(series, 1000)[0][0]).toBeCloseTo(-1.959964 * volatility, 5);
    expect(fitted.shortfalls(series, 1000)[0][0]).toBeCloseTo(-2.337803 * volatility, 5);
  });

  it.skipIf(!outside).each(["spy", "tlt"])("have arch's losses on %s", async (name) => {
    const reference = JSON.parse(
      readFileSync(new URL("../../../tooling/bench/reference/arch.json", import.meta.url), "utf8"),
    );
    const { tau, window, refitEvery, last } = reference;
    const lines = readFileSync(`${outside}/daily/${name}.csv`, "utf8").trim().split("\n").slice(1);
    const closes = lines.map((line) => Number(line.split(",")[4]));
    const ret = closes.slice(1).map((close, t) => 100 * Math.log(close / closes[t]));
    const estimator = riskBacktest({ models: [gjrGarch({ tau })], window, refitEvery, last });
    const { report } = await fit(estimator, createSeries({ columns: { ret } }));
    report.parts.forEach(({ statistics }, i) => {
      expect(statistics.pinball / reference.series[name].pinball[i]).toBeCloseTo(1, 3);
      expect(statistics.fz0).toBeCloseTo(reference.series[name].fz0[i], 2);
    });
  });
});
