import { createSeries, fit, loadFit, pathOf, saveFit } from "@eigenprice/core";
import { likelihood } from "@eigenprice/curve-likelihood";
import { scoreTest } from "@eigenprice/emm-mcmc";
import { randomStream } from "@eigenprice/numerics";
import { snp } from "@eigenprice/snp-auxiliary";
import { vasicek } from "@eigenprice/term-structure";
import { expect, it } from "vitest";
import { plugins } from "./built-ins.js";

const PLANTED = { speed: 2, meanRate: 5, volatility: 0.03, riskNeutralMean: 6, error: 0.1 };
const ROWS = 400;
const maturities = [0.25, 0.5, 1.5, 2, 3];
const names = maturities.map((years) => `y${years}`);
const model = vasicek({ maturities, unit: "percent", measurementError: "common" });

const columns = names.map((name) => ({ name, mean: 5, sd: 2, minimum: 0, maximum: 10 }));
const structure = model.forSample({ observations: ROWS, periodsPerYear: 12, columns });
const shocks = { values: randomStream("score-test").normals(6 * ROWS), paths: 1, series: 6, burnIn: 0 };
const simulated = (await structure.simulator(shocks, "plain"))(PLANTED);
const data = createSeries({
  columns: Object.fromEntries(names.map((name, j) => [name, pathOf(simulated, 0, j)])),
  periodsPerYear: 12,
});
data.columns[0][7] = NaN;

const settings = { auxiliary: snp({ orders: { meanLags: 1 }, squash: "none" }), simulationLength: 4000 };
const tested = (fixed = {}, bootstrap = 0) =>
  fit(scoreTest({ estimator: likelihood({ model, fixed }), ...settings, bootstrap }), data);
const ratiosOf = ({ report }): number[] => report.tables.find(({ id }) => id === "t-ratios").rows.map((row) => row[2]);

it("accepts a planted model on three complete maturities, and keeps the inner fit", async () => {
  const result = await tested({}, 19);
  const { statistics, diagnostics } = result.report;
  expect(diagnostics.find(({ code }) => code === "score-test").message).toContain("y0.5, y1.5, y3");
  expect(statistics.degreesOfFreedom).toBe(ratiosOf(result).length);
  expect(statistics.pValue).toBeGreaterThan(0.01);
  expect(statistics.bootstrapPValue).toBeGreaterThan(0.05);

  const alone = await fit(likelihood({ model }), data);
  expect(result.estimate).toEqual(alone.estimate);
  expect(statistics.logLikelihood).toBe(alone.report.statistics.logLikelihood);
  const loaded = loadFit(saveFit(result), plugins);
  expect(loaded.logScores(data)).toEqual(alone.logScores(data));
  expect((await loaded.outputs()).map(({ name }) => name)).toEqual(["decomposition", "forecasts"]);
});

it("rejects a model whose volatility is held too high", async () => {
  const result = await tested({ volatility: 0.045 });
  expect(result.report.statistics.pValue).toBeLessThan(1e-6);
  expect(Math.max(...ratiosOf(result).map(Math.abs))).toBeGreaterThan(4);
  expect(result.report.diagnostics.map(({ code }) => code)).toContain("rejected");
});

it("refuses data with no complete column before any work", () => {
  const holed = { ...data, columns: data.columns.map((values, j) => values.with(j, NaN)) };
  expect(() => scoreTest({ estimator: likelihood({ model }), ...settings }).check(holed)).toThrow(
    "without empty cells",
  );
});
