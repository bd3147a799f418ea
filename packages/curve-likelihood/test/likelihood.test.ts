import { createSeries, fit, loadFit, saveFit } from "@eigenprice/core";
import { likelihood, plugin } from "@eigenprice/curve-likelihood";
import { laguerre, plugin as bases } from "@eigenprice/eigenbasis";
import { normalPrior } from "@eigenprice/mcmc";
import { summariseSample } from "@eigenprice/mcmc/internal";
import { mean, sum } from "@eigenprice/numerics";
import { beliefAt, filterStates } from "@eigenprice/numerics/internal";
import { gaussianKernel, plugin as models, pricingKernel, shadowRate, vasicek } from "@eigenprice/term-structure";
import { describe, expect, it } from "vitest";
import { longRunVariance, remeasured } from "../src/estimation/curvature.js";
import references from "./fixtures/statsmodels.json";
import { affine, changed, curve, simulate, square } from "./planted.js";

const kernelOf = (shape, options = {}) => gaussianKernel({ ...curve, factors: 2, shape, ...options });
const termOf = ({ report }, name) => report.terms.find((term) => term.name === name);

function expectRecovered(result, truth, names) {
  for (const name of names) {
    const { estimate, standardError } = termOf(result, name);
    expect(Math.abs(estimate - truth[name]), name).toBeLessThan(4 * standardError);
    expect(standardError, name).toBeLessThan(0.3 * truth[name]);
  }
}

it.each(references)(
  "gives statsmodels' affine log-likelihood, $name",
  ({ maturities, rows, values, logLikelihood }) => {
    const columns = new Map(maturities.map((years, j) => [`y${years}`, rows.map((row) => row[j])]));
    const data = createSeries({ columns, periodsPerYear: 12 });
    const sample = summariseSample(data, { allowsEmptyCells: true });
    const view = gaussianKernel({ maturities, unit: "percent", shape: "affine" }).forSample(sample).stateSpace(values);
    // The steps of the nonlinear filter must reach the same value.
    for (const isLinear of [true, false]) {
      const { logDensities } = filterStates({ ...view, isLinear }, data.columns, 1 / 12);
      expect(Math.abs(sum(logDensities) - logLikelihood)).toBeLessThan(1e-8);
    }
  },
);

it("takes Newey and West's variance", () => {
  const [a, b] = [Float64Array.of(1, -2, 4, 0, -3), Float64Array.of(2, 1, -1, 0, -2)];
  const lagged = (x, y, lag) => sum(x.subarray(lag).map((value, t) => value * y[t]));
  const wanted = lagged(a, b, 0) + sum([1, 2].map((lag) => (1 - lag / 3) * (lagged(a, b, lag) + lagged(b, a, lag))));
  expect(longRunVariance([a, b], 2)[0][1]).toBeCloseTo(wanted, 12);
});

it("replaces a curvature that cross differences have spoilt, and keeps a sound Hessian", () => {
  const truth = [
    [2, 0.5],
    [0.5, 2],
  ];
  const curvatureAlong = ([x, y]) => 2 * x * x + x * y + 2 * y * y;
  const spoilt = [
    [2, -5],
    [-5, 2],
  ];
  for (const given of [spoilt, truth])
    expect(remeasured(given, curvatureAlong)).toEqual(
      truth.map((row) => row.map((value) => expect.closeTo(value, 10))),
    );
});

it("reads a coming rise in rates from the curvature, where a planted model has one", async () => {
  const model = kernelOf("affine", { factors: 3 });
  const curvature = { volatility: 0.5, "link.level": 0.3, "link.slope": 0, realMean: 0, realSpeed: 0.7 };
  const truth = {
    ...affine,
    ...Object.fromEntries(Object.entries(curvature).map(([name, value]) => [`curvature.${name}`, value])),
    speed3: 1.5,
    "level.realPull": 0,
    "slope.realPull": 2,
  };
  const result = await fit(likelihood({ model, brief: true }), await simulate(model, truth, 480));
  expectRecovered(result, truth, ["slope.realPull"]);
});

