import { createSeries, fit } from "@eigenprice/core";
import { prepare, simulateSdf } from "@eigenprice/sdf-evaluation";
import { firstMonths } from "@eigenprice/sdf-evaluation/internal";
import { expect, it } from "vitest";
import { en, equal, ipca, kns, ls, randomFeatures, rpPca, tangency } from "../src/index.js";

const { data, options } = simulateSdf({ design: 1, assets: 30, months: 120, irrelevant: 2 });
const ofAsset = (id) => data.panel.dates.map((_, t) => 0.03 * data.panel.columns[0][30 * t + id]);
const factors = createSeries({ dates: data.panel.dates, columns: { a: ofAsset(0), b: ofAsset(1) } });
const { panel } = prepare({ ...data, factors }, options);
const sample = { panel: firstMonths(panel, 70), trainMonths: 50 };

const refit = (model, earlier, months) =>
  fit(
    { ...model, dataKind: undefined, estimate: (given, run) => model.refit(earlier, given, run) },
    firstMonths(panel, months),
    {
      seed: 2,
    },
  );
const held = async (result) => result.factorWeights?.values ?? result.weights(panel);
function gap(a, b) {
  const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest(a.map((value, i) => value - b[i])) / largest(a);
}

const models = [
  ls(),
  en(),
  kns(),
  kns({ sparse: true }),
  rpPca(),
  ipca(),
  randomFeatures({ features: 20 }),
  tangency(),
];

it.each([...models, equal()])(
  "$label, refitted to its own training months, is the fit that validation chose",
  async (model) => {
    const earlier = await fit(model, sample);
    const again = await refit(model, earlier, sample.trainMonths);
    // Coordinate descent stops within its tolerance of one minimum, from wherever it starts.
    expect(gap(await held(earlier), await held(again))).toBeLessThan(1e-4);
    expect(gap(await earlier.loadings(panel), await again.loadings(panel))).toBeLessThan(1e-4);
  },
);

it.each(models)("$label keeps its settings in a refit, and learns from the very last month", async (model) => {
  const earlier = await fit(model, sample);
  const [whole, shorter] = await Promise.all([120, 119].map((months) => refit(model, earlier, months)));
  const settingsOf = ({ report }) => ({ ...report.statistics, portfoliosHeld: undefined });
  expect(settingsOf(whole)).toEqual(settingsOf(earlier));
  expect(whole.report.tables.map(({ id }) => id)).not.toContain("tuning");
  expect(gap(await held(whole), await held(shorter))).toBeGreaterThan(1e-4);
});
