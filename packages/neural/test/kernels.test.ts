import { availableBackends } from "@eigenprice/core/internal";
import "@eigenprice/native";
import { randomStream } from "@eigenprice/numerics";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fillMask } from "../src/kernels/dropout.js";
import { layersOf } from "../src/kernels/kernel.js";
import { kernelFor } from "../src/kernels/open.js";

const random = randomStream("kernels");

it("drops units at the stated rate, independently of their neighbours", () => {
  const mask = new Float64Array(8);
  let [dropped, pairs] = [0, 0];
  const count = 20_000;
  for (let row = 0; row < count; row++) {
    fillMask(mask, { key: 7, keep: 0.8 }, 0, row);
    dropped += Number(mask[1] === 0);
    pairs += Number(mask[1] === 0 && mask[5] === 0);
  }
  expect(Math.abs(dropped / count - 0.2)).toBeLessThan(4 * Math.sqrt(0.16 / count));
  expect(Math.abs(pairs / count - 0.04)).toBeLessThan(4 * Math.sqrt(0.04 / count));
});

it("gives the same from each fast kernel as from their twin, for any layer sizes", async () => {
  const size = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.constantFrom(24, 32, 40, 46, 64, 72, 130));
  const shapes = fc.record({
    inputs: size,
    hidden: fc.array(size, { maxLength: 3 }),
    outputs: fc.constantFrom(1, 1, 1, 5, 8, 12, 40),
    head: fc.constantFrom("linear", "tanh"),
  });
  const property = fc.asyncProperty(
    shapes,
    fc.constantFrom(0, 1, 63, 65, 300),
    fc.boolean(),
    async (shape, count, drop) => {
      const layers = layersOf(shape);
      const floats = (length) => Float32Array.from(random.normals(length));
      const weights = Float64Array.from(floats(layers.at(-1).end), (value) => value / 8);
      const outputCount = count * shape.outputs;
      const [x, seeds, shift] = [floats(count * shape.inputs), floats(outputCount), random.normals(layers[0].units)];
      const targets = drop && shape.outputs === 1 && shape.head === "linear" ? floats(count) : undefined;
      const results = [];
      for (const backend of availableBackends()) {
        const kernel = await kernelFor(shape, backend);
        const [outputs, gradient, slopes] = [outputCount, weights.length, x.length].map(kernel.floats);
        kernel.load(weights);
        const sweep = { x, shift, outputs, firstRow: 11, dropout: { key: -3, keep: drop ? 0.9 : 1 } };
        // Twice, since nothing may be left over from an earlier sweep.
        for (let i = 0; i < 2; i++) kernel.sweep({ ...sweep, backward: { seeds, targets, gradient, slopes } });
        results.push([outputs, gradient, slopes]);
      }
      results.pop().forEach((exact, part) => {
        const largest = exact.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
        for (const fast of results) {
          const error = exact.reduce((most, value, i) => Math.max(most, Math.abs(value - fast[part][i])), 0);
          expect(error).toBeLessThan(2e-5 * largest);
        }
      });
    },
  );
  // The layer below a single output has a way back of its own, by tables of subsets, where its inputs fill cache lines.
  const singles = [
    [3, []],
    [46, [64]],
    [46, [64, 64]],
    [16, [130]],
    [5, [32, 20]],
    [24, [64]],
  ];
  const examples = singles.map(([inputs, hidden]) => [{ inputs, hidden, outputs: 1, head: "linear" }, 300, true]);
  await fc.assert(property, { seed: 1, numRuns: 85, examples });
});
