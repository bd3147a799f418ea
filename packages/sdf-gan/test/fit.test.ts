import { fit, loadFit, memoryStore, saveFit } from "@eigenprice/core";
import { evaluate, holdingsOf, plugin as evaluation, prepare, sdf, simulateSdf } from "@eigenprice/sdf-evaluation";
import { describe, expect, it } from "vitest";
import { ffn, gan, plugin, SEARCHES } from "../dist/index.js";

async function sharpeRatios(simulation, models) {
  const { data, options, loadings } = simulation;
  const { panel, splits } = prepare(data, options);
  const truth = await evaluate({ panel, splits, ...holdingsOf(panel, loadings, loadings) });
  const { report } = await fit(sdf({ models, ...options }), data);
  return [truth, ...report.parts].map(({ statistics }) => statistics);
}

describe("the paper's designs, with 100 assets and one member", () => {
  it("finds the product of two characteristics", async () => {
    const [truth, found] = await sharpeRatios(simulateSdf({ design: 1, assets: 100 }), [gan({ ensemble: 1 })]);
    expect(found.testSharpe).toBeGreaterThan(0.8 * truth.testSharpe);
    expect(found.testExplainedVariation).toBeGreaterThan(0.75 * truth.testExplainedVariation);
  });

  it("finds the cycle inside a trending series, and nothing without it", async () => {
    const models = ["states", "none"].map((macro) => gan({ ensemble: 1, macro, forecastSteps: 1 }));
    const [, states, none] = await sharpeRatios(simulateSdf({ design: 2, assets: 100 }), models);
    // A Sharpe ratio over 250 months has a standard error near 0.07.
    expect(states.testSharpe).toBeGreaterThan(0.6 - 2 * 0.07);
    expect(Math.abs(none.testSharpe)).toBeLessThan(3 * 0.07);
  });
});

const ASSETS = 12;
const { data, options } = simulateSdf({ design: 2, assets: ASSETS, months: 72, irrelevant: 1 });
// An effect that a few steps can learn, without which the default would hold the market alone.
data.panel.columns[0].set(data.panel.columns[0].map((value, row) => value + 0.5 * data.panel.columns[2][row]));
const forecast = { ensemble: 2, forecastSteps: 6 };
const brief = { ...forecast, steps: [8, 4, 8] };
const weightsOf = async (result) => (await result.outputs())[0].columns[3].values;
const fitWith = (model, fitOptions) => fit(sdf({ models: [model], ...options }), data, fitOptions);

it.each([
  ["gan", gan({ ...brief, rounds: 2 })],
  ["gan, searched", gan({ ...brief, search: { hidden: [[4], [8]], learningRate: [0.01, 0.02, 0.03] } })],
  ["gan, the paper's preset", gan({ ...brief, preset: "paper" })],
  ["all macro", gan({ ...brief, macro: "all" })],
  ["unconditional", gan({ ...brief, conditional: false })],
  ["ffn", ffn({ ...forecast, macro: "all" })],
])("%s gives the same weights up to a month, whatever follows it", async (_, model) => {
  const month = 42;
  const scrambled = (column, from) => column.map((value, i) => (i < from ? value : 3 * column.at(from - i - 1) + 1));
  // The returns of the first test month change too, and that month's weights must not.
  const columns = data.panel.columns.map((column, k) => scrambled(column, (month + Math.sign(k)) * ASSETS));
  const macro = { ...data.macro, columns: [scrambled(data.macro.columns[0], month + 1)] };
  const other = await fit(sdf({ models: [model], ...options }), { panel: { ...data.panel, columns }, macro });
  const [before, after] = [await weightsOf(await fitWith(model)), await weightsOf(other)];
  const rows = (month + 1) * ASSETS;
  expect(after.slice(0, rows)).toEqual(before.slice(0, rows));
  expect(after.slice(rows)).not.toEqual(before.slice(rows));
});

it("keeps the best validation step of each phase, and the best ensemble of a search", async () => {
  const result = await fitWith(
    gan({ ...brief, hedge: false, ensemble: 1, steps: [8, 4, 40], search: { learningRate: [0.003, 0.01, 0.03] } }),
  );
  const [{ tables, figures, statistics }] = result.report.parts;
  const search = tables.find(({ id }) => id === "search");
  expect(statistics.validationSharpe).toBe(Math.max(...search.rows.map((row) => row.at(-1))));
  const [rate] = search.rows.find((row) => row.at(-1) === statistics.validationSharpe).slice(-3);
  expect(result.report.answer.tables[0].note).toContain(`Of 3 settings, validation chose a learning rate of ${rate},`);

  const { values } = (await result.outputs())[1].columns.find(({ name }) => name === "sdf");
  const factor = values.slice(30, 42).map((discount) => 1 - discount);
  const centre = factor.reduce((a, b) => a + b) / 12;
  const spread = Math.sqrt(factor.reduce((sum, value) => sum + (value - centre) ** 2, 0) / 12);
  const scores = figures.find(({ id }) => id === "training").plots[2].layers[0].y;
  expect(centre / spread).toBeCloseTo(Math.max(...scores), 5);
});

it("tells a search's length from its first step, and varies the length of training", async () => {
  const totals = [];
  const onProgress = ({ stage, total }) => stage.endsWith("search") && totals.push(total);
  const search = {
    steps: [
      [4, 2, 4],
      [8, 2, 12],
    ],
  };
  const result = await fitWith(gan({ ...forecast, macro: "none", search }), { onProgress });
  expect(new Set(totals)).toEqual(new Set([2 * (10 + 22)]));
  expect(result.report.parts[0].tables.find(({ id }) => id === "search").rows.join()).toMatch(/8 2 12/);
});

it("resumes after an interruption, and loads, with nothing changed", async () => {
  const [store, controller] = [memoryStore(), new AbortController()];
  const onProgress = ({ done }) => done > 0 && controller.abort();
  await expect(fitWith(gan(brief), { store, onProgress, signal: controller.signal })).rejects.toThrow();
  const [resumed, whole] = [await fitWith(gan(brief), { store }), await fitWith(gan(brief))];
  expect(saveFit(resumed)).toBe(saveFit(whole));
  const loaded = loadFit(saveFit(whole), [plugin, evaluation]);
  expect((await loaded.predict(data)).columns[3].values).toEqual(await weightsOf(whole));
});

it("trains to nearly the same weights on the float64 twin", async () => {
  const [fast, plain] = await Promise.all(
    ["wasm", "plain"].map(async (backend) => weightsOf(await fitWith(gan(brief), { backend }))),
  );
  expect(Math.max(...fast.map((value, i) => Math.abs(value - plain[i])))).toBeLessThan(1e-3);
});

it("names a diverging loss", async () => {
  await expect(fitWith(gan({ ...brief, learningRate: 1000 }))).rejects.toMatchObject({ code: "diverged" });
  const { report } = await fitWith(gan({ ...brief, hedge: false, screenMacro: false, learningRate: 0.7 }));
  expect(report.parts[0].diagnostics).toContainEqual(
    expect.objectContaining({ code: "diverged", severity: "unreliable" }),
  );
});

it.each(["small", "paper"])("gives the search %s the spec of its grid", (name) => {
  expect(gan({ search: name }).spec).toEqual(gan({ search: SEARCHES[name] }).spec);
});
