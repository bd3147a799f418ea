import { checkSeries, createSeries, defineComponent, inline, pathOf } from "@eigenprice/core";
import { gaussianDynamics, hermiteRecurrence, mean, polynomialProcess, randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { checkAuxiliary, checkBasis, checkEstimator, checkExecutor, checkStructuralModel } from "../src/index.js";

// Each subject is sound until it is given a flaw.
const release = { name: "fixture", version: "1.0.0" };
const options = z.strictObject({ flaw: z.string().optional() });
const define = (use, kind, create) =>
  defineComponent({ use, version: 1, kind, release, description: use, options }, create);
const speed = { name: "speed", scale: "log", prior: { mean: -1, sd: 1 } };

const basis = define("basis", "basis", ({ flaw }) => ({
  name: "Gaussian",
  factors: 1,
  degree: 2,
  exponents: [[0], [1], [2]],
  symmetric: [true],
  parameters: [speed],
  withDegree: () => basis({ flaw }),
  at({ speed }) {
    const sound = gaussianDynamics({ speeds: [[speed]], diffusion: [[Math.sqrt(2 * speed)]], mean: [0] });
    const flaws = { diffusion: { diffusion: () => [[1]] }, support: { support: [[0, Infinity]] } };
    const pricing = { ...sound, ...flaws[flaw] };
    const recurrence = flaw === "norm" ? { ...hermiteRecurrence, link: (k) => k } : hermiteRecurrence;
    const decayRate = (k) => speed * (flaw === "eigenvalue" ? k * k : k);
    return polynomialProcess({ recurrence, degree: 2, decayRate, pricing, realWorld: pricing });
  },
}));

const model = define("model", "structural-model", ({ flaw }) => ({
  name: "Noise",
  forSample: () => ({
    parameters: [flaw === "prior" ? { ...speed, prior: { mean: 0, sd: Infinity } } : speed],
    shocks: 1,
    check: () => (flaw === "never" ? { reason: "nothing suits it" } : undefined),
    derived: () => ({}),
    solve: () => null,
    stateSpace: () => ({
      dynamics: gaussianDynamics({ speeds: [[1]], diffusion: [[1]], mean: [0] }),
      errors: [1],
      isLinear: flaw === "curved",
      observe([x], values, slopes) {
        values[0] = x * x;
        slopes[0] = flaw === "slope" ? x : 2 * x;
      },
    }),
    simulator: async (shocks, backend) => (values) => {
      const own = flaw === "random" ? Math.random() : Number(flaw === "twin" && backend === "wasm");
      return { ...shocks, values: shocks.values.map((shock) => own + shock * values.speed) };
    },
  }),
}));

const walk = define("walk", "task", ({ flaw }) => ({
  async open() {
    let hidden = 0;
    return {
      init: () => [0],
      step(state, key) {
        if (flaw === "mutates") state[0]++;
        const shock = flaw === "random" ? Math.random() : randomStream(key).normal();
        return { state: [state[0] + shock + (flaw === "hidden" ? hidden++ : 0)] };
      },
    };
  },
}));

const average = define("average", "auxiliary", ({ flaw }) => ({
  async estimate(data, run) {
    if (flaw !== "accepts") checkSeries(data, { minimumRows: 10, maximumRows: 1000 });
    const { state } = await run.task("walk", walk({ flaw }), null, 4);
    const centre = mean(data.columns[0]) + Number(flaw === "biased");
    const statistics = flaw === "null" ? { absent: null } : {};
    const report = { name: "Mean", terms: [], statistics, labels: {}, diagnostics: [], tables: [], figures: [] };
    return { report, payload: { centre, state, extra: flaw === "map" ? new Map() : null } };
  },
  restore: (saved) => ({
    saved,
    report: saved.report,
    blocks: [{ name: "mean", role: "test", scores: ["mean"], observations: 100, covariance: [[1]] }],
    meanScore: async () => (simulated) => {
      const all = flaw === "layout" ? simulated.values.subarray(0, 100) : pathOf(simulated, 0);
      return Float64Array.of(mean(all) - saved.payload.centre);
    },
  }),
}));

const pluginOf = (...components) => [{ contract: 1, ...release, components }];
const plugins = pluginOf(basis, model, walk, average);
const data = createSeries({ columns: { y: randomStream("data").normals(100) } });
const sample = { observations: 100, periodsPerYear: 12, columns: [{ name: "y" }] };

const executorFlaws = {
  json: (result) => JSON.parse(JSON.stringify(result)),
  stuck: (result) => ({ ...result, reached: 0 }),
  silent: () => new Promise(() => {}),
};
function executor(flaw) {
  const { run } = inline();
  const flatten = (error) => Promise.reject(flaw === "errors" ? new Error(error.message) : error);
  return { run: (slice, signal) => run(slice, signal).then(executorFlaws[flaw], flatten) };
}

describe.each([
  {
    subject: "basis",
    check: (flaw) => checkBasis(basis({ flaw }), { plugins }),
    flaws: {
      norm: /orthonormal.*functions 2 and 2 is 0\.5/,
      eigenvalue: /transition law\. Function 2, moved/,
      diffusion: /stated drift and diffusion\. The covariance/,
      support: /outside its support/,
    },
  },
  {
    subject: "structural model",
    check: (flaw) => checkStructuralModel(model({ flaw }), { plugins, sample }),
    flaws: {
      prior: /prior of "speed".*Infinity/,
      never: /Only 0 of .* nothing suits it/,
      random: /same values and shocks give the same paths/,
      twin: /back ends agree/,
      slope: /slope of series 0 by factor 0/,
      curved: /a linear model's slope/,
    },
  },
  {
    subject: "estimator",
    check: (flaw) =>
      checkEstimator(average({ flaw }), { plugins: flaw === "unlisted" ? pluginOf(average) : plugins, data }),
    flaws: {
      random: /same result.*saved\.payload\.state\.0 is/,
      hidden: /keep everything in the state/,
      mutates: /Task "walk" changed the state/,
      unlisted: /No loaded plugin defines "walk"/,
      null: /"absent" is not a number/,
      map: /A Map cannot be saved/,
    },
  },
  {
    subject: "auxiliary model",
    check: (flaw) => checkAuxiliary(average({ flaw }), { plugins, data }),
    flaws: { biased: /zero on the data.*"mean" is -10/, layout: /interleaved paths/, accepts: /case 1 was accepted/ },
  },
  {
    subject: "executor",
    check: (flaw) => checkExecutor(executor(flaw), { seconds: flaw === "silent" ? 0.01 : 60 }),
    flaws: {
      json: /Float64Array, then Object/,
      stuck: /it reached 0/,
      silent: /no answer/,
      errors: /InputError whole/,
    },
  },
])("the checks of a $subject", ({ check, flaws }) => {
  it("pass a sound one", async () => expect((await check()).length).toBeGreaterThan(5));
  it.each(Object.entries(flaws))("name the flaw %s", (flaw, message) => expect(check(flaw)).rejects.toThrow(message));
});
