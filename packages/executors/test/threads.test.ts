import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { threadId } from "node:worker_threads";
import { fit, type Plain, type Slice } from "@eigenprice/core";
import { afterEach, describe, expect, it } from "vitest";
import { inline } from "../dist/index.js";
import { threads, type ThreadsExecutor } from "../dist/node.js";
import { probe, walks } from "./fixture-plugin.js";

const fixture = new URL("./fixture-plugin.js", import.meta.url).href;
const { signal } = new AbortController();
const opened: ThreadsExecutor[] = [];

function open(count: number, plugins = [fixture]): ThreadsExecutor {
  opened.push(threads({ plugins, count }));
  return opened[opened.length - 1];
}

function slice(does: string, input: Plain = null, stepperId = does): Slice {
  return { task: probe({ does }), input, backend: "plain", stepperId, key: "1", state: null, from: 0, to: 1 };
}

afterEach(() => Promise.all(opened.splice(0).map((executor) => executor.close())));

describe("threads", () => {
  it("gives the inline executor's results", async () => {
    const data = Float64Array.of(0.1, -2, Math.PI);
    const expected = await fit(walks(), data, { executor: inline() });
    expect((await fit(walks(), data, { executor: open(2) })).saved).toEqual(expected.saved);
  });

  it("uses as many threads as it is allowed", async () => {
    const executor = open(2);
    const results = await Promise.all(Array.from({ length: 8 }, () => executor.run(slice("identify"), signal)));
    expect(new Set(results.map(({ state }) => state)).size).toBe(2);
  });

  describe("with brief tasks", () => {
    const { signal } = new AbortController();
    const brief = (does: string, input: Plain = null): Slice => ({
      ...slice(does, input),
      task: { ...probe({ does }), isBrief: true },
    });
    const ranHere = async (executor: ThreadsExecutor, slices: Slice[]) =>
      (await Promise.all(slices.map((each) => executor.run(each, signal)))).map(({ state }) => state === threadId);

    it("keeps them on the calling thread until they add up", async () => {
      const slices = [brief("identify"), brief("burn", 1.01), brief("identify")];
      expect(await ranHere(open(1), slices)).toEqual([true, true, false]);
    });

    it("sends them to threads that another task has started", async () => {
      expect(await ranHere(open(1), [slice("identify"), brief("identify")])).toEqual([false, false]);
    });

    it("carries on after one fails, and refuses them once closed", async () => {
      const executor = open(1);
      await expect(executor.run(brief("refuse"), signal)).rejects.toMatchObject({ code: "too-flat" });
      expect(await ranHere(executor, [brief("identify")])).toEqual([true]);
      await executor.close();
      await expect(executor.run(brief("identify"), signal)).rejects.toThrow("closed");
    });
  });

  it("sends an input once, and again after the worker has dropped it", async () => {
    const executor = open(1);
    const echo = async (input: Plain, stepperId: string) =>
      (await executor.run(slice("echo", input, stepperId), signal)).state;
    // Reading this input fails, so it shows whether a copy was made.
    const unreadable = {
      get value(): never {
        throw new Error("copied");
      },
    };
    expect(await echo(7, "a")).toBe(7);
    expect(await echo(unreadable, "a")).toBe(7);
    for (const other of ["b", "c", "d", "e"]) await echo(other, other);
    expect(await echo(7, "a")).toBe(7);
  });

  it("passes on an InputError with its code and remedy, and other errors as they are", async () => {
    const executor = open(1);
    const refusal = { name: "InputError", code: "too-flat", message: "The series is flat.", remedy: "Choose another." };
    await expect(executor.run(slice("refuse"), signal)).rejects.toMatchObject(refusal);
    await expect(executor.run(slice("throw"), signal)).rejects.toThrow("A fault in the task.");
  });

  it.each([
    ["exit", /exited with code 3/],
    ["crash", /A fault in the task/],
  ])("reports a worker's %s and carries on with a new one", async (does, message) => {
    const executor = open(1);
    const [failed, next] = [executor.run(slice(does), signal), executor.run(slice("echo", 5), signal)];
    await expect(failed).rejects.toThrow(message);
    expect((await next).state).toBe(5);
  });

  it("rejects queued slices on abort and lets the running one finish", async () => {
    const executor = open(1);
    const gate = new Int32Array(new SharedArrayBuffer(4));
    const stop = new AbortController();
    const running = executor.run(slice("wait", gate), stop.signal);
    const queued = executor.run(slice("echo", 1), stop.signal);
    const unrelated = executor.run(slice("echo", 2, "other"), signal);
    stop.abort(new Error("Stopped."));
    await expect(queued).rejects.toThrow("Stopped.");
    Atomics.store(gate, 0, 1);
    Atomics.notify(gate, 0);
    expect((await running).reached).toBe(1);
    expect((await unrelated).state).toBe(2);
    await expect(executor.run(slice("echo"), stop.signal)).rejects.toThrow("Stopped.");
  });

  it("rejects unfinished and later slices when closed", async () => {
    const executor = open(1);
    const gate = new Int32Array(new SharedArrayBuffer(4));
    const unfinished = Promise.allSettled([slice("wait", gate), slice("echo")].map((s) => executor.run(s, signal)));
    await executor.close();
    expect((await unfinished).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
    await expect(executor.run(slice("echo"), signal)).rejects.toThrow("closed");
  });

  it("refuses bad options, a module that is no plugin and a task that no plugin defines", async () => {
    expect(() => threads({ plugins: [fixture], count: 0 })).toThrow("option `count`");
    expect(() => threads({ plugins: ["./plugin.js"] })).toThrow("option `plugins`");
    await expect(open(1, ["node:path"]).run(slice("echo"), signal)).rejects.toMatchObject({ code: "not-a-plugin" });
    await expect(open(1, []).run(slice("echo"), signal)).rejects.toMatchObject({ code: "unknown-component" });
  });

  it("keeps the process alive while it works, and no longer", async () => {
    const script = `
      import { threads } from ${JSON.stringify(new URL("../dist/node.js", import.meta.url).href)};
      const task = { spec: { use: "probe", version: 1, options: { does: "echo" } } };
      const slice = { task, input: "done", backend: "plain", stepperId: "a", key: "1", state: null, from: 0, to: 1 };
      const executor = threads({ plugins: [${JSON.stringify(fixture)}] });
      console.log((await executor.run(slice, new AbortController().signal)).state);`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
    expect(stdout).toBe("done\n");
  });
});
