// These need an adapter. They imitate what a real GPU may do and a software one does not.
import { randomStream } from "@eigenprice/numerics";
import { afterEach, describe, expect, it, vi } from "vitest";
import { globals } from "webgpu";
import { Device, DeviceNetwork, DevicePanel, deviceSquaredError, deviceStepper, each } from "../src/internal.js";
import { initialWeights, stepWords } from "../src/internal.js";

const { GPUBuffer, GPUDevice, GPUQueue } = globals;
const [PERIODS, ROWS] = [6, 60];
const architecture = { inputs: 3, hidden: [5], outputs: 1, head: "linear", series: 2, states: 4 };
const random = randomStream("gpu");
const data = {
  offsets: Int32Array.from({ length: PERIODS + 1 }, (_, t) => (t * ROWS) / PERIODS),
  features: Float32Array.from(random.normals(ROWS * architecture.inputs)),
  series: random.normals(PERIODS * architecture.series),
  targets: Float32Array.from(random.normals(ROWS)),
  known: new Uint8Array(ROWS).fill(1),
};

const opened = [];
afterEach(() => {
  vi.restoreAllMocks();
  for (const device of opened.splice(0)) device.close();
});

function open(build, mostBytes?) {
  return Device.open((device) => {
    opened.push(device);
    return build(device);
  }, mostBytes);
}

function regression(device) {
  const network = new DeviceNetwork(new DevicePanel(device, data, 4, [architecture]), architecture);
  return { network, ...deviceSquaredError(network, data, { network: 0, keep: 0.9 }) };
}

/** Takes a batch of steps at each call. The clock stands still, so that batches grow as on the fastest GPU. */
async function training(lengths) {
  vi.spyOn(performance, "now").mockReturnValue(0);
  const stepper = await open((device) => {
    const { network, ...aim } = regression(device);
    const phases = lengths.map((steps) => ({ ...aim, name: "a phase", trains: 0, steps, isCandidate: () => true }));
    const initial = (key) => [initialWeights(architecture, randomStream(key))];
    return deviceStepper([network], phases, { learningRate: 0.01, dropout: 0.1 }, initial);
  });
  let state = stepper.init("start");
  return async () => {
    const next = await stepper.steps(state, (n) => `${state.step + n}`, Infinity);
    state = next.state;
    return next.chunks;
  };
}

describe("a shader", () => {
  // WGSL lets such a read end its thread, and the other threads may then wait at a barrier for ever.
  it("reads nothing beyond an array", async () => {
    const strays = await open(async (device) => {
      const { objective, score } = regression(device);
      const strays = device.zeros(1);
      const watched = [...objective.launches, ...score.launches].map((launch) => {
        const names = Object.keys({ ...launch.reads, ...launch.writes });
        const indexing = new RegExp(`\\b(${names.join("|")})\\[([^[\\]]+)\\]`, "g");
        const lengthOf = (name) => (launch.writes[name] ?? launch.reads[name]).length;
        return {
          ...launch,
          writes: { ...launch.writes, strays },
          declarations: `${launch.declarations ?? ""}
            fn within(at: u32, length: u32) -> u32 { if (at >= length) { strays[0] = 1.0; } return at; }`,
          body: `_ = strays[0];
            ${launch.body.replace(indexing, (_, name, at) => `${name}[within(${at}, ${lengthOf(name)}u)]`)}`,
        };
      });
      return { device, watched, strays };
    }).then(({ device, watched, strays }) =>
      device.batch((batch) => {
        batch.run(watched);
        return batch.keep(strays);
      }),
    );
    expect(strays()[0]).toBe(0);
  });

  it("has a tanh of single precision where the driver's is as coarse as WGSL allows", async () => {
    const { createShaderModule } = GPUDevice.prototype;
    vi.spyOn(GPUDevice.prototype, "createShaderModule").mockImplementation(function ({ code }) {
      const coarse = "fn coarse(x: f32) -> f32 { return tanh(x) + 1e-5; }";
      return createShaderModule.call(this, { code: `${coarse} ${code.replaceAll("tanh(", "coarse(")}` });
    });
    const sizes = Array.from({ length: 400 }, (_, n) => 1e-6 * 1.05 ** n);
    const points = Float32Array.from([...sizes, 3e38].flatMap((size) => [size, -size]));
    const { device, values } = await open((device) => ({ device, values: device.floats(points) }));
    const found = await device.batch((batch) => {
      batch.run([each(points.length, { writes: { values } }, "values[i] = squash(values[i]);")]);
      return batch.keep(values);
    });
    expect(Math.max(...found().map((value, i) => Math.abs(value / Math.tanh(points[i]) - 1)))).toBeLessThan(1e-6);
  });
});

describe("a batch", () => {
  it.each([0, 1, -1])("is refused if the driver drops submission %d without a word, as Metal can", async (place) => {
    const next = await training([100]);
    await next();
    const { submit } = GPUQueue.prototype;
    const sent = [];
    vi.spyOn(GPUQueue.prototype, "submit").mockImplementation(function (commands) {
      if (sent.push(commands) - 1 !== (place + 4) % 4) submit.call(this, commands);
    });
    await expect(next()).rejects.toMatchObject({ code: "gpu-lost" });
  });

  it("submits each step by itself, and maps one buffer for them all", async () => {
    const next = await training([100]);
    await next();
    const submit = vi.spyOn(GPUQueue.prototype, "submit");
    const mapAsync = vi.spyOn(GPUBuffer.prototype, "mapAsync");
    expect(await next()).toHaveLength(4);
    expect(submit).toHaveBeenCalledTimes(4);
    expect(mapAsync).toHaveBeenCalledTimes(1);
  });

  it("reads back more than one buffer holds", async () => {
    const { device, values } = await open((device) => ({ device, values: device.zeros(3) }), 32);
    const adding = each(3, { writes: { values } }, "values[i] += now.stepSize * f32(i);");
    const kept = await device.batch((batch) =>
      [1, 2, 3, 4, 5].map((stepSize) => {
        batch.setStep(stepWords([], stepSize));
        batch.run([adding]);
        return batch.keep(values);
      }),
    );
    expect(kept.map((read) => [...read()])).toEqual([1, 3, 6, 10, 15].map((total) => [0, total, 2 * total]));
  });

  it("starts from one step in each phase, whose steps may be far slower than the last's", async () => {
    const next = await training([21, 100]);
    const lengths = [];
    while (lengths.length < 5) lengths.push((await next()).length);
    expect(lengths).toEqual([1, 4, 16, 1, 4]);
  });
});
