import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { deserialise, digest, fit, loadFit, parseSavedFit, saveFit, serialise } from "../src/index.js";
import { plugin, refusal, walk, walks } from "./fixtures.js";

describe("serialise", () => {
  it("keeps every number and array type", () => {
    const value = fc.record({
      numbers: fc.array(fc.double()),
      arrays: fc.tuple(fc.float64Array(), fc.float32Array(), fc.int32Array(), fc.uint8Array()),
      others: fc.tuple(fc.string({ unit: "binary" }), fc.boolean(), fc.constant(null)),
    });
    const property = fc.property(value, (plain) => void expect(deserialise(serialise(plain))).toEqual(plain));
    fc.assert(property, { seed: 1 });
    const awkward = [-0, NaN, Infinity, -Infinity, Number.MIN_VALUE];
    expect(deserialise(serialise(awkward))).toEqual(awkward);
  });

  it("keeps only a view's own bytes, with a NaN's payload", () => {
    const bits = BigUint64Array.of(1n, 0x7ff8_0000_dead_beefn, 2n);
    const restored = deserialise(serialise(new Float64Array(bits.buffer, 8, 1))) as Float64Array;
    expect([...new BigUint64Array(restored.buffer)]).toEqual([bits[1]]);
  });
});

describe("digest", () => {
  it("is the SHA-256 of JSON with sorted keys", () => {
    expect(digest({ b: [1], a: "é" })).toBe(createHash("sha256").update('{"a":"é","b":[1]}').digest("hex"));
  });

  it("tells apart values that JSON or their bytes would confuse", () => {
    const values = [null, NaN, Infinity, -Infinity, "NaN", [0], new Float32Array(1), new Int32Array(1)];
    expect(new Set(values.map((value) => digest(value))).size).toBe(values.length);
  });
});

describe("a saved fit", async () => {
  const fresh = await fit(walks({ task: walk() }), 1, { seed: 7, backend: "plain" });
  const text = saveFit(fresh);

  it("loads as it was, with its provenance", () => {
    expect(loadFit(text, [plugin])).toEqual(fresh);
    const versions = { fixture: "1.2.3", "@eigenprice/core": expect.any(String) };
    expect(parseSavedFit(text)).toMatchObject({ seed: 7, backend: "plain", dataDigest: digest(1), versions });
  });

  it("needs its plugin to load", () => {
    expect(refusal(() => loadFit(text, []))).toMatchObject({ code: "unknown-component" });
  });

  it.each([
    ["not-a-saved-fit", "not complete JSON", text.slice(0, -9)],
    ["not-a-saved-fit", '"format"', "[]"],
    ["not-a-saved-fit", '"report.terms"', text.replace('"terms"', '"other"')],
    ["newer-format", "format 2", '{"format":2}'],
  ])("is refused with %s: %s", (code, mention, broken) => {
    const message = expect.stringMatching(new RegExp(`^a.json .*${mention}`));
    expect(refusal(() => parseSavedFit(broken, "a.json"))).toMatchObject({ code, message });
  });
});
