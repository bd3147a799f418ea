// These need an adapter. A software one will do: see docs/speed.md.
import { createSliceRunner } from "@eigenprice/core";
import { Device, DeviceNetwork, DevicePanel, stepWords } from "@eigenprice/neural/internal";
import { randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { gameAims } from "../src/training/aims.js";
import { architectureOf } from "../src/training/design.js";
import { deviceAims } from "../src/training/device-game.js";
import { Game } from "../src/training/game.js";
import { gameSteps } from "../src/training/options.js";
import { gameTask } from "../src/training/tasks.js";

const random = randomStream("gpu");
const [INPUTS, SERIES, ASSETS, KEEP] = [7, 3, 400, 0.8];

// Ragged, with an empty month and returns that are not known. Training has more rows than one part of a sum.
const held = [0.9, 0.5, 0, 0.01, 1, 0.7, 0.3, 0.8, 0.6, 0.2, 0.9, 0.5].map((share) =>
  Array.from({ length: ASSETS }, (_, id) => id).filter(() => random.uniform() < share),
);
const rows = held.flat().length;
const known = new Uint8Array(rows).map(() => Number(random.uniform() < 0.95));
const features = Float32Array.from(random.normals(rows * INPUTS));
const returns = Float32Array.from(random.normals(rows), (noise, row) => known[row] * (noise + features[row * INPUTS]));
const data = {
  offsets: Int32Array.from({ length: held.length + 1 }, (_, t) => held.slice(0, t).flat().length),
  idOfRow: Int32Array.from(held.flat()),
  assets: ASSETS,
  features,
  series: random.normals(held.length * SERIES),
  returns,
  targets: returns,
  known,
  trainMonths: 8,
  weightScale: 0.01,
  lossScale: 2,
};

const largest = (values) => Math.max(...values.map(Math.abs));
const relativeError = (found, exact) => largest(found.map((value, i) => value - exact[i])) / largest(exact);

describe.each([
  ["LSTM states", { series: SERIES, states: 5, hidden: [64, 19] }, [4], undefined],
  ["all macro, in blocks that split months", { series: SERIES, states: 0, hidden: [90, 6, 3] }, [], 4 * 90 * 333],
  ["no macro and no hidden layer", { series: 0, states: 0, hidden: [] }, [], undefined],
])("with %s, the GPU matches the plain twin", (_, sizes, adversaryHidden, mostBytes) => {
  const sdf = { inputs: INPUTS, instruments: 0, ...sizes };
  const adversary = { ...sdf, hidden: adversaryHidden, instruments: 3 };

  it("in each loss, gradient and score", async () => {
    const game = await Game.open(data, sdf, adversary, "plain");
    const twins = gameAims(data, game);
    const weights = [game.sdf, game.adversary].map(({ size }) => random.normals(size).map((x) => Math.fround(0.3 * x)));
    const keys = [-7, 2 ** 31 - 1];
    const { device, networks, aims } = await Device.open((device) => {
      const architectures = [sdf, adversary].map(architectureOf);
      const panel = new DevicePanel(device, data, data.trainMonths, architectures);
      expect(panel.training.blocks.length > 1).toBe(mostBytes !== undefined);
      const networks = architectures.map((architecture) => new DeviceNetwork(panel, architecture));
      return { device, networks, aims: deviceAims(data, ...networks, KEEP) };
    }, mostBytes);

    for (const [name, { objective, score }] of Object.entries(aims)) {
      const [loss, gradient, reading] = await device.batch((batch) => {
        networks.forEach((network, n) => batch.write(network.weights, weights[n]));
        batch.setStep(stepWords(keys, 0));
        batch.run([...objective.launches, ...score.launches]);
        const trained = networks[Number(name === "adversary")];
        return [objective.loss, trained.gradient, score.reading ?? objective.loss].map(batch.keep);
      });
      const exact = twins[name].objective(weights, (n) => ({ key: keys[n], keep: KEEP }));
      expect(relativeError(loss(), [exact.loss]), name).toBeLessThan(5e-6);
      expect(relativeError(gradient(), exact.gradient), name).toBeLessThan(5e-6);
      const exactScore = twins[name].score(weights[0], exact.loss);
      expect(relativeError([score.of(reading(), loss()[0])], [exactScore]), name).toBeLessThan(1e-4);
    }
    device.close();
  });
});

describe("a member on the GPU", () => {
  const design = { inputs: INPUTS, series: SERIES, states: 2, hidden: [8], instruments: 0 };
  const options = {
    sdf: design,
    adversary: { ...design, hidden: [], instruments: 2 },
    steps: [80, 8, 60],
    patience: 12,
    rounds: 2,
    burnIn: 2,
    validateEvery: 4,
    learningRate: 0.05,
    dropout: 0.1,
    headScale: 1,
  };
  const total = gameSteps(options);

  /** Through all its steps, in slices of at most `length`. */
  async function trained(backend, length = total, task = gameTask(options)) {
    const run = createSliceRunner();
    const slice = { task, input: data, backend, stepperId: "member", key: "member" };
    const done = { reached: 0, state: null, chunks: [] };
    while (done.reached < total && !(done.state?.phases.length === 5)) {
      const next = await run({
        ...slice,
        state: done.state,
        from: done.reached,
        to: Math.min(total, done.reached + length),
      });
      Object.assign(done, next, { chunks: [...done.chunks, ...next.chunks] });
    }
    return { state: done.state, chunks: done.chunks };
  }

  it("follows the twin through phases that end early, and repeats to the bit however it is sliced", async () => {
    const [exact, whole, sliced] = [await trained("plain"), await trained("gpu"), await trained("gpu", 3)];
    expect(sliced).toEqual(whole);
    expect(whole.state.step).toBeLessThan(total);
    expect(whole.state.phases).toEqual(exact.state.phases);
    expect(relativeError(whole.state.weights[0], exact.state.weights[0])).toBeLessThan(1e-3);
  });

  it("is refused when its loss diverges", async () => {
    const task = gameTask({ ...options, learningRate: 1e6 });
    await expect(trained("gpu", total, task)).rejects.toMatchObject({ code: "diverged" });
  });

  it("says when the device is lost, and goes on from its state on a new one", async () => {
    const opened = [];
    const task = gameTask(options);
    const watched = { ...task, open: async (...given) => opened[opened.push(await task.open(...given)) - 1] };
    const run = createSliceRunner();
    const slice = { task: watched, input: data, backend: "gpu", stepperId: "member", key: "member" };
    const first = await run({ ...slice, state: null, from: 0, to: 1 });
    const rest = { ...slice, state: first.state, from: 1, to: 2 };
    const expected = await run(rest);
    opened[0].close();
    await expect(run(rest)).rejects.toMatchObject({ code: "gpu-lost", isSetup: true });
    expect(await run(rest)).toEqual(expected);
  });

  it("is refused when an array passes the adapter's limit", async () => {
    const opening = Device.open((device) => new DevicePanel(device, data, 8, [architectureOf(design)]), 1000);
    await expect(opening).rejects.toMatchObject({ code: "gpu-memory" });
  });
});
