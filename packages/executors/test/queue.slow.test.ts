import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "node:tls";
import { inspect } from "node:util";
import { checkExecutor, plugin as conformance } from "@eigenprice/conformance";
import { inline } from "@eigenprice/core";
import { Redis } from "ioredis";
import { describe, expect, it, vi } from "vitest";
import { threads } from "../dist/node.js";
import { queue, serveQueue } from "../dist/queue.js";
import { gate, plugin } from "./gate-plugin.js";
import { freePort, hasRedis, kill, PASSWORD, printed, startRedis } from "./redis.js";

const urlOf = (path) => new URL(path, import.meta.url).href;
const plugins = [urlOf("gate-plugin.js"), urlOf("../../conformance/dist/index.js")];
// Over two parts.
const values = new Float64Array(1_100_000).fill(1);
const answer = { reached: 1, state: values.length, chunks: [true] };
const eventually = (check) => vi.waitFor(check, { timeout: 120_000 });
const refusal = (work) => work.then(expect.unreachable, (error) => error);

async function setUp({ onTestFinished }) {
  const server = await startRedis(onTestFinished);
  const folder = mkdtempSync(join(tmpdir(), "queue-"));
  const redis = new Redis(server.url).on("error", () => {});
  onTestFinished(() => rmSync(folder, { recursive: true }));
  onTestFinished(() => redis.disconnect());
  async function worker() {
    const options = JSON.stringify({ url: server.url, plugins, threads: 1 });
    const code = `import("${urlOf("../dist/queue.js")}").then((m) => m.serveQueue({ ...${options}, onNotice: console.log }))`;
    const child = spawn(process.execPath, ["-e", code]);
    onTestFinished(() => kill(child));
    await printed(child, "Serving");
    return child;
  }
  async function connect(options = {}) {
    const executor = await queue({ url: server.url, plugins: [plugin], patience: 120, ...options });
    onTestFinished(executor.close);
    const run = (stepperId = "first", signal = new AbortController().signal, task = gate()) =>
      executor.run({ task, input: { folder, values }, backend: "wasm", stepperId, key: "1", from: 0, to: 1 }, signal);
    return { executor, run };
  }
  const begun = (count) => eventually(() => expect(readFileSync(join(folder, "begun"))).toHaveLength(count));
  return { server, redis, worker, connect, begun, open: () => writeFileSync(join(folder, "open"), "") };
}

it("inline and threads conform", async ({ onTestFinished }) => {
  const pool = threads({ plugins, count: 2 });
  onTestFinished(pool.close);
  for (const executor of [inline(), pool]) expect(await checkExecutor(executor)).not.toEqual([]);
});

it.each([`http://:${PASSWORD}@127.0.0.1`, `redis://me:12/${PASSWORD}@127.0.0.1`, `:${PASSWORD}@127.0.0.1`])(
  "refuses the address %s without repeating it",
  async (url) => {
    const error = await refusal(queue({ url, plugins: [] }));
    expect(error.code).toBe("invalid-queue");
    expect(inspect(error)).not.toContain(PASSWORD);
  },
);

it("sends the server's name under TLS", async ({ onTestFinished }) => {
  const names = [];
  const server = createServer({ SNICallback: (name, done) => done(new Error(`${names.push(name)}`)) });
  await once(server.listen(0, "localhost"), "listening");
  onTestFinished(() => void server.close());
  await refusal(queue({ url: `rediss://localhost:${server.address().port}`, plugins: [] }));
  expect(names[0]).toBe("localhost");
});

