import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";

export const hasRedis = !spawnSync("redis-server", ["--version"]).error;
export const PASSWORD = "s3cret-word";

/** Resolves once a child process has printed some text. */
export function printed(child, text) {
  let output = "";
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (more) => (output += more).includes(text) && resolve());
    child.on("close", () => reject(new Error(`It ended without printing "${text}":\n${output}`)));
  });
}

export async function kill(child) {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A server of the test's own, on loopback, which keeps nothing when it stops. */
export async function startRedis(onFinished, more = []) {
  const port = await freePort();
  const flags = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--requirepass", PASSWORD, ...more];
  let server;
  const start = () => printed((server = spawn("redis-server", flags, { cwd: tmpdir() })), "Ready to accept");
  const stop = () => kill(server);
  onFinished(stop);
  await start();
  return { url: `redis://:${PASSWORD}@127.0.0.1:${port}`, start, stop, signal: (name) => server.kill(name) };
}
