import type { Backend } from "@eigenprice/core";
import { buildFor, openKernel } from "@eigenprice/numerics/internal";
import { kernelBuilds } from "../generated/sweep.js";
import { keepThreshold } from "./dropout.js";
import { layersOf, type Kernel, type Shape } from "./kernel.js";

// As in assembly/layer.ts.
const BLOCK = 64;
const LAYER_FIELDS = 13;
// The numbers in the table of assembly/subsets.ts.
const SUBSET_SUMS = 4096;
// The panel stays outside the kernel's memory, shared between threads; this many rows are copied in at a time.
const CHUNK = 256;

type Exports = { sweep(...values: number[]): void };

const padded = (count: number): number => 8 * Math.ceil(count / 8);

export async function simdKernel(shape: Shape, backend: Backend): Promise<Kernel> {
  const { inputs, hidden, outputs: perRow, head } = shape;
  let size = 0;
  // Each buffer starts on a cache line, and has room for a vector that runs past its end.
  const reserve = (count: number): number => {
    const start = size;
    size += 16 * Math.ceil(count / 16) + 16;
    return start;
  };
  reserve(LAYER_FIELDS * (hidden.length + 1));
  const places = layersOf(shape).map((layer) => ({
    ...layer,
    across: padded(layer.inputs),
    width: padded(layer.units),
  }));
  const gradientStart = size;
  const sums = places.map(({ across, width }) => ({ biasSum: reserve(width), weightSum: reserve(across * width) }));
  const gradientEnd = size;
  const layers = places.map((place, index) => {
    const { across, width } = place;
    const [bias, weights, transposed] = [width, across * width, across * width].map(reserve);
    const buffers = [BLOCK * width, BLOCK * width, 2 * BLOCK * Math.ceil(width / 64), 2 * width, 2 * width].map(
      reserve,
    );
    return { ...place, ...sums[index], bias, weights, transposed, buffers };
  });
  const [first] = layers;
  const zeros = reserve(Math.max(...layers.map(({ across }) => across)));
  const subsetSums = reserve(SUBSET_SUMS);
  const [xAt, outputsAt, seedsAt, targetsAt, slopesAt] = [inputs, perRow, perRow, 1, first.across].map((count) =>
    reserve(CHUNK * count),
  );

  const { exports, allocate } = await openKernel<Exports>(buildFor(backend, kernelBuilds));
  const [{ buffer }] = allocate(size / 2);
  const memory = new Float32Array(buffer);
  // In the order of assembly/layer.ts.
  const table = layers.flatMap(({ inputs, across, width, bias, weights, transposed, biasSum, weightSum, buffers }) => [
    inputs,
    ...[across, width, bias, weights, transposed, biasSum, weightSum, ...buffers].map((count) => 4 * count),
  ]);
  new Int32Array(buffer).set(table);

  const gradientPlaces = Int32Array.from(
    layers.flatMap(({ units, start, end, across, biasSum, weightSum }) =>
      Array.from({ length: end - start }, (_, i) =>
        i < units ? biasSum + i : weightSum + (i % units) * across + Math.floor(i / units) - 1,
      ),
    ),
  );
  let firstBias: Float64Array;

  return {
    floats: (length) => new Float32Array(length),
    load(given) {
      firstBias = given.subarray(0, first.units);
      for (const { inputs, units, start, across, width, bias, weights, transposed } of layers) {
        memory.set(given.subarray(start, start + units), bias);
        for (let k = 0; k < inputs; k++) {
          for (let j = 0; j < units; j++)
            memory[weights + k * width + j] = memory[transposed + j * across + k] = given[start + (k + 1) * units + j];
        }
      }
    },
    sweep({ x, firstRow, dropout, shift, outputs, backward }) {
      for (let j = 0; j < first.units; j++) memory[first.bias + j] = firstBias[j] + shift[j];
      if (backward) memory.fill(0, gradientStart, gradientEnd);
      const { seeds, targets, slopes } = backward ?? {};
      const rows = x.length / inputs;
      for (let from = 0; from < rows; from += CHUNK) {
        const to = Math.min(rows, from + CHUNK);
        memory.set(x.subarray(from * inputs, to * inputs), xAt);
        if (seeds) memory.set(seeds.subarray(from * perRow, to * perRow), seedsAt);
        if (targets) memory.set(targets.subarray(from, to), targetsAt);
        // prettier-ignore
        exports.sweep(
          hidden.length, perRow, Number(head === "tanh"), 4 * zeros, to - from, firstRow + from,
          dropout.key, keepThreshold(dropout.keep), 1 / dropout.keep,
          4 * xAt, 4 * outputsAt, seeds ? 4 * seedsAt : 0, targets ? 4 * targetsAt : 0, slopes ? 4 * slopesAt : 0, 4 * subsetSums,
        );
        outputs.set(memory.subarray(outputsAt, outputsAt + (to - from) * perRow), from * perRow);
        for (let row = from, at = slopesAt; slopes && row < to; row++, at += first.across)
          slopes.set(memory.subarray(at, at + inputs), row * inputs);
      }
      if (!backward) return;
      const { gradient } = backward;
      for (let i = 0; i < gradientPlaces.length; i++) gradient[i] = memory[gradientPlaces[i]];
    },
  };
}
