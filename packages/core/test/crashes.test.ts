import { spawnSync } from "node:child_process";
import { mkdtemp, readdir, rm, utimes, writeFile } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { fit, memoryStore } from "../src/index.js";
import { lockFolder } from "../src/node/index.js";
import { stepByStep, walk, walks } from "./fixtures.js";

const estimator = walks({ task: walk(), chains: 1 });

it("computes again a record that is damaged but still JSON", async () => {
  const sound = memoryStore();
  const expected = await fit(estimator, 1, { store: sound });
  const damage = (text) => text?.replace(/\.(\d)/, (_, digit) => `.${(Number(digit) + 1) % 10}`);
  const store = { ...sound, get: async (name) => damage(await sound.get(name)) };
  expect(await fit(estimator, 1, { store })).toEqual(expected);
});

it("gives up a step that outlasts a stop, and keeps those before it", async () => {
  const [store, stop, quick] = [memoryStore(), new AbortController(), stepByStep()];
  const run = (slice, signal) =>
    slice.from < 4 ? quick.run(slice, signal) : new Promise(() => stop.abort("Stopped."));
  await expect(fit(estimator, 1, { store, executor: { run }, signal: stop.signal })).rejects.toBe("Stopped.");
  const executor = stepByStep();
  expect(await fit(estimator, 1, { store, executor })).toEqual(await fit(estimator, 1));
  expect(executor.steps).toHaveLength(2);
});

it("reports a failure to save, and not the stop that led to it", async () => {
  const stop = new AbortController();
  const store = { ...memoryStore(), put: () => new Promise((_, reject) => setTimeout(reject, 5, "Full.")) };
  const executor = stepByStep(() => stop.abort("Stopped."));
  await expect(fit(walks({ task: walk() }), 1, { store, executor, signal: stop.signal })).rejects.toBe("Full.");
});

it("gives a folder to one run at a time, whatever dead runs have left there", async () => {
  const folder = await mkdtemp(join(tmpdir(), "lock-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const remote = join(folder, ".running-1-0@elsewhere");
  await writeFile(join(folder, `.running-${spawnSync("true").pid}-0@${hostname()}`), "");
  await writeFile(remote, "");
  await expect(lockFolder(folder)).rejects.toThrow("process 1 on elsewhere");
  await utimes(remote, 0, 0);

  const rivals = await Promise.allSettled([lockFolder(folder), lockFolder(folder)]);
  expect(rivals.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  await rivals[0].value();
  expect(await readdir(folder)).toEqual([]);
});
