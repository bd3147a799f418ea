import { layersOf, type LayerPlace } from "../kernels/kernel.js";
import { layoutOf, type Architecture, type Layout } from "../networks/layout.js";
import { DeviceLstm } from "./lstm.js";
import type { Block, DevicePanel, Span } from "./panel.js";
import { maskOf, type DeviceDropout } from "./program.js";
import { each, float, product, type DeviceArray, type Launch, type Names } from "./shaders.js";

// A weight's gradient is summed over this many rows in each group, and then over the groups.
const PART_ROWS = 1024;

/** WGSL for the loss's derivative for output `j` of `row`. It may read `outputs`, and six arrays more. */
export type Seeds = { readonly text: string; readonly reads: Names["reads"] };

/** A network whose weights, values and gradient stay on the device. Its methods only describe work. */
export class DeviceNetwork {
  readonly weights: DeviceArray;
  readonly gradient: DeviceArray;
  /** Each row's outputs, for the whole panel. */
  readonly outputs: DeviceArray;
  private readonly layout: Layout;
  private readonly layers: readonly LayerPlace[];
  private readonly lstm: DeviceLstm | undefined;
  /** Each period's shared inputs, what they add to the first layer's bias, and the derivatives for both. */
  private readonly shared: DeviceArray;
  private readonly shift: DeviceArray;
  private readonly byShared: DeviceArray;
  private readonly byShift: DeviceArray;
  /** Each hidden layer's values in one block. */
  private readonly values: readonly DeviceArray[];
  /** The derivatives for a layer's sums in one block. Layers take the two in turn. */
  private readonly deltas: readonly DeviceArray[];
  private readonly parts: DeviceArray;
  private readonly partRows: number;

  constructor(
    readonly panel: DevicePanel,
    architecture: Architecture,
  ) {
    const { device, blockRows, validation } = panel;
    const { size, firstUnits, shared } = (this.layout = layoutOf(architecture));
    const layers = (this.layers = layersOf(architecture));
    this.weights = device.zeros(size);
    this.gradient = device.zeros(size);
    this.outputs = device.zeros(panel.periodOfRow.length * architecture.outputs);
    this.lstm = architecture.states > 0 ? new DeviceLstm(panel, this.layout, this.weights) : undefined;
    this.shared = this.lstm?.states ?? panel.series;
    this.shift = device.zeros(validation.to * firstUnits);
    this.byShift = device.zeros(validation.to * firstUnits);
    this.byShared = device.zeros(validation.to * shared);
    this.values = architecture.hidden.map((units) => device.zeros(blockRows * units));
    const widest = Math.max(...layers.map(({ units }) => units));
    this.deltas = layers.slice(0, 2).map(() => device.zeros(blockRows * widest));
    const largest = Math.max(...layers.map(({ start, end }) => end - start));
    this.partRows = Math.max(PART_ROWS, Math.ceil(blockRows / Math.max(1, Math.floor(device.mostLength / largest))));
    this.parts = device.zeros(Math.ceil(blockRows / this.partRows) * largest);
  }

  /** Fills the `outputs` of a span's rows. */
  forward({ to, blocks }: Span, dropout: DeviceDropout): Launch[] {
    const { shared, shift, weights } = this;
    const { denseSize, firstUnits, shared: depth } = this.layout;
    const shifting = product(
      { reads: { joint: shared, weights }, writes: { shift }, sizes: { denseSize } },
      {
        rows: depth > 0 ? to : 0,
        columns: firstUnits,
        depth,
        left: "joint[m * depth + k]",
        right: "weights[denseSize + k * columns + n]",
        store: "shift[m * columns + n] = total;",
      },
    );
    return [
      ...(this.lstm?.forward(to, dropout) ?? []),
      shifting,
      ...blocks.flatMap((block) => this.blockForward(block, dropout)),
    ];
  }

  /** Fills `gradient`. It follows `forward` over the training periods, with the same dropout. */
  backward(dropout: DeviceDropout, seeds: Seeds): Launch[] {
    const { gradient, byShift } = this;
    const { to, blocks } = this.panel.training;
    const cleared = (array: DeviceArray): Launch =>
      each(array.length, { writes: { totals: array } }, "totals[i] = 0.0;");
    // Only the last block's values are still there.
    const dense = blocks
      .toReversed()
      .flatMap((block, n) => [
        ...(n > 0 ? this.blockForward(block, dropout) : []),
        ...this.blockBackward(block, dropout, seeds),
      ]);
    return [cleared(gradient), cleared(byShift), ...dense, ...this.sharedBackward(to)];
  }

