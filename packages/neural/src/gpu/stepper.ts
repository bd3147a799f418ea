// Phases of Adam on the device. A batch of steps runs with no read-back, and its record then goes through the same rules
// as a step on the processor, so the steps after an early end are dropped and the batch's length changes nothing.
import type { BatchStepper, Key } from "@eigenprice/core";
import { ADAM, adamStepSize } from "../training/adam.js";
import type { PlannedPhase } from "../training/phases.js";
import { afterStep, dropoutKeys, placeIn, trainingRules } from "../training/progress.js";
import type { Optimiser, StepRecord, Training } from "../training/state.js";
import type { Batch, Device } from "./device.js";
import type { DeviceNetwork } from "./network.js";
import { STEP_KEYS, STEP_WORDS } from "./program.js";
import { each, float, type DeviceArray, type Launch } from "./shaders.js";

// Long enough to hide a read-back, and short enough for prompt progress and cancellation.
const BATCH_MILLISECONDS = 250;
const MOST_STEPS = 256;

/** Launches that fill `loss`, and the gradient of the network that is trained. */
export type DeviceObjective = { readonly launches: readonly Launch[]; readonly loss: DeviceArray };

/** Launches that fill `reading`, from which and the step's loss the score follows. */
export type DeviceScore = {
  readonly launches: readonly Launch[];
  readonly reading?: DeviceArray;
  of(reading: Float64Array, loss: number): number;
};

export type DevicePhase = PlannedPhase<DeviceObjective, DeviceScore>;

type Adam = { readonly moments: readonly DeviceArray[]; readonly launch: Launch };

function adamFor(device: Device, { weights, gradient }: DeviceNetwork): Adam {
  const [first, second] = [0, 1].map(() => device.zeros(weights.length));
  const { firstDecay, secondDecay, epsilon } = ADAM;
  const launch = each(
    weights.length,
    { reads: { gradient }, writes: { weights, first, second } },
    `first[i] = ${float(firstDecay)} * first[i] + ${float(1 - firstDecay)} * gradient[i];
    second[i] = ${float(secondDecay)} * second[i] + ${float(1 - secondDecay)} * gradient[i] * gradient[i];
    weights[i] -= now.stepSize * first[i] / (sqrt(second[i]) + ${float(epsilon)});`,
  );
  return { moments: [first, second], launch };
}

/** What a step's launches see as `now`. */
export function stepWords(keys: readonly number[], stepSize: number): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(STEP_WORDS);
  words.set(keys);
  new Float32Array(words.buffer)[STEP_KEYS] = stepSize;
  return words;
}

/** Adds a score's launches to a batch, and gives the function that reads it afterwards. */
function scoring(batch: Batch, { launches, reading, of }: DeviceScore): (loss: number) => number {
  batch.run(launches);
  const read = reading && batch.keep(reading);
  return (loss) => of(read?.() ?? new Float64Array(), loss);
}

/** What `phasedStepper` is on the processor. A phase's `trains` is a place among the `networks`. */
export function deviceStepper(
  networks: readonly DeviceNetwork[],
  phases: readonly DevicePhase[],
  optimiser: Optimiser,
  initial: (key: Key) => Float64Array[],
): BatchStepper<Training, StepRecord> {
  const { device } = networks[0].panel;
  const adams = networks.map((network) => adamFor(device, network));
  let batchSteps = 1;
  return {
    ...trainingRules(phases, initial),
    close: () => device.close(),
    async steps(given, keyOf, most) {
      const { phase, done: first } = placeIn(phases, given);
      const { weights } = networks[phase.trains];
      const adam = adams[phase.trains];
      // One phase's pace says nothing of the next's.
      if (first === 1) batchSteps = 1;
      const count = Math.min(batchSteps, most, phase.steps + 1 - first);
      const began = performance.now();
      const { records, moments } = await device.batch((batch) => {
        networks.forEach((network, n) => batch.write(network.weights, given.weights[n]));
        adam.moments.forEach((array, n) => batch.write(array, given.moments?.[n] ?? new Float32Array(array.length)));
        const recorded = Array.from({ length: count }, (_, n) => {
          const done = first + n;
          batch.setStep(stepWords(dropoutKeys(keyOf(n)), adamStepSize(optimiser.learningRate, done)));
          batch.run(phase.objective.launches);
          const loss = batch.keep(phase.objective.loss);
          const isStartScored = done === 1 && phase.mustImprove && phase.isCandidate(0);
          const startScore = isStartScored ? scoring(batch, phase.score) : undefined;
          batch.run([adam.launch]);
          const score = phase.isCandidate(done) ? scoring(batch, phase.score) : undefined;
          return { loss, startScore, score, weights: score || n === count - 1 ? batch.keep(weights) : undefined };
        });
        return { records: recorded, moments: adam.moments.map(batch.keep) };
      });
      const fitting = Math.floor((count * BATCH_MILLISECONDS) / (performance.now() - began));
      batchSteps = Math.max(1, Math.min(fitting, 4 * batchSteps, MOST_STEPS));

      const lastMoments = [moments[0](), moments[1]()] as const;
      const chunks: StepRecord[] = [];
      let state = given;
      for (const record of records) {
        const [loss] = record.loss();
        const next = afterStep(phases, optimiser, state, loss, () => ({
          // Weights that are neither a candidate nor the batch's last are never looked at.
          weights: record.weights?.() ?? state.weights[phase.trains],
          moments: lastMoments,
          startScore: record.startScore?.(loss),
          score: record.score?.(loss),
        }));
        state = next.state;
        chunks.push(next.chunk);
        if (state.phases.length > given.phases.length) break;
      }
      return { state, chunks };
    },
  };
}
