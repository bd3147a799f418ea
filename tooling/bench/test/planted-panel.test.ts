import { fit } from "@eigenprice/core";
import { meanAndCovariance } from "@eigenprice/numerics";
import { attention } from "@eigenprice/sdf-attention";
import { autoencoder } from "@eigenprice/sdf-autoencoder";
import { prepare, sdf, sharpeRatio } from "@eigenprice/sdf-evaluation";
import { ipca, kns } from "@eigenprice/sdf-linear";
import { expect, it } from "vitest";
import { plantedPanel } from "../src/planted-panel.js";

const size = { assets: 80, months: 300, characteristics: 4 };
const reading = { timing: "lagged", unit: "decimal" };
const SEEDS = [1, 2, 3];

/** Means over the seeds: each model's test Sharpe ratio less the truth's, and its loadings' correlation with the planted ones. */
async function recovery(design, models) {
  const found = models.map(() => ({ gap: 0, correlation: 0 }));
  for (const seed of SEEDS) {
    const { data, loadings, truth } = plantedPanel(design, seed, size);
    const { panel, splits } = prepare(data, reading);
    const result = await fit(sdf({ models, ...reading }), data);
    const trueSharpe = sharpeRatio(truth.subarray(splits.test.from));
    for (const [m, { label }] of models.entries()) {
      const fitted = await result.models.get(label).loadings(panel);
      const pairs = Array.from(fitted, (value, row) => [value, loadings[row]]).slice(panel.offsets[splits.test.from]);
      const [[first, both], [, second]] = meanAndCovariance(pairs).covariance;
      found[m].correlation += both / Math.sqrt(first * second) / SEEDS.length;
      found[m].gap += (result.report.parts[m].statistics.testSharpe - trueSharpe) / SEEDS.length;
    }
  }
  return found;
}

// The true Sharpe ratio is about 0.4, and one of 270 test months has a standard error of 0.06.
it.each([
  ["the autoencoder finds loadings that IPCA misses", "product", [autoencoder({ ensemble: 2 }), ipca()]],
  ["attention finds an effect of other assets that KNS misses", "context", [attention(), kns()]],
])("beside a market, %s", async (_, design, models) => {
  const [model, rival] = await recovery(design, models);
  expect(model.gap).toBeGreaterThan(-2 * 0.06);
  expect(model.gap).toBeGreaterThan(rival.gap);
  expect(model.correlation).toBeGreaterThan(0.7);
  expect(Math.abs(rival.correlation)).toBeLessThan(0.1);
});

it("gives no weight that depends on its own month's returns or on a later month", async () => {
  const assets = 20;
  const { data } = plantedPanel("context", 1, { assets, months: 60, characteristics: 3 });
  const month = 52;
  const columns = data.panel.columns.map((column, k) =>
    column.map((value, row) => (row < assets * (k === 0 ? month : month + 1) ? value : -value)),
  );
  const brief = { ensemble: 1, epochs: 8 };
  const models = [
    ...["characteristics", "betas"].map((encoder) => autoencoder({ ...brief, encoder })),
    attention({ attentionShare: 0.5 }),
  ];
  const weightsOn = async (panel) => {
    const result = await fit(sdf({ models, ...reading, walkForward: { refitEvery: 6 } }), { panel });
    const [, dates, , weights] = (await result.outputs()).find(({ name }) => name === "weights").columns;
    return Array.from(weights.values, (weight, row) => ({ weight, isLater: dates.values[row] > panel.dates[month] }));
  };
  const [before, after] = await Promise.all([data.panel, { ...data.panel, columns }].map(weightsOn));
  expect(after.filter(({ isLater }) => !isLater)).toEqual(before.filter(({ isLater }) => !isLater));
  expect(after).not.toEqual(before);
});
