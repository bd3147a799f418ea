import { checkSdfModel } from "@eigenprice/conformance";
import { fit } from "@eigenprice/core";
import { dot, mean, multiplyVector, solveLinear, sum, transpose } from "@eigenprice/numerics";
import { portfolioReturns, prepare, sharpeRatio, simulateSdf } from "@eigenprice/sdf-evaluation";
import { expect, it } from "vitest";
import { basisOf, featuresOf } from "../src/features.js";
import { attention, plugin } from "../src/index.js";
import { momentsOf, standardOf } from "../src/moments.js";

const ASSETS = 20;
const WIDTH = 3;
const trainMonths = 30;
const { data, options } = simulateSdf({ design: 1, assets: ASSETS, months: 48, irrelevant: 1 });
const { panel: whole } = prepare(data, { ...options, ranks: false });
const panel = { ...whole, returns: whole.returns.map((value, row) => (row % 7 === 0 ? NaN : value)) };
const model = attention({ attentionShare: 0.8, attentionPenalty: 0.03 });
const weightsOn = async (given) => (await fit(model, { panel: given, trainMonths })).weights(given);
const withCharacteristics = (change) => ({ ...panel, characteristics: panel.characteristics.map(change) });

function expectClose(actual, expected, digits = 5) {
  const largest = Math.max(...expected.map(Math.abs));
  expect([...actual].map((value) => value / largest)).toEqual(
    [...expected].map((value) => expect.closeTo(value / largest, digits)),
  );
}

it("keeps its contract with empty months and a constant characteristic, and refuses what it cannot fit", async () => {
  const flat = withCharacteristics((value, at) => (at % WIDTH === 2 ? 0.1 : value));
  const offsets = panel.offsets.with(6, 5 * ASSETS).with(41, 40 * ASSETS);
  const names = Array.from({ length: 201 }, (_, k) => `c${k}`);
  const unusable = [
    { panel, trainMonths: 48 },
    { panel: { ...panel, returns: panel.returns.map(() => 0) }, trainMonths },
    { panel: { ...panel, names, characteristics: new Float32Array(201 * panel.returns.length) }, trainMonths },
  ];
  await checkSdfModel(attention(), { plugins: [plugin], data: { panel: { ...flat, offsets }, trainMonths }, unusable });
});

it("earns, in every month, what the primal ridge regression on the written-out features does", async () => {
  const standard = standardOf(panel, trainMonths);
  const months = panel.dates.map((_, t) => momentsOf(panel, t, standard));
  const basis = basisOf(months.slice(0, trainMonths));
  const features = months.map((month) => {
    const { portfolios, shifts } = featuresOf(month, basis);
    return [...portfolios].flatMap((value) => [
      Math.sqrt(0.2) * value,
      ...shifts.map((shift) => Math.sqrt(0.8) * value * shift),
    ]);
  });
  const series = transpose(features.slice(0, trainMonths));
  const moments = series.map((a) => series.map((b) => dot(a, b) / trainMonths));
  const ridge = 0.03 * sum(moments.map((row, k) => row[k]));
  const penalised = moments.map((row, k) => row.with(k, row[k] + ridge));
  const { solution } = solveLinear(
    penalised,
    series.map((each) => [mean(each)]),
  );
  expect(series.length).toBeGreaterThan(trainMonths);
  expectClose(portfolioReturns(panel, await weightsOn(panel)), multiplyVector(features, solution.flat()));
});

it("has the weights of attention heads, written as matrices over pairs of assets", async () => {
  const result = await fit(model, { panel, trainMonths });
  const { heads, standard } = result.saved.payload;
  const z = Array.from({ length: ASSETS }, (_, i) => [
    1,
    ...standard.scales.map((scale, k) => scale * (panel.characteristics[i * WIDTH + k] - standard.centres[k])),
  ]);
  // Head c has λ = the c-th unit vector, and W[a][b] = the coefficient of portfolio a on the context's entry (b, c).
  const score = (i, j, c) =>
    dot(
      z[i],
      heads.map((head) => sum(z[j].map((value, b) => (b < c ? 0 : value * head[(b * (b + 1)) / 2 + c])))),
    );
  const weights = z.map(
    (_, i) => sum(z.flatMap((other, j) => other.map((value, c) => score(i, j, c) * value))) / ASSETS ** 2,
  );
  expectClose((await result.weights(panel)).subarray(0, ASSETS), weights);
});

it("moves an asset's weight with another asset's characteristics only when it has attention", async () => {
  const other = withCharacteristics((value, at) => (at === WIDTH ? value + 3 : value));
  const shift = async (attentionShare) => {
    const result = await fit(attention({ attentionShare }), { panel, trainMonths });
    return Math.abs((await result.weights(other))[0] / (await result.weights(panel))[0] - 1);
  };
  expect(await shift(0)).toBeLessThan(1e-6);
  expect(await shift(0.8)).toBeGreaterThan(0.01);
});

it("gives the same weights in any order of rows, and in any unit of a characteristic", async () => {
  const partner = (row) => row ^ 1;
  const swapped = {
    ...withCharacteristics((_, at, all) => all[WIDTH * partner(Math.floor(at / WIDTH)) + (at % WIDTH)]),
    returns: panel.returns.map((_, row, all) => all[partner(row)]),
  };
  const weights = await weightsOn(panel);
  expectClose(
    await weightsOn(swapped),
    weights.map((_, row) => weights[partner(row)]),
  );
  expectClose(await weightsOn(withCharacteristics((value, at) => (at % WIDTH ? value : 1e4 * value - 3e4))), weights);
});

it("chooses the highest validation Sharpe ratio, and is refitted with that choice", async () => {
  const open = attention();
  const earlier = await fit(open, { panel, trainMonths });
  const earned = portfolioReturns(panel, await earlier.weights(panel));
  const best = Math.max(...earlier.report.tables[0].rows.map((row) => row[2]));
  expect(sharpeRatio(earned.subarray(trainMonths))).toBeCloseTo(best, 5);

  const refitted = (months) => {
    const first = { ...panel, dates: panel.dates.slice(0, months), offsets: panel.offsets.slice(0, months + 1) };
    return fit({ ...open, estimate: (_, run) => open.refit(earlier, first, run) }, { panel, trainMonths });
  };
  const [same, longer] = await Promise.all([trainMonths, 48].map(refitted));
  expect(same.saved.payload).toEqual(earlier.saved.payload);
  expect(longer.report.statistics).toEqual(earlier.report.statistics);
  expect(longer.saved.payload.heads).not.toEqual(earlier.saved.payload.heads);
});
