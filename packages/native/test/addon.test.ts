import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { nativeKernels } from "@eigenprice/core";
import { availableBackends, nearestBackend, provideNative } from "@eigenprice/core/internal";
import { instructions, loadAddon } from "@eigenprice/native";
import { expect, it } from "vitest";

// The model packages hold the kernels to their plain twins. These tests are of the boundary.
const sets = Object.values(loadAddon());
const wave = (Type, length, size = 0.3) => Type.from({ length }, (_, i) => size * Math.sin(1 + 1.7 * i));
const doubles = (length, size?) => wave(Float64Array, length, size);
const floats = (length) => wave(Float32Array, length);

// prettier-ignore
const jobs = {
  simulateAndPrice: () => ({
    paths: 16, periods: 11, factors: 1, series: 2, terms: 3, exponentTerms: 2, polynomialTerms: 3,
    parentPairs: Int32Array.of(1, 1), moves: doubles(3), formulas: doubles(15).map((value) => 1 + value),
    shocks: doubles(176), latest: doubles(16), yields: doubles(352),
  }),
  sumScores: () => ({
    paths: 16, periods: 40, burnIn: 3, series: 1, meanLags: 2, garchLags: 1, degree: 2, shockCount: 1,
    threshold: 0.5, normalWeight: 0.1, initialVariance: 1, shockKinds: Int32Array.of(1), shockLags: Int32Array.of(2),
    whitening: Float64Array.of(0, 1), derivatives: doubles(2), weights: doubles(9).map(Math.abs),
    values: doubles(640, 1), sums: doubles(9),
  }),
  sweep: () => ({
    rows: 70, layers: 2, tanhHead: 0, firstRow: 5, key: -3, threshold: 2 ** 30, scale: 4 / 3,
    sizes: Int32Array.of(3, 20, 1), weights: floats(101), x: floats(210), outputs: floats(70),
    seeds: floats(70), targets: floats(70), gradient: floats(101), slopes: floats(210),
  }),
};

it("is the fastest back end wherever it could be built and run", () => {
  const hasAvx2 = existsSync("/proc/cpuinfo") && readFileSync("/proc/cpuinfo", "utf8").includes(" avx2 ");
  const isSuited = hasAvx2 || process.arch === "arm64";
  if (isSuited && spawnSync("cc", ["--version"]).status === 0) expect(instructions).toMatch(/^(avx|neon)/);
  expect(availableBackends()[0]).toMatch(instructions ? "native" : "wasm");
});

it("builds and loads without a compiler, and then refuses only a request for itself", () => {
  const build = spawnSync(process.execPath, [fileURLToPath(new URL("../build.js", import.meta.url))], {
    env: { ...process.env, CC: "no-such-compiler" },
    encoding: "utf8",
  });
  expect(build).toMatchObject({ status: 0, stderr: expect.stringContaining("WebAssembly will run") });
  expect(loadAddon("./absent.node")).toEqual({});
  provideNative(undefined);
  try {
    expect(availableBackends()).not.toContain("native");
    expect(nearestBackend("native")).toMatch("wasm");
    expect(nativeKernels("wasm")).toBeUndefined();
    expect(() => nativeKernels("native")).toThrow(/not built or not loaded/);
  } finally {
    provideNative(sets[0]);
  }
});

for (const [name, jobOf] of sets.length > 0 ? Object.entries(jobs) : []) {
  it(`${name} gives the same for every width of vector`, () => {
    const [first, ...others] = sets.map((set) => {
      const job = jobOf();
      expect(set[name](job)).toBe(true);
      return Object.values(job).flatMap((value) => (typeof value === "number" ? [] : [...value]));
    });
    expect(first.every(Number.isFinite)).toBe(true);
    const tolerance = name === "sweep" ? 1e-5 : 1e-10;
    for (const other of others) other.forEach((value, i) => expect(Math.abs(value - first[i])).toBeLessThan(tolerance));
  });

  it(`${name} refuses a field of the wrong type, length or range`, () => {
    const job = jobOf();
    for (const [field, value] of Object.entries(job)) {
      const wrong: unknown[] = [null, "1"];
      if (typeof value !== "number") wrong.push(value.subarray(1), [...value], new Uint8Array(value.length));
      else if (!/threshold|normalWeight|initialVariance|scale|key/.test(field)) wrong.push(-1, 1.5, NaN, 2 ** 40);
      if (value instanceof Int32Array) wrong.push(value.with(0, -1), value.with(0, 2 ** 20));
      for (const given of wrong) expect(() => sets[0][name]({ ...job, [field]: given }), field).toThrow(RangeError);
    }
    expect(() => sets[0][name]()).toThrow();
  });
}