describe.skipIf(!hasRedis).concurrent("the queue", () => {
  it("conforms, and runs only what its workers were started with", async (context) => {
    const { worker, connect } = await setUp(context);
    await worker();
    const { executor, run } = await connect({ plugins: [conformance] });
    expect(await checkExecutor(executor)).not.toEqual([]);
    const stranger = { spec: { use: "stranger", version: 1, options: {} } };
    expect(await refusal(run("other", undefined, stranger))).toMatchObject({
      code: "unknown-component",
      isSetup: true,
    });

    const withRelease = (release) => ({
      ...plugin,
      components: [Object.assign(() => {}, { definition: { ...gate.definition, release } })],
    });
    const newer = await refusal(connect({ plugins: [withRelease({ name: "gate", version: "2.0.0" })] }));
    expect(newer.message).toMatch(/have gate 1\.0\.0, not 2\.0\.0/);
    const absent = await refusal(connect({ plugins: [withRelease({ name: "other", version: "1.0.0" })] }));
    expect(absent.remedy).toContain('`plugin: "other"`');
    expect((await refusal(connect({ plugins: [{ ...plugin, build: "edited" }] }))).message).toContain("another build");
    expect((await refusal(connect({ backend: "native" }))).remedy).toContain('`backend: "wasm"`');
  });

  it("sends a large array once, again if the server loses it, and removes it at the end", async (context) => {
    const { worker, connect, open, redis } = await setUp(context);
    const first = await worker();
    const { executor, run } = await connect();
    open();
    expect(await Promise.all([run("a"), run("b")])).toEqual([answer, answer]);
    const keys = await redis.keys("eigenprice:array:*");
    expect(keys).toHaveLength(2);
    await Promise.all([redis.del(keys), kill(first), worker()]);
    expect(await run("a")).toEqual(answer);
    await executor.close();
    await eventually(async () => expect(await redis.keys("eigenprice:[ai]*")).toEqual([]));
  });

  it("loses nothing when a worker is killed in a job", async (context) => {
    const { worker, connect, begun, open } = await setUp(context);
    const first = await worker();
    const result = (await connect()).run();
    await begun(1);
    await kill(first);
    open();
    await worker();
    expect(await result).toEqual(answer);
  });

  it("takes one answer from a job that is delivered twice", async (context) => {
    const { worker, connect, begun, open } = await setUp(context);
    const first = await worker();
    const { run } = await connect();
    const result = run();
    await begun(1);
    first.kill("SIGSTOP");
    await worker();
    await begun(2);
    first.kill("SIGCONT");
    open();
    expect(await result).toEqual(answer);
    expect(await Promise.all([run("a"), run("b")])).toEqual([answer, answer]);
  });

  it("loses nothing when Redis restarts empty", async (context) => {
    const { server, worker, connect, begun, open } = await setUp(context);
    await worker();
    const { run } = await connect();
    const results = Promise.all([run("running"), run("waiting")]);
    await begun(1);
    await server.stop();
    await server.start();
    open();
    expect(await results).toEqual([answer, answer]);
  });

  it("gives up on absent workers, and on a server that freezes, and stops when asked", async (context) => {
    const { server, connect, worker } = await setUp(context);
    const { run } = await connect({ patience: 1 });
    expect(await refusal(run())).toMatchObject({
      code: "no-workers",
      isSetup: true,
      remedy: expect.stringContaining("eigenprice worker"),
    });
    await worker();
    const patient = await connect({ patience: 2 });
    server.signal("SIGSTOP");
    const controller = new AbortController();
    const stopped = refusal(patient.run("stopped", controller.signal));
    controller.abort("Stopped.");
    expect(await stopped).toBe("Stopped.");
    expect(await refusal(patient.run())).toMatchObject({ code: "queue-server" });
  });

  it("refuses a cluster, for a run and for a worker", async ({ onTestFinished }) => {
    const folder = mkdtempSync(join(tmpdir(), "cluster-"));
    const flags = ["--cluster-enabled", "yes", "--cluster-config-file", join(folder, "nodes.conf")];
    // The default is the server's port plus 10,000, which may be past the last one.
    flags.push("--cluster-port", await freePort());
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const { url } = await startRedis(onTestFinished, flags);
    const redis = new Redis(url);
    onTestFinished(() => redis.disconnect());
    await redis.call("CLUSTER", "ADDSLOTS", ...Array(16_384).keys());
    await eventually(async () => expect(await redis.cluster("INFO")).toContain("cluster_state:ok"));
    for (const start of [queue, serveQueue])
      expect(await refusal(start({ url, plugins: [] }))).toMatchObject({ code: "queue-cluster", isSetup: true });
  });

  it("tells the worker's log and the run of an error that the server keeps giving a worker", async (context) => {
    const { worker, connect, redis } = await setUp(context);
    const told = printed(await worker(), "NOPERM");
    const { run } = await connect({ patience: 1 });
    await redis.acl("SETUSER", "default", "-bzpopmin");
    await told;
    await eventually(async () => expect((await refusal(connect())).message).toMatch(/cannot take jobs \(NOPERM/));
    expect(await refusal(run())).toMatchObject({ code: "queue-server" });
  });

  it("leaves nothing that would not expire, and passes over a job that has", async (context) => {
    const { worker, connect, begun, open, redis } = await setUp(context);
    const first = await worker();
    const { run } = await connect();
    const results = Promise.all([run("running"), run("waiting")]);
    await begun(1);
    const jobKeys = () => redis.keys("eigenprice:jobs-*-1");
    await eventually(async () => expect(await jobKeys()).toHaveLength(2));
    await kill(first);
    await eventually(async () => {
      const keys = await redis.keys("*");
      const lives = await Promise.all(keys.map((key) => redis.ttl(key)));
      expect(keys.filter((_, i) => lives[i] === -1 || lives[i] > 900)).toEqual([]);
    });
    await redis.del(await jobKeys());
    open();
    await worker();
    expect(await results).toEqual([answer, answer]);
    await eventually(async () => expect(await redis.keys("eigenprice:jobs-*-[0-9]")).toEqual([]));
  });

  it("names a full server, a wrong password and an unreachable server, and never the password", async (context) => {
    const { server, connect, worker, redis } = await setUp(context);
    await worker();
    const { run } = await connect();
    await connect({ url: server.url.replace(`:${PASSWORD}`, "default"), password: PASSWORD });
    await redis.config("SET", "maxmemory", "4mb");
    const errors = [await refusal(run()), await refusal(connect({ url: server.url.replace("@", "-not@") }))];
    await server.stop();
    errors.push(await refusal(connect()));
    expect(errors.map(({ message }) => /OOM|WRONGPASS|ECONNREFUSED/.exec(message)?.[0])).toEqual([
      "OOM",
      "WRONGPASS",
      "ECONNREFUSED",
    ]);
    expect(inspect(errors, { depth: null })).not.toContain(PASSWORD);
  });
});
