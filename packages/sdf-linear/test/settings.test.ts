import { createRegistry, fit, loadFit, saveFit } from "@eigenprice/core";
import { plugin as evaluation, sdf, simulateSdf } from "@eigenprice/sdf-evaluation";
import { describe, expect, it } from "vitest";
import { ipca, ls, plugin, randomFeatures } from "../src/index.js";

const { data, options } = simulateSdf({ design: 1, assets: 30, months: 72, irrelevant: 2 });
const labelsIn = ({ columns }) => [...new Set(columns[0].values)];

describe("two settings of one model", () => {
  it.each([undefined, { refitEvery: 15 }])("stand apart in every result, with walkForward %o", async (walkForward) => {
    const rival = randomFeatures({ features: 8 });
    const models = [ipca({ factors: 1 }), ipca({ factors: 3 }), rival];
    const fresh = await fit(sdf({ ...options, models, walkForward }), data);
    const loaded = loadFit(saveFit(fresh), [evaluation, plugin]);
    const labels = ["ipca-factors-1", "ipca-factors-3", "random-features"];
    const names = ["IPCA, factors 1", "IPCA, factors 3", "Random features"];
    for (const result of [fresh, loaded]) {
      expect([...result.models.keys()]).toEqual(labels);
      expect([...result.models.values()].map(({ report }) => report.name)).toEqual(names);
      expect(result.report.parts.map(({ name }) => name)).toEqual(names);
      const together = result.report.figures.find(({ id }) => id === "scoreboard");
      expect(together.plots[0].layers.map(({ name }) => name)).toEqual(names);
      const [weights, returns] = await result.outputs();
      for (const output of [weights, returns, await result.predict(data)]) expect(labelsIn(output)).toEqual(labels);
    }
    expect(fresh.models.get("ipca-factors-3").report.statistics.factors).toBe(3);
    const alone = await fit(sdf({ ...options, models: [rival], walkForward }), data);
    expect(fresh.models.get("random-features").saved).toEqual(alone.models.get("random-features").saved);
  });

  it("are refused if they are the same", () => {
    const twice = () => sdf({ models: [ipca({ factors: 2 }), ls(), ipca({ factors: 2 })] });
    expect(twice).toThrow(expect.objectContaining({ remedy: "Give each model once." }));
  });
});

it("refuses a saved comparison whose estimates, or one model's, were gutted", async () => {
  const { saved } = await fit(sdf({ ...options, models: [ls(), ipca({ factors: 1 })] }), data);
  const [first, second] = saved.payload.models;
  const gutted = { ...second, saved: { ...second.saved, payload: { ...second.saved.payload, gamma: [] } } };
  const registry = createRegistry([evaluation, plugin]);
  for (const change of [{ history: {} }, { models: [] }, { models: [first] }, { models: [first, gutted] }]) {
    const restore = () => registry.restore({ ...saved, payload: { ...saved.payload, ...change } });
    expect(restore).toThrow(expect.objectContaining({ code: "damaged-fit" }));
  }
});