describe("a planted square kernel", async () => {
  const model = kernelOf("square");
  const data = changed(await simulate(model, square, 360), (value, row, j) => ((row + j) % 11 === 0 ? NaN : value));
  const result = await fit(likelihood({ model }), data);

  it("is recovered through empty cells", () => {
    expectRecovered(result, square, ["speed1", "speed2", "error"]);
    expect(Math.abs(termOf(result, "floor").estimate)).toBeLessThan(4 * termOf(result, "floor").standardError);
    const { logLikelihood, bic, rmseBp } = result.report.statistics;
    expect(logLikelihood).toBeCloseTo(sum(result.logScores(data)), 8);
    expect(bic).toBeCloseTo(12 * Math.log(360) - 2 * logLikelihood, 8);
    expect(rmseBp).toBeLessThan(5);
  });

  it("has the term premia that its own curve gives", () => {
    const { fitted, expectedShortRate, premiumLower, premiumUpper } = result.decompose(data);
    const history = filterStates(result.model.stateSpace(), data.columns, 1 / 12);
    for (const row of [0, 100, 359]) {
      curve.maturities.forEach((years, j) => {
        const premium = result.model.termPremium([...beliefAt(history, row).mean], years);
        expect(fitted[j][row] - expectedShortRate[j][row]).toBeCloseTo(premium, 3);
        expect((premiumLower[j][row] + premiumUpper[j][row]) / 2).toBeCloseTo(premium, 3);
      });
    }
    expect(result.model.filter(data).states[359]).toEqual([...beliefAt(history, 359).mean]);
  });

  it("has bands that cover a new sample as often as they say", async () => {
    const fresh = await simulate(model, square, 400, { key: "fresh" });
    const forecasts = result.forecast(fresh, { firstOrigin: 0, horizons: [1] }).slice(0, -1);
    const hits = forecasts.map(({ origin, lower, upper }) =>
      Number(lower[2] < fresh.columns[2][origin + 1] && fresh.columns[2][origin + 1] < upper[2]),
    );
    expect(Math.abs(mean(hits) - 0.9)).toBeLessThan(4 * Math.sqrt(0.09 / 399));
  });

  it("forecasts other maturities, and the mean of its own simulated paths", () => {
    const maturities = [0, 7, 30];
    const [{ mean: forecast }] = result.forecast(data, { firstOrigin: 359, horizons: [12], maturities });
    const state = result.model.filter(data).states[359];
    const { yields } = result.model.scenarios(state, { periods: 1, periodsPerYear: 1, paths: 1000, maturities });
    // A year's change has a standard deviation of under 2.
    yields.forEach(([paths], j) => expect(Math.abs(mean(paths) - forecast[j])).toBeLessThan((4 * 2) / Math.sqrt(1000)));
  });

  it("opens again with the same tables", async () => {
    const loaded = loadFit(saveFit(result), [plugin, models]);
    const outputs = await loaded.outputs();
    expect(outputs.map(({ name }) => name)).toEqual(["decomposition", "forecasts"]);
    expect(outputs).toEqual(await result.outputs());
  });
});

