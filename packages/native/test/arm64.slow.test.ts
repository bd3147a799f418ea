import { provideNative } from "@eigenprice/core/internal";
// Before the emulated addon is provided, so that the tests' own imports of it do not replace that.
import "@eigenprice/native";
import { afterAll, describe, expect, it, vi } from "vitest";
import { canEmulate, emulatedAddon } from "./emulated-addon.js";

// The model packages' own tests hold the native back end to the plain twins. Here they run again on the arm64 addon.
describe("on arm64", async () => {
  if (!canEmulate) return void it.skip("needs a cross-compiler and an emulator");
  const { kernels, close } = emulatedAddon();
  const spies = Object.keys(kernels).map((name) => vi.spyOn(kernels, name));
  provideNative(kernels);
  afterAll(close);

  await import("../../neural/test/kernels.test.js");
  await import("../../snp-auxiliary/test/mean-score.test.js");
  await import("../../term-structure/test/models.test.js");
  await import("../../term-structure/test/several-yields.test.js");

  it("has run every kernel", () => {
    for (const spy of spies) expect(spy).toHaveBeenCalled();
  });
});
