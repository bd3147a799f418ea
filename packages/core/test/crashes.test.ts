import { spawnSync } from "node:child_process";
import { mkdtemp, readdir, rm, utimes, writeFile } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { createRegistry, fit, memoryStore, serialise, SetupError } from "../src/index.js";
import { lockFolder } from "../src/node/index.js";
import { estimatorOf, plugin, stepByStep, walk, walks } from "./fixtures.js";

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

const forgiving = estimatorOf(async (_, run) => {
  const attempt = (name) => run.task(name, walk(), 1, 2).catch(() => null);
  return [await attempt("first"), await attempt("second"), await attempt("third")];
});

it("lets no estimator pass over a lost executor, or a stop, as if a resample had failed", async () => {
  const [lost, stop] = [new SetupError("no-workers", "No workers.", "Start one."), new AbortController()];
  const executor = stepByStep((count) => {
    if (count === 3) throw lost;
  });
  await expect(fit(forgiving, 1, { executor })).rejects.toBe(lost);
  expect(executor.steps).toHaveLength(3);
  const stopping = stepByStep(() => stop.abort("Stopped."));
  await expect(fit(forgiving, 1, { executor: stopping, signal: stop.signal })).rejects.toBe("Stopped.");
});

it("does not resume the work of another release", async () => {
  const [store, executor] = [memoryStore(), stepByStep()];
  for (const task of [walk(), { ...walk(), releases: { fixture: "1.2.4" } }])
    await fit(walks({ task, chains: 1 }), 1, { store, executor });
  expect(executor.steps).toHaveLength(12);
});

it.each([new Map(), new Set(), new Uint32Array(1)])("refuses to save %o, which would come back changed", (state) => {
  expect(() => serialise({ state })).toThrow(`A ${state.constructor.name} cannot be saved`);
});

it("opens, but does not run, the earlier versions that a component says it reads", async () => {
  const { saved } = await fit(estimator, 1);
  const later = (opensFrom) => {
    const definition = { ...walk.definition, version: 3, opensFrom };
    return createRegistry([{ ...plugin, components: [walks, Object.assign((given) => walk(given), { definition })] }]);
  };
  expect(later(1).restore(saved).saved).toBe(saved);
  for (const action of [() => later(1).build(saved.spec), () => later(2).restore(saved), () => later().restore(saved)])
    expect(action).toThrow('Version 1 of "walk"');
  expect(later(1).upgrade(saved.spec)).toMatchObject({ spec: { options: { task: { version: 3 } } }, raised: ["walk"] });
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
