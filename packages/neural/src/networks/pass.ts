import { fillMask, SERIES_LAYER } from "../kernels/dropout.js";
import type { Backward, Dropout, Floats, Kernel } from "../kernels/kernel.js";
import type { Inputs } from "./inputs.js";
import type { Layout } from "./layout.js";
import { LstmRun } from "./lstm.js";

/** A network at fixed weights and dropout masks, swept period by period. */
export class Pass {
  /** Undefined for a network without states. */
  readonly lstm: LstmRun | undefined;
  /** Each period's shared inputs: its states, or the series themselves. */
  readonly shared: Float64Array;
  private readonly shift: Float64Array;
  private readonly total: Float64Array;
  private readonly byShared: Float64Array;

  constructor(
    private readonly kernel: Kernel,
    private readonly layout: Layout,
    private readonly weights: Float64Array,
    private readonly inputs: Inputs,
    periods: number,
    private readonly dropout: Dropout,
  ) {
    const { series, states } = layout.architecture;
    const values = inputs.series.slice(0, periods * series);
    if (states > 0) {
      const mask = new Float64Array(series);
      for (let t = 0; t < periods; t++) {
        fillMask(mask, dropout, SERIES_LAYER, t);
        for (let k = 0; k < series; k++) values[t * series + k] *= mask[k];
      }
      this.lstm = new LstmRun(weights.subarray(layout.lstmStart), values, series, states);
    }
    this.shared = this.lstm?.states ?? values;
    this.shift = new Float64Array(layout.firstUnits);
    this.total = new Float64Array(layout.size);
    this.byShared = new Float64Array(this.shared.length);
  }

  /** Fills `outputs` and, if it is given, `backward`. Their arrays start at the period's first row. */
  sweep(period: number, outputs: Floats, backward?: Backward): void {
    const { weights, shift, dropout } = this;
    const { denseSize, firstUnits, shared, architecture } = this.layout;
    shift.fill(0);
    for (let s = 0; s < shared; s++) {
      const value = this.shared[period * shared + s];
      for (let j = 0, at = denseSize + s * firstUnits; j < firstUnits; j++) shift[j] += value * weights[at + j];
    }
    const { offsets, features } = this.inputs;
    const x = features.subarray(offsets[period] * architecture.inputs, offsets[period + 1] * architecture.inputs);
    this.kernel.sweep({ x, firstRow: offsets[period], dropout, shift, outputs, backward });
  }

  /** Adds to the pass's gradient a multiple of the one that a period's sweep gave, which is for the dense layers alone. */
  add(period: number, dense: Floats, multiple = 1): void {
    const { weights, total } = this;
    const { denseSize, firstUnits, shared } = this.layout;
    for (let i = 0; i < denseSize; i++) total[i] += multiple * dense[i];
    for (let s = 0; s < shared; s++) {
      const value = multiple * this.shared[period * shared + s];
      let sum = 0;
      for (let j = 0, at = denseSize + s * firstUnits; j < firstUnits; j++) {
        total[at + j] += value * dense[j];
        sum += weights[at + j] * dense[j];
      }
      this.byShared[period * shared + s] += multiple * sum;
    }
  }

  /** The gradient of all that was added, taken back through the LSTM. Call it once. */
  gradient(): Float64Array {
    this.lstm?.backward(this.byShared, this.total.subarray(this.layout.lstmStart));
    return this.total;
  }
}
