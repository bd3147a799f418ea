import { checkSdfModel } from "@eigenprice/conformance";
import { fit } from "@eigenprice/core";
import { dot, mean, randomStream } from "@eigenprice/numerics";
import { portfolioReturns, prepare, simulateSdf } from "@eigenprice/sdf-evaluation";
import { describe, expect, it } from "vitest";
import { slopesOn } from "../src/cross-section.js";
import { autoencoder, plugin } from "../src/index.js";
import { returnsIn } from "../src/managed.js";
import { ENCODERS, Networks } from "../src/networks.js";
import { reconstructionLoss } from "../src/reconstruction.js";
import { scalingOf, standardiser } from "../src/scaling.js";

const ASSETS = 30;
const WIDTH = 3;
const trainMonths = 40;
const simulation = simulateSdf({ design: 1, assets: ASSETS, months: 60, irrelevant: 1 });
const { panel } = prepare(simulation.data, { ...simulation.options, ranks: false });
const sample = { panel, trainMonths };
const changed = (part, change) => ({ ...panel, [part]: panel[part].map(change) });
const inOtherUnits = changed("characteristics", (value, at) => (at % WIDTH === 1 ? 50 * value + 200 : value));
// Some assets have no return, a training month has none, and one month of each kind has no rows.
const ragged = {
  ...inOtherUnits,
  offsets: panel.offsets.with(6, 5 * ASSETS).with(51, 50 * ASSETS),
  returns: panel.returns.map((value, row) => (row % 7 === 0 || Math.floor(row / ASSETS) === 9 ? NaN : value)),
};
const relativeGap = (a, b) => {
  const gaps = Float64Array.from(a, (value, i) => value - b[i]);
  return Math.sqrt(dot(gaps, gaps) / dot(b, b));
};

it("keeps its contract on a ragged panel, and refuses one that it cannot validate", async () => {
  const unusable = [
    { panel, trainMonths: 60 },
    { panel, trainMonths: 1 },
    { panel: changed("returns", () => 0), trainMonths },
  ];
  const data = { panel: ragged, trainMonths };
  await checkSdfModel(autoencoder({ ensemble: 2, epochs: 8 }), { plugins: [plugin], data, unusable });
  await expect(fit(autoencoder({ factors: 16 }), sample)).rejects.toMatchObject({ code: "too-many-factors" });
});

it("flags training that blew up or was cut short", async () => {
  const codes = async (options) => {
    const { report } = await fit(autoencoder({ ensemble: 1, epochs: 8, ...options }), sample);
    return report.diagnostics.map(({ code }) => code);
  };
  expect(await codes({ encoder: "characteristics", learningRate: 2 })).toContain("diverged");
  expect(await codes({ encoder: "betas" })).toEqual(["still-improving"]);
  expect(await codes({ encoder: "betas", epochs: 400 })).toEqual([]);
});

describe.each(ENCODERS)("with factors from the %s", (encoder) => {
  const brief = { encoder, hidden: [8], factors: 3, ensemble: 2, epochs: 12 };
  const model = autoencoder(brief);
  const plain = { backend: "plain" };

  it.each([[[]], [[5, 4]]])("has the gradient of finite differences, with hidden layers %j", async (hidden) => {
    const scaling = scalingOf(ragged, trainMonths);
    const managed = panel.dates.map((_, t) => slopesOn(standardiser(ragged, scaling)(t), returnsIn(ragged, t)));
    const networks = await Networks.open({ hidden, factors: 3, encoder }, scaling, "plain");
    const loss = reconstructionLoss(networks, { ...ragged, scaling, managed, trainMonths }, 0, 12);
    const random = randomStream("gradient");
    const weights = networks.initial(random).map((value) => value + 0.2 * random.normal());
    const step = 1e-6;
    const moved = (i, by) => loss(weights.with(i, weights[i] + by), false).loss;
    const differences = weights.map((_, i) => (moved(i, step) - moved(i, -step)) / (2 * step));
    expect(relativeGap(loss(weights, true).gradient, differences)).toBeLessThan(1e-6);
  });

  it("gives an SDF that prices its own portfolio in the training months", async () => {
    const result = await fit(autoencoder({ ...brief, ensemble: 1 }), sample);
    const earned = portfolioReturns(panel, await result.weights(panel)).subarray(0, trainMonths);
    expect(mean(earned)).toBeGreaterThan(0.01);
    expect(mean(earned.map((value) => (1 - value) * value))).toBeCloseTo(0, 5);
  });

  it("gives the same weights in any order of rows, and in any unit of a characteristic", async () => {
    const mirror = (row) => row + ASSETS - 1 - 2 * (row % ASSETS);
    const reversed = {
      ...panel,
      returns: panel.returns.map((_, row, all) => all[mirror(row)]),
      characteristics: panel.characteristics.map(
        (_, at, all) => all[WIDTH * mirror(Math.floor(at / WIDTH)) + (at % WIDTH)],
      ),
    };
    const weightsOn = async (given) => (await fit(model, { panel: given, trainMonths }, plain)).weights(given);
    const [weights, mirrored, rescaled] = await Promise.all([panel, reversed, inOtherUnits].map(weightsOn));
    expect(
      relativeGap(
        mirrored.map((_, row) => mirrored[mirror(row)]),
        weights,
      ),
    ).toBeLessThan(1e-5);
    expect(relativeGap(rescaled, weights)).toBeLessThan(1e-3);
  });

  it("gives a constant characteristic no weight and no importance", async () => {
    const [flat, moved] = [0.1, 5].map((level) =>
      changed("characteristics", (value, at) => (at % WIDTH === 2 ? level : value)),
    );
    const result = await fit(model, { panel: flat, trainMonths });
    expect(await result.weights(moved)).toEqual(await result.weights(flat));
    expect([...(await result.sensitivity(flat, trainMonths)).characteristics.map(Math.sign)]).toEqual([1, 1, 0]);
  });

  it("holds the mean of its members' weights", async () => {
    const result = await fit(model, sample);
    const members = [];
    for await (const weights of result.memberWeights(panel)) members.push(weights);
    expect(members).toHaveLength(2);
    expect(relativeGap(...members)).toBeGreaterThan(0.01);
    const means = members[0].map((weight, row) => (weight + members[1][row]) / 2);
    expect(relativeGap(means, await result.weights(panel))).toBeLessThan(1e-6);
  });

  it("is refitted to every month with the settings that validation chose", async () => {
    const open = autoencoder({ encoder, ensemble: 1, epochs: 12 });
    const earlier = await fit(open, sample);
    const again = await fit({ ...open, estimate: (given, run) => open.refit(earlier, given.panel, run) }, sample);
    const chosen = ({ saved: { payload } }) => [payload.design, payload.held, payload.members[0].epochs];
    expect(chosen(again)).toEqual(chosen(earlier));
    const earned = portfolioReturns(panel, await again.weights(panel));
    expect(mean(earned.map((value) => (1 - value) * value))).toBeCloseTo(0, 5);
  });
});