describe("the affine kernel", async () => {
  const model = kernelOf("affine");
  const data = await simulate(model, affine, 240);
  const result = await fit(likelihood({ model, brief: true }), data);

  it("has wider intervals where errors persist", async () => {
    const persistent = await simulate(model, affine, 240, { persistence: 0.9 });
    const other = await fit(likelihood({ model, brief: true }), persistent);
    expect(termOf(other, "speed2").standardError).toBeGreaterThan(2 * termOf(result, "speed2").standardError);
  });

  it("gives the same model in decimals", async () => {
    const decimal = await fit(
      likelihood({ model: kernelOf("affine", { unit: "decimal" }), brief: true }),
      changed(data, (value) => value / 100),
    );
    expect(decimal.estimate.speed2).toBeCloseTo(result.estimate.speed2, 3);
    expect(100 * decimal.estimate["level.volatility"]).toBeCloseTo(result.estimate["level.volatility"], 3);
  });

  it("has chains that agree with the normal intervals of a well-determined parameter", async () => {
    const sampled = await fit(likelihood({ model, brief: true, draws: 300 }), data);
    expect(termOf(sampled, "speed2").standardError / termOf(result, "speed2").standardError).toBeCloseTo(1, 0);
    expect(sampled.draws[0].chains).toHaveLength(4);
  });

  it("holds fixed values, and follows a prior", async () => {
    const priors = [normalPrior({ on: "level.realMean", mean: -1, sd: 0.01 })];
    const held = await fit(likelihood({ model, fixed: { speed1: 0.1 }, priors, brief: true }), data);
    expect(termOf(held, "speed1")).toMatchObject({ group: "fixed", estimate: 0.1 });
    expect(held.estimate["level.realMean"]).toBeCloseTo(-1, 1);
  });

  it.each([
    ["quarterly", 4, 160],
    ["daily", 252, 1000],
  ])("is recovered from %s rows of negative rates", async (_, periodsPerYear, rows) => {
    const negative = await simulate(model, affine, rows, { periodsPerYear, mean: -3 });
    expect(Math.min(...negative.columns[0])).toBeLessThan(0);
    expectRecovered(await fit(likelihood({ model, brief: true }), negative), affine, [
      "speed2",
      "level.volatility",
      "slope.volatility",
    ]);
  });

  it("is hardly moved by a short yield that starts late, even with one value", async () => {
    const [without, late] = [239, 220].map((start) =>
      changed(data, (value, row, j) => (j === 0 && row < start ? NaN : value)),
    );
    const [one, other] = await Promise.all([without, late].map((each) => fit(likelihood({ model }), each)));
    expect(termOf(one, "10-year term premium").estimate).toBeCloseTo(termOf(other, "10-year term premium").estimate, 1);
  });

  it("reports on one yield that is taken for the short rate", async () => {
    const short = { ...data, names: ["m3"], columns: [data.columns[0]] };
    const { report } = await fit(likelihood({ model: vasicek({ maturities: [0.25], unit: "percent" }) }), short);
    expect(report.figures.find(({ id }) => id === "fitting-errors").plots).toHaveLength(1);
  });

  it("warns of a mistyped cell that is too small to stop at", async () => {
    const typo = changed(data, (value, row, j) => (row === 50 && j === 2 ? value + 1.4 : value));
    const { diagnostics } = (await fit(likelihood({ model }), typo)).report;
    expect(diagnostics.find(({ code }) => code === "stray-yield").message).toMatch(/"y3" .* row 51/);
  });
});

it("recovers a shadow rate's floor", async () => {
  const model = shadowRate({ ...curve, factors: 2 });
  const truth = { ...affine, floor: 0.1 };
  const result = await fit(likelihood({ model, brief: true }), await simulate(model, truth, 300, { mean: 0.5 }));
  expectRecovered(result, truth, ["floor", "speed2", "slope.volatility"]);
});

it("estimates Vasicek, and a kernel on a basis that is not Gaussian", async () => {
  const shared = { ...curve, measurementError: "common" };
  const cases = [
    [
      vasicek(shared),
      { speed: 0.3, meanRate: 3, volatility: 0.012, riskNeutralMean: 5, error: 0.05 },
      ["speed", "volatility"],
    ],
    [
      pricingKernel({ ...shared, basis: laguerre({ degree: 1 }) }),
      { speed: 0.2, gammaShape: 4, meanYield: 4, weight1: -0.08, error: 0.05 },
      ["speed"],
    ],
  ];
  for (const [model, truth, names] of cases) {
    const result = await fit(likelihood({ model, brief: true }), await simulate(model, truth, 200));
    expectRecovered(loadFit(saveFit(result), [plugin, models, bases]), truth, [...names, "error"]);
  }
});

it("refuses a model without a state-space view, and too few rows", async () => {
  const model = kernelOf("affine");
  const blind = { ...model, forSample: (sample) => ({ ...model.forSample(sample), stateSpace: undefined }) };
  await expect(fit(likelihood({ model: blind }), await simulate(model, affine, 50))).rejects.toThrow(
    "no state-space view",
  );
  await expect(fit(likelihood({ model }), await simulate(model, affine, 10))).rejects.toThrow("at least 24");
});
