import { randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { adamStep, Importance, mostRows, Network, phasedStepper, squaredError } from "../src/index.js";

const random = randomStream("networks");
// Ragged, with an empty period.
const offsets = Int32Array.of(0, 3, 5, 5, 9, 11);
const PERIODS = 5;
const ROWS = 11;
const inputs = { offsets, features: Float32Array.from(random.normals(3 * ROWS)), series: random.normals(2 * PERIODS) };
const dropout = { key: 7, keep: 0.8 };
const single = { inputs: 3, hidden: [6, 5], outputs: 1, head: "linear", series: 0, states: 0 };
const randomWeights = (network) => random.normals(network.size).map((value) => 0.6 * value);

function expectGradient(objective, weights) {
  const step = 1e-6;
  const { gradient } = objective(weights);
  weights.forEach((value, i) => {
    const [above, below] = [step, -step].map((change) => objective(weights.with(i, value + change)).loss);
    const slope = (above - below) / (2 * step);
    expect(Math.abs(gradient[i] - slope), `weight ${i}`).toBeLessThan(1e-7 * (1 + Math.abs(slope)));
  });
  expect(gradient.filter(Boolean).length).toBeGreaterThan(weights.length / 3);
}

describe.each([
  ["LSTM states", { series: 2, states: 3 }],
  ["series read directly", { series: 2 }],
  ["no series", {}],
])("with %s, finite differences meet", (_, sizes) => {
  it("the gradient of the squared error", async () => {
    const network = await Network.open({ ...single, ...sizes }, "plain");
    const known = new Uint8Array(ROWS).fill(1).with(4, 0);
    const error = squaredError(
      network,
      { ...inputs, known, targets: Float32Array.from(random.normals(ROWS)) },
      0,
      PERIODS,
    );
    expectGradient((weights) => error(weights, dropout), randomWeights(network));
  });

  it.each(["linear", "tanh"])("the gradient of three %s outputs", async (head) => {
    const network = await Network.open({ ...single, ...sizes, outputs: 3, head }, "plain");
    const seeds = random.normals(3 * ROWS);
    const gradient = network.floats(network.denseSize);
    expectGradient((weights) => {
      const outputs = network.floats(3 * ROWS);
      const pass = network.pass(weights, inputs, PERIODS, dropout);
      for (let t = 0; t < PERIODS; t++) {
        pass.sweep(t, outputs.subarray(3 * offsets[t]), { seeds: seeds.subarray(3 * offsets[t]), gradient });
        pass.add(t, gradient);
      }
      return { loss: outputs.reduce((total, value, i) => total + value * seeds[i], 0), gradient: pass.gradient() };
    }, randomWeights(network));
  });
});

it("gives a linear network's coefficients as its importance", async () => {
  const importance = await Importance.open({ ...single, hidden: [], series: 2 }, "wasm");
  importance.add(Float64Array.of(9, 1, -2, 3, -4, 5), inputs, 1);
  expect(importance.rows).toBe(8);
  expect([...importance.features, ...importance.series]).toEqual([8, 16, 24, 32, 40]);
});

it("moves each weight by the learning rate in Adam's first step", () => {
  const { weights } = adamStep(Float64Array.of(1, 1), Float64Array.of(300, -2), null, 0.1, 1);
  expect([...weights]).toEqual([expect.closeTo(0.9, 6), expect.closeTo(1.1, 6)]);
});

it("trains two networks together, as a conditional autoencoder does", async () => {
  // y = β(x)′ f(z), with two betas from each row's features and two factors from the period's series.
  const periods = 40;
  const width = 20;
  const rows = {
    offsets: Int32Array.from({ length: periods + 1 }, (_, t) => t * width),
    features: Float32Array.from(random.normals(2 * width * periods)),
    series: new Float64Array(),
  };
  const z = Float32Array.from(random.normals(2 * periods));
  const whole = { offsets: Int32Array.of(0, periods), features: z, series: new Float64Array() };
  const target = (row, t) =>
    Math.abs(rows.features[2 * row]) * z[2 * t] + 2 * rows.features[2 * row + 1] * z[2 * t + 1];
  const beta = await Network.open({ ...single, inputs: 2, hidden: [8], outputs: 2 }, "wasm");
  const factor = await Network.open({ ...single, inputs: 2, hidden: [], outputs: 2 }, "wasm");

  function objective([weights]) {
    const betaPass = beta.pass(weights.subarray(0, beta.size), rows, periods);
    const factorPass = factor.pass(weights.subarray(beta.size), whole, 1);
    const [betas, byBeta, dense] = [2 * mostRows(rows), 2 * mostRows(rows), beta.denseSize].map((n) => beta.floats(n));
    const [factors, byFactor] = [z.length, z.length].map((n) => factor.floats(n));
    factorPass.sweep(0, factors);
    let loss = 0;
    for (let t = 0; t < periods; t++) {
      betaPass.sweep(t, betas);
      for (let i = 0; i < width; i++) {
        const error = betas[2 * i] * factors[2 * t] + betas[2 * i + 1] * factors[2 * t + 1] - target(t * width + i, t);
        loss += error ** 2 / 2;
        for (let k = 0; k < 2; k++) {
          byBeta[2 * i + k] = error * factors[2 * t + k];
          byFactor[2 * t + k] += error * betas[2 * i + k];
        }
      }
      betaPass.sweep(t, betas, { seeds: byBeta, gradient: dense });
      betaPass.add(t, dense);
    }
    const gradient = factor.floats(factor.denseSize);
    factorPass.sweep(0, factors, { seeds: byFactor, gradient });
    factorPass.add(0, gradient);
    return { loss, gradient: Float64Array.of(...betaPass.gradient(), ...factorPass.gradient()) };
  }

  const phase = { name: "the fit", trains: 0, steps: 300, objective, score: (_, __, loss) => -loss };
  const stepper = phasedStepper([phase], { learningRate: 0.03, dropout: 0 }, () => [
    Float64Array.of(...beta.initial(random), ...factor.initial(random)),
  ]);
  let state = stepper.init("start");
  while (state.step < phase.steps) state = stepper.step(state, `step/${state.step}`).state;
  expect(objective(state.weights).loss).toBeLessThan(0.01 * state.firstLoss);
});

it("refuses an architecture, weights or inputs that do not fit", async () => {
  await expect(Network.open({ ...single, hidden: [0] }, "wasm")).rejects.toThrow("`hidden`");
  await expect(Network.open({ ...single, states: 2 }, "wasm")).rejects.toMatchObject({ code: "invalid-option" });
  const network = await Network.open({ ...single, outputs: 2 }, "wasm");
  const weights = randomWeights(network);
  expect(() => network.pass(weights.subarray(1), inputs, PERIODS)).toThrow(RangeError);
  expect(() => network.pass(weights, inputs, PERIODS + 1)).toThrow(RangeError);
  expect(() => network.pass(weights, { ...inputs, features: inputs.features.subarray(1) }, PERIODS)).toThrow(
    RangeError,
  );
  expect(() => squaredError(network, inputs, 0, PERIODS)).toThrow("one linear output");
});

it("ends a phase after its patience, keeps its best weights, and can keep those that it started from", () => {
  const phase = {
    name: "descent",
    trains: 0,
    steps: 100,
    patience: 5,
    objective: () => ({ loss: 1, gradient: Float64Array.of(-1) }),
  };
  const phases = [
    { ...phase, score: ([value]) => -Math.abs(value - 0.3) },
    { ...phase, steps: 0, score: () => 0 },
    { ...phase, mustImprove: true, score: ([value]) => -value },
  ];
  const stepper = phasedStepper(phases, { learningRate: 0.1, dropout: 0 }, () => [Float64Array.of(0)]);
  let state = stepper.init("start");
  while (!stepper.isFinished(state)) state = stepper.step(state, `step/${state.step}`).state;
  expect(state.phases.map(({ taken, kept }) => [taken, kept])).toEqual([
    [8, 3],
    [0, 0],
    [5, 0],
  ]);
  expect(state.weights[0][0]).toBeCloseTo(0.3, 4);
});
