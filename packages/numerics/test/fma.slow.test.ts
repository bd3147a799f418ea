import { setFlagsFromString } from "node:v8";
import { availableBackends, nearestBackend } from "@eigenprice/core/internal";
import { describe, expect, it } from "vitest";
import { buildFor } from "../src/internal.js";

const builds = { standard: Uint8Array.of(1), fused: Uint8Array.of(2) };
const offerFma = (on) => setFlagsFromString(`--${on ? "" : "no-"}experimental-wasm-relaxed-simd`);

// After Node 20 relaxed SIMD needs no flag, and the model packages' tests cover it by themselves.
describe("with fused multiply-add", async () => {
  if (!process.versions.node.startsWith("20.")) return void it.skip("needs Node 20");
  offerFma(true);

  it("offers wasm-fma before wasm, and gives it alone the fused build", () => {
    expect(availableBackends().slice(-3)).toEqual(["wasm-fma", "wasm", "plain"]);
    expect(nearestBackend("wasm-fma")).toBe("wasm-fma");
    expect(buildFor("wasm-fma", builds)).toBe(builds.fused);
    for (const backend of ["native", "wasm", "gpu"]) expect(buildFor(backend, builds)).toBe(builds.standard);
  });

  // These hold every available back end to the plain twins.
  await import("../../neural/test/kernels.test.js");
  await import("../../snp-auxiliary/test/mean-score.test.js");
  await import("../../term-structure/test/models.test.js");
  await import("../../term-structure/test/several-yields.test.js");

  it("refuses wasm-fma on an engine without it, but opens its saved fits", () => {
    offerFma(false);
    expect(availableBackends()).not.toContain("wasm-fma");
    expect(nearestBackend("wasm-fma")).toBe("wasm");
    expect(() => buildFor("wasm-fma", builds)).toThrow(/no fused multiply-add/);
  });
});
