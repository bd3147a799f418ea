import { execFileSync, spawn, spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import headers from "node-api-headers";
import { compileAddon } from "../compile.js";

// As Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user install them.
const COMPILER = "aarch64-linux-gnu-gcc";
const LIBRARIES = "/usr/aarch64-linux-gnu";
const EMULATOR = "qemu-aarch64";
const HOST_SOURCE = fileURLToPath(new URL("addon-host.c", import.meta.url));
// Node-API's numbers for them.
const ARRAY_TYPES = { Int32Array: 5, Float32Array: 7, Float64Array: 8 };

export const canEmulate = [COMPILER, EMULATOR].every((program) => spawnSync(program, ["--version"]).status === 0);

const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

function readWhole(file, bytes) {
  for (let done = 0; done < bytes.length;) {
    const count = readSync(file, bytes, done, bytes.length - done, null);
    if (count === 0) throw new Error("The emulated addon has ended.");
    done += count;
  }
  return bytes;
}

/** The arm64 addon as users build it, whose functions run under the emulator in addon-host.c. */
export function emulatedAddon() {
  const folder = mkdtempSync(join(tmpdir(), "eigenprice-arm64-"));
  const [addon, host, ...pipes] = ["kernels.node", "host", "requests", "answers"].map((name) => join(folder, name));
  compileAddon(addon, { compiler: COMPILER, arch: "arm64" });
  execFileSync(COMPILER, [HOST_SOURCE, `-I${headers.include_dir}`, "-rdynamic", "-o", host]);

  // A kernel is called synchronously, which named pipes allow. Opening one both ways does not wait for its other end.
  execFileSync("mkfifo", pipes);
  const hostEnds = pipes.map((pipe) => openSync(pipe, "r+"));
  const emulator = spawn(EMULATOR, ["-L", LIBRARIES, host, addon], { stdio: [...hostEnds, "inherit"] });
  const [requests, answers] = [openSync(pipes[0], "w"), openSync(pipes[1], "r")];
  hostEnds.forEach((end) => closeSync(end));

  const forward = (name) => (job) => {
    const fields = Object.entries(job).filter(([, value]) => value !== undefined);
    writeFileSync(requests, `${name} ${fields.length}\n`);
    for (const [field, value] of fields) {
      const type = ARRAY_TYPES[value.constructor.name];
      writeFileSync(requests, type ? `${field} ${type} ${value.length}\n` : `${field} -1 ${value}\n`);
      if (type) writeFileSync(requests, bytesOf(value));
    }
    const [result] = readWhole(answers, new Uint8Array(1));
    for (const [, value] of fields) if (typeof value !== "number") readWhole(answers, bytesOf(value));
    return result === 1;
  };
  return {
    kernels: Object.fromEntries(["simulateAndPrice", "sumScores", "sweep"].map((name) => [name, forward(name)])),
    close() {
      emulator.kill();
      [requests, answers].forEach((end) => closeSync(end));
      rmSync(folder, { recursive: true });
    },
  };
}
