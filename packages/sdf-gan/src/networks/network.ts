import type { Backend } from "@eigenprice/core";
import type { Random } from "@eigenprice/numerics";
import { fillMask, NO_DROPOUT } from "../engine/dropout.js";
import { layersOf, type Backward, type Dropout, type Floats, type Kernel, type Shape } from "../engine/kernel.js";
import { kernelFor } from "../engine/open.js";
import { LstmRun, lstmSize } from "./lstm.js";

/** A dense network that also reads `series` macro series: through `states` LSTM units, or directly if that is 0. */
export type Design = Shape & { readonly series: number; readonly states: number };

/** A network's inputs. Both matrices run one row after another; `macro` has a row for each month. */
export type Inputs = {
  readonly offsets: Int32Array;
  readonly characteristics: Float32Array;
  readonly macro: Float64Array;
};

// Dropout on the LSTM's inputs counts as a layer of its own.
const MACRO_LAYER = -1;

/** Its weights are the dense layers', then the first layer's on each month's shared inputs, then the LSTM's. */
export class Network {
  readonly denseSize: number;
  readonly firstUnits: number;
  /** The number of inputs that a month's rows share. */
  readonly shared: number;
  readonly lstmStart: number;
  readonly size: number;

  private constructor(
    readonly design: Design,
    readonly kernel: Kernel,
  ) {
    const layers = layersOf(design);
    this.denseSize = layers[layers.length - 1].end;
    this.firstUnits = layers[0].units;
    this.shared = design.states || design.series;
    this.lstmStart = this.denseSize + this.shared * this.firstUnits;
    this.size = this.lstmStart + lstmSize(design.series, design.states);
  }

  static async open(design: Design, backend: Backend): Promise<Network> {
    return new Network(design, await kernelFor(design, backend));
  }

  /** Glorot's uniform weights and zero biases. The last layer's are multiplied by `headScale`. */
  initial(random: Random, headScale = 1): Float64Array {
    const weights = new Float64Array(this.size);
    const draw = (from: number, to: number, fan: number, scale = 1): void => {
      for (let i = from; i < to; i++) weights[i] = scale * Math.sqrt(6 / fan) * (2 * random.uniform() - 1);
    };
    const { inputs, series, states } = this.design;
    for (const { inputs, units, start, end } of layersOf(this.design))
      draw(
        start + units,
        end,
        inputs + units + (start === 0 ? this.shared : 0),
        end === this.denseSize ? headScale : 1,
      );
    draw(this.denseSize, this.lstmStart, inputs + this.firstUnits + this.shared);
    for (let row = this.lstmStart; row < this.size; row += series + states + 1)
      draw(row, row + series + states, series + 5 * states);
    return weights;
  }

  /** Starts a pass over the first `months` months. It ends the network's earlier pass. */
  pass(weights: Float64Array, inputs: Inputs, months: number, dropout: Dropout = NO_DROPOUT): Pass {
    this.kernel.load(weights);
    return new Pass(this, weights, inputs, months, dropout);
  }
}

/** A network at fixed weights and dropout masks, swept month by month. */
export class Pass {
  readonly lstm: LstmRun | undefined;
  /** Each month's shared inputs: its states, or its macro series. */
  readonly shared: Float64Array;
  private readonly shift: Float64Array;
  private readonly total: Float64Array;
  private readonly byShared: Float64Array;

  constructor(
    private readonly network: Network,
    private readonly weights: Float64Array,
    private readonly inputs: Inputs,
    months: number,
    private readonly dropout: Dropout,
  ) {
    const { series, states } = network.design;
    const macro = inputs.macro.slice(0, months * series);
    if (states > 0) {
      const mask = new Float64Array(series);
      for (let t = 0; t < months; t++) {
        fillMask(mask, dropout, MACRO_LAYER, t);
        for (let k = 0; k < series; k++) macro[t * series + k] *= mask[k];
      }
      this.lstm = new LstmRun(weights.subarray(network.lstmStart), macro, series, states);
    }
    this.shared = this.lstm?.states ?? macro;
    this.shift = new Float64Array(network.firstUnits);
    this.total = new Float64Array(network.size);
    this.byShared = new Float64Array(this.shared.length);
  }

  /** `outputs` and the arrays of `backward` start at the month's first row. */
  sweep(month: number, outputs: Floats, backward?: Backward): void {
    const { weights, shift, dropout } = this;
    const { denseSize, firstUnits, shared, design, kernel } = this.network;
    shift.fill(0);
    for (let s = 0; s < shared; s++) {
      const value = this.shared[month * shared + s];
      for (let j = 0, at = denseSize + s * firstUnits; j < firstUnits; j++) shift[j] += value * weights[at + j];
    }
    const { offsets, characteristics } = this.inputs;
    const x = characteristics.subarray(offsets[month] * design.inputs, offsets[month + 1] * design.inputs);
    kernel.sweep({ x, firstRow: offsets[month], dropout, shift, outputs, backward });
  }

  /** Counts a multiple of the dense gradient that a month's sweep gave. */
  add(month: number, dense: Floats, multiple = 1): void {
    const { weights, total } = this;
    const { denseSize, firstUnits, shared } = this.network;
    for (let i = 0; i < denseSize; i++) total[i] += multiple * dense[i];
    for (let s = 0; s < shared; s++) {
      const value = multiple * this.shared[month * shared + s];
      let sum = 0;
      for (let j = 0, at = denseSize + s * firstUnits; j < firstUnits; j++) {
        total[at + j] += value * dense[j];
        sum += weights[at + j] * dense[j];
      }
      this.byShared[month * shared + s] += multiple * sum;
    }
  }

  /** The gradient of all that was counted, taken back through the LSTM. Call it once. */
  gradient(): Float64Array {
    this.lstm?.backward(this.byShared, this.total.subarray(this.network.lstmStart));
    return this.total;
  }
}