  private blockForward({ firstRow, rows, features }: Block, dropout: DeviceDropout): Launch[] {
    const { weights, shift, outputs, values } = this;
    const head = values.length;
    return this.layers.map(({ inputs, units, start }, layer) => {
      const sum = `total + weights[start + n]${layer === 0 ? " + shift[periodOfRow[firstRow + m] * columns + n]" : ""}`;
      const store =
        layer < head
          ? `above[m * columns + n] = max(0.0, ${sum}) * ${maskOf(dropout, layer, "firstRow + m", "n")};`
          : `above[(firstRow + m) * columns + n] = ${this.isSquashed ? "squash" : ""}(${sum});`;
      return product(
        {
          reads: { below: values[layer - 1] ?? features, weights, shift, periodOfRow: this.panel.periodOfRow },
          writes: { above: values[layer] ?? outputs },
          sizes: { firstRow, start },
        },
        {
          rows,
          columns: units,
          depth: inputs,
          left: "below[m * depth + k]",
          right: "weights[start + (k + 1u) * columns + n]",
          store,
        },
      );
    });
  }

  private get isSquashed(): boolean {
    return this.layout.architecture.head === "tanh";
  }

  private deltasOf(layer: number): DeviceArray {
    return this.deltas[layer % 2];
  }

  private blockBackward(block: Block, { keep }: DeviceDropout, seeds: Seeds): Launch[] {
    const { firstRow, rows } = block;
    const { outputs, weights, values } = this;
    const width = this.layout.architecture.outputs;
    const seeding = each(
      rows * width,
      {
        reads: { ...seeds.reads, outputs },
        writes: { deltas: this.deltasOf(values.length) },
        sizes: { firstRow, width },
      },
      `let row = firstRow + i / width;
      let j = i % width;
      let value = outputs[row * width + j];
      deltas[i] = (${seeds.text})${this.isSquashed ? " * (1.0 - value * value)" : ""};`,
    );
    const downwards = this.layers.map(({ inputs, units, start }, layer): Launch[] => [
      ...this.weightsGradient(block, layer),
      layer === 0
        ? this.shiftGradient(block)
        : product(
            {
              reads: { above: this.deltasOf(layer), weights, values: values[layer - 1] },
              writes: { below: this.deltasOf(layer - 1) },
              sizes: { start },
            },
            {
              rows,
              columns: inputs,
              depth: units,
              left: "above[m * depth + k]",
              right: "weights[start + (n + 1u) * depth + k]",
              store: `below[m * columns + n] = select(0.0, total * ${float(1 / keep)}, values[m * columns + n] > 0.0);`,
            },
          ),
    ]);
    return [seeding, ...downwards.reverse().flat()];
  }

  private weightsGradient({ rows, features }: Block, layer: number): Launch[] {
    const { parts, partRows, gradient } = this;
    const { inputs, units, start, end } = this.layers[layer];
    return [
      product(
        { reads: { below: this.values[layer - 1] ?? features, deltas: this.deltasOf(layer) }, writes: { parts } },
        {
          rows: inputs + 1,
          columns: units,
          depth: rows,
          span: partRows,
          isLeftTransposed: true,
          // The first row is the bias's.
          left: "select(below[k * (rows - 1u) + max(m, 1u) - 1u], 1.0, m == 0u)",
          right: "deltas[k * columns + n]",
          store: "parts[(part * rows + m) * columns + n] = total;",
        },
      ),
      each(
        end - start,
        { reads: { parts }, writes: { gradient }, sizes: { start, partCount: Math.ceil(rows / partRows) } },
        `var total = 0.0;
        for (var part = 0u; part < partCount; part++) { total += parts[part * count + i]; }
        gradient[start + i] += total;`,
      ),
    ];
  }

  private shiftGradient({ firstRow, rows }: Block): Launch {
    const { firstUnits: units, shared } = this.layout;
    const { offsets, training } = this.panel;
    return each(
      shared > 0 ? training.to * units : 0,
      {
        reads: { offsets, deltas: this.deltasOf(0) },
        writes: { byShift: this.byShift },
        sizes: { firstRow, rows, units },
      },
      `var total = 0.0;
      let end = min(offsets[i / units + 1u], firstRow + rows);
      for (var row = max(offsets[i / units], firstRow); row < end; row++) {
        total += deltas[(row - firstRow) * units + i % units];
      }
      byShift[i] += total;`,
    );
  }

  private sharedBackward(periods: number): Launch[] {
    const { shared: joint, byShared, byShift, weights, gradient, lstm } = this;
    const { denseSize, firstUnits, shared } = this.layout;
    const forWeights = product(
      { reads: { joint, byShift }, writes: { gradient }, sizes: { denseSize } },
      {
        rows: shared,
        columns: firstUnits,
        depth: periods,
        isLeftTransposed: true,
        left: "joint[k * rows + m]",
        right: "byShift[k * columns + n]",
        store: "gradient[denseSize + m * columns + n] = total;",
      },
    );
    if (!lstm) return [forWeights];
    const forStates = product(
      { reads: { byShift, weights }, writes: { byShared }, sizes: { denseSize } },
      {
        rows: periods,
        columns: shared,
        depth: firstUnits,
        left: "byShift[m * depth + k]",
        right: "weights[denseSize + n * depth + k]",
        store: "byShared[m * columns + n] = total;",
      },
    );
    return [forWeights, forStates, ...lstm.backward(periods, byShared, gradient)];
  }
}
