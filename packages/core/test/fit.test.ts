import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { fit, memoryStore, type FitOptions, type Progress } from "../src/index.js";
import { fileStore } from "../src/node/index.js";
import { estimatorOf, stepByStep, walk, walks } from "./fixtures.js";

async function chains(steps: number, options: FitOptions = {}, start = 1, decay = 0.5): Promise<number[][]> {
  return (await fit(walks({ task: walk({ decay }), steps }), start, options)).saved.payload as number[][];
}

/** Makes every step look slow, so that each is followed by a checkpoint. */
function slowClock(): void {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 10_000));
}

afterEach(() => vi.restoreAllMocks());

describe("fit", () => {
  it("depends on the seed and the task's name, not on how steps are sliced", async () => {
    const result = await chains(6);
    expect(await chains(6, { executor: stepByStep() })).toEqual(result);
    expect(await chains(6, { seed: 2 })).not.toEqual(result);
    expect(result[0]).not.toEqual(result[1]);
  });

  it("refuses bad options", async () => {
    await expect(chains(1, { seed: 1.5 })).rejects.toMatchObject({ code: "invalid-option" });
    await expect(chains(1, { threads: 2 } as FitOptions)).rejects.toMatchObject({ code: "unknown-option" });
  });

  it("gives each inner fit its own keys and stage", async () => {
    const inner = walks({ task: walk(), chains: 1 });
    const outer = estimatorOf(async (_, run) => {
      const fits = await Promise.all([0, 1].map((i) => run.fit(`windows/${i}`, inner, 1)));
      return fits.map(({ saved }) => saved.payload);
    });
    const events: Progress[] = [];
    const { saved } = await fit(outer, null, { onProgress: (event) => events.push(event) });
    const [first, second] = saved.payload as number[][][];
    expect(first).not.toEqual(second);
    expect(events.at(-1)).toMatchObject({ stage: "windows: chains", done: 12, total: 12 });
  });

  it("reports every step, and never goes backwards", async () => {
    const events: Progress[] = [];
    await chains(3, { executor: stepByStep(), onProgress: (event) => events.push(event) });
    const done = events.map((event) => event.done);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
    expect([...new Set(done)]).toEqual([0, 1, 2, 3, 4, 5, 6]);
    expect(events.at(-1)).toMatchObject({ stage: "chains", done: 6, total: 6 });
  });
});

describe.each(["at the end", "after every step"])("checkpoints written %s", (when) => {
  const setClock = () => when === "after every step" && slowClock();

  it.each([1, 4, 9])("resume an abort after %i steps without redoing any", async (stopAt) => {
    setClock();
    const [store, stop] = [memoryStore(), new AbortController()];
    const before = stepByStep((count) => count === stopAt && stop.abort(new Error("Stopped.")));
    await expect(chains(6, { store, executor: before, signal: stop.signal })).rejects.toThrow("Stopped.");
    const after = stepByStep();
    expect(await chains(6, { store, executor: after })).toEqual(await chains(6));
    expect(before.steps.length + after.steps.length).toBe(12);
  });

  it("extend a task, and still serve the shorter request", async () => {
    setClock();
    const [store, executor] = [memoryStore(), stepByStep()];
    for (const steps of [4, 7, 4, 7]) expect(await chains(steps, { store, executor })).toEqual(await chains(steps));
    expect(executor.steps).toHaveLength(14);
  });

  it("give the right answer to requests in any order", async () => {
    setClock();
    const store = memoryStore();
    for (const steps of [7, 3, 9, 5, 1, 7]) {
      expect(await chains(steps, { store, executor: stepByStep() })).toEqual(await chains(steps));
    }
  });
});

describe("checkpoints", () => {
  it("are not shared between seeds, back ends, inputs or specs", async () => {
    const [store, executor] = [memoryStore(), stepByStep()];
    await chains(1, { store, executor });
    await chains(1, { store, executor, seed: 2 });
    await chains(1, { store, executor, backend: "plain" });
    await chains(1, { store, executor }, 2);
    await chains(1, { store, executor }, 1, 0.9);
    expect(executor.steps).toHaveLength(10);
  });

  it("keep the work done before a failure", async () => {
    const store = memoryStore();
    const failing = stepByStep((count) => {
      if (count === 5) throw new Error("Broken.");
    });
    await expect(chains(6, { store, executor: failing })).rejects.toThrow("Broken.");
    const after = stepByStep();
    expect(await chains(6, { store, executor: after })).toEqual(await chains(6));
    expect(after.steps).toHaveLength(12 - (failing.steps.length - 1));
  });

  it("are computed again when a file is torn", async () => {
    const root = await mkdtemp(join(tmpdir(), "checkpoints-"));
    onTestFinished(() => rm(root, { recursive: true }));
    const folder = join(root, "not-yet-made");
    const store = fileStore(folder);
    const expected = await chains(6, { store });
    const names = await readdir(folder);
    expect(names).toHaveLength(4);
    for (const name of names) {
      await writeFile(join(folder, name), '{"reached":6,"chu');
      const executor = stepByStep();
      expect(await chains(6, { store, executor })).toEqual(expected);
      expect(executor.steps).toHaveLength(6);
    }
  });
});

it("traces each chunk once, whether it is restored, new, or asked for again", async () => {
  const store = memoryStore();
  const trace = (chunks) => ({ group: "Walks", line: "1", axis: "Step", values: { x: chunks } });
  const longer = (lengths) =>
    estimatorOf(async (_, run) => {
      let chunks;
      for (const steps of lengths) ({ chunks } = await run.task("walk", walk(), 1, steps, trace));
      return chunks;
    });
  await fit(longer([3]), 1, { store });
  const seen = [];
  const onTrace = ({ values }) => seen.push(...values.x);
  const result = await fit(longer([5, 8]), 1, { store, onTrace, executor: stepByStep() });
  expect(seen).toHaveLength(8);
  expect(seen).toEqual(result.saved.payload);
});
