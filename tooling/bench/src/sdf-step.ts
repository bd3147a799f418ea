import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Backend } from "@eigenprice/core";
import { hasRealGpu } from "@eigenprice/neural/internal";
import { randomStream } from "@eigenprice/numerics";
import { gameTask, type GameData } from "@eigenprice/sdf-gan/internal";
import { compare, fastBackends, median, timeAlone, type Measurement, type Timing } from "./measurement.js";
import { pythonWith } from "./python.js";

// The peer's sizes.
const MONTHS = 240;
const PER_MONTH = 1400;
const STOCKS = 3686;
const CHARACTERISTICS = 46;
const MACRO = 178;
const ROUNDS = 3;
const STEPS = 19;
const DROPPED = 8;
const FORMS = ["ordinary", "tuned"];

const PEER = fileURLToPath(new URL("../peers/sdf_pytorch.py", import.meta.url));
const ADVICE = `sdf-step is skipped: it needs PyTorch. Run "micromamba create -y -n torch -c conda-forge pytorch-cpu numpy", or set EIGENPRICE_PYTHON to a Python that has it.`;

/** The training months, and one to validate on. */
function randomPanel(): GameData {
  const random = randomStream("sdf-step");
  const rows = (MONTHS + 1) * PER_MONTH;
  const idOfRow = new Int32Array(rows);
  for (let row = 0; row < rows;) {
    // Selection sampling, which leaves each month's stocks in order.
    for (let id = 0, wanted = PER_MONTH; wanted > 0; id++) {
      if (random.integer(STOCKS - id) >= wanted) continue;
      idOfRow[row++] = id;
      wanted--;
    }
  }
  return {
    offsets: Int32Array.from({ length: MONTHS + 2 }, (_, t) => t * PER_MONTH),
    features: new Float32Array(rows * CHARACTERISTICS).map(() => random.uniform() - 0.5),
    series: random.normals((MONTHS + 1) * MACRO),
    returns: new Float32Array(rows).map(() => 0.1 * random.normal()),
    known: new Uint8Array(rows).fill(1),
    idOfRow,
    assets: STOCKS,
    trainMonths: MONTHS,
    weightScale: 1,
    lossScale: 1,
  };
}

/** Whole steps of the task that a fit runs: both LSTMs, the adversary, dropout, the loss, the gradient and Adam. */
export async function timeStep(backend: Backend): Promise<number> {
  const inputs = { inputs: CHARACTERISTICS, series: MACRO };
  const stepper = await gameTask({
    sdf: { ...inputs, hidden: [64, 64], instruments: 0, states: 4 },
    adversary: { ...inputs, hidden: [], instruments: 8, states: 32 },
    steps: [1, 1, 4096],
    rounds: 1,
    burnIn: 132,
    validateEvery: 4,
    learningRate: 0.001,
    dropout: 0.05,
    headScale: 1,
  }).open(randomPanel(), backend);
  let state = stepper.init("start");
  const times: number[] = [];
  while (times.length < STEPS) {
    if ("step" in stepper) {
      const before = process.cpuUsage();
      state = stepper.step(state, `step/${state.step}`).state;
      const { user, system } = process.cpuUsage(before);
      times.push((user + system) / 1e6);
    } else {
      // A GPU's work is not the processor's, so it is timed by the clock.
      const { step } = state;
      const began = performance.now();
      state = (await stepper.steps(state, (n) => `step/${step + n}`, Infinity)).state;
      times.push((performance.now() - began) / 1000 / (state.step - step));
    }
  }
  // The first two are phases 1 and 2, and V8 is still optimising during the next few.
  return median(times.slice(DROPPED));
}

export async function sdfStep(): Promise<Measurement[]> {
  const python = pythonWith("torch");
  if (!python) {
    console.error(ADVICE);
    return [];
  }
  const runPeer = (form: string): Timing => {
    const output = execFileSync(python[0], [...python.slice(1), PEER, form], { encoding: "utf8" });
    const { secondsPerStep, peakMegabytes } = JSON.parse(output) as { secondsPerStep: number; peakMegabytes: number };
    return { time: secondsPerStep, megabytes: peakMegabytes };
  };
  const backends: Backend[] = (await hasRealGpu()) ? [...fastBackends(), "gpu"] : fastBackends();
  // In turn, so that a busy spell on the machine slows both.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    peers: FORMS.map(runPeer),
    ours: backends.map((backend) => timeAlone("sdf-step", backend)),
  }));
  return FORMS.flatMap((form, peer) =>
    backends.map((backend, index) => ({
      case: `sdf-step-${form}`,
      backend,
      ...compare(
        rounds.map(({ ours }) => ours[index]),
        median(rounds.map(({ peers }) => peers[peer].time)),
      ),
      unit: backend === "gpu" ? "s a step" : "CPU s a step",
      peerMegabytes: Math.max(...rounds.map(({ peers }) => peers[peer].megabytes)),
    })),
  );
}
