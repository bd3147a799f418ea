import type { Inputs } from "../networks/inputs.js";
import type { Architecture } from "../networks/layout.js";
import type { Device } from "./device.js";
import type { DeviceArray } from "./shaders.js";

// 128 MB for a layer's values. The paper's training months fit in one block, and more rows would not be faster.
const MOST_VALUES = 2 ** 25;
// A product has a group for every 64 rows, and at most 65,535 groups.
const MOST_ROWS = 2 ** 21;

/** Consecutive rows, few enough for their features and any layer's values to fit in one array each. */
export type Block = { readonly firstRow: number; readonly rows: number; readonly features: DeviceArray };

/** The periods from `from` up to `to`. */
export type Span = { readonly from: number; readonly to: number; readonly blocks: readonly Block[] };

/** A panel on the device, split into its training periods and the rest. */
export class DevicePanel {
  readonly offsets: DeviceArray;
  readonly periodOfRow: DeviceArray;
  readonly series: DeviceArray;
  readonly training: Span;
  readonly validation: Span;
  /** The rows of the largest block. */
  readonly blockRows: number;

  constructor(
    readonly device: Device,
    readonly inputs: Inputs,
    trainPeriods: number,
    readers: readonly Architecture[],
  ) {
    const { offsets, features, series } = inputs;
    const periods = offsets.length - 1;
    const periodOfRow = new Uint32Array(offsets[periods]);
    for (let t = 0; t < periods; t++) periodOfRow.fill(t, offsets[t], offsets[t + 1]);
    this.offsets = device.indices(offsets);
    this.periodOfRow = device.indices(periodOfRow);
    this.series = device.floats(series);

    const width = readers[0].inputs;
    const widest = Math.max(width, ...readers.flatMap(({ hidden, outputs }) => [...hidden, outputs]));
    const most = Math.min(MOST_ROWS, Math.max(1, Math.floor(Math.min(device.mostLength, MOST_VALUES) / widest)));
    function span(from: number, to: number): Span {
      const blocks: Block[] = [];
      for (let firstRow = offsets[from]; firstRow < offsets[to]; firstRow += most) {
        const rows = Math.min(most, offsets[to] - firstRow);
        const own = features.subarray(firstRow * width, (firstRow + rows) * width);
        blocks.push({ firstRow, rows, features: device.floats(own) });
      }
      return { from, to, blocks };
    }
    this.training = span(0, trainPeriods);
    this.validation = span(trainPeriods, periods);
    this.blockRows = Math.max(...[this.training, this.validation].map(({ blocks }) => blocks[0]?.rows ?? 0));
  }

  /** A span's first row, and the row after its last. */
  rowsOf({ from, to }: Span): { firstRow: number; endRow: number } {
    return { firstRow: this.inputs.offsets[from], endRow: this.inputs.offsets[to] };
  }
}
