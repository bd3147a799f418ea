import { readdirSync, readFileSync } from "node:fs";
import { instructions } from "@eigenprice/native";
import { afterEach, expect, it, vi } from "vitest";
import { jobs } from "./built-ins.js";
import { workspace } from "./run-cli.js";

const { run, path, write } = workspace();
const config = { data: { file: "us-six-month", from: "1985", to: "1999" }, estimator: jobs.snp.estimator.spec };
write("any.json", JSON.stringify(config));
write("native.json", JSON.stringify({ ...config, backend: "native" }));
afterEach(() => vi.unstubAllEnvs());

async function backendOfFit(out) {
  expect((await run("run", "any.json", "--out", out)).status).toBe(0);
  const saved = readdirSync(path(out)).find((name) => name.endsWith(".fit.json"));
  return JSON.parse(readFileSync(path(out, saved), "utf8")).backend;
}

it("fits on the addon where it is built, and records that", async () => {
  expect(await backendOfFit("with")).toMatch(instructions ? "native" : "wasm");
});

it("without the addon runs WebAssembly, and refuses a config that names it", async () => {
  vi.stubEnv("NODE_OPTIONS", "--no-addons");
  expect(await backendOfFit("without")).toMatch("wasm");
  expect(await run("run", "native.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--backend wasm"),
  });
});
