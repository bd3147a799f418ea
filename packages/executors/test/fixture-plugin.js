import { threadId } from "node:worker_threads";
import { defineComponent, digest, InputError } from "@eigenprice/core";
import { z } from "zod";

const release = { name: "fixture", version: "1.0.0" };
const define = (use, kind, options, create) =>
  defineComponent({ use, version: 1, kind, release, description: use, options }, create);

export const walk = define("walk", "task", z.strictObject({ decay: z.number() }), ({ decay }) => ({
  open: async (input) => ({
    init: () => input.slice(),
    step(state, key) {
      const shock = parseInt(digest(key).slice(0, 8), 16) / 2 ** 32;
      return { state: state.map((value, i) => decay * value + shock * input[i]), chunk: shock };
    },
  }),
}));

export const walks = define("walks", "estimator", z.strictObject({}), () => ({
  async estimate(data, run) {
    const tasks = Array.from({ length: 14 }, (_, i) => run.task(`walks/${i}`, walk({ decay: (i % 7) / 7 }), data, 20));
    return { report: {}, payload: await Promise.all(tasks) };
  },
  restore: (saved) => ({ saved, report: saved.report }),
}));

const behaviours = {
  identify: () => threadId,
  echo: (input) => input,
  burn(seconds) {
    const before = process.cpuUsage();
    const spent = ({ user, system }) => (user + system) / 1e6;
    while (spent(process.cpuUsage(before)) < seconds);
    return threadId;
  },
  // Holds the thread until the test opens the gate.
  wait: (gate) => void Atomics.wait(gate, 0, 0),
  refuse() {
    throw new InputError("too-flat", "The series is flat.", "Choose another.");
  },
  throw() {
    throw new RangeError("A fault in the task.");
  },
  exit: () => process.exit(3),
};

export const probe = define("probe", "task", z.strictObject({ does: z.string() }), ({ does }) => ({
  async open(input) {
    if (does === "crash") await new Promise(() => process.nextTick(behaviours.throw));
    return { init: () => null, step: () => ({ state: behaviours[does](input) ?? null }) };
  },
}));

export const plugin = { contract: 1, ...release, components: [walk, walks, probe] };
