import { parseOptions, type Backend } from "@eigenprice/core";
import type { Random } from "@eigenprice/numerics";
import { z } from "zod";
import { NO_DROPOUT } from "../kernels/dropout.js";
import { type Dropout, type Floats, type Kernel } from "../kernels/kernel.js";
import { kernelFor } from "../kernels/open.js";
import { initialWeights } from "./initial.js";
import type { Inputs } from "./inputs.js";
import { layoutOf, type Architecture, type Layout } from "./layout.js";
import { Pass } from "./pass.js";

const architectureSchema = z
  .strictObject({
    inputs: z.int().min(1),
    hidden: z.array(z.int().min(1)),
    outputs: z.int().min(1),
    head: z.enum(["linear", "tanh"]),
    series: z.int().min(0),
    states: z.int().min(0),
  })
  .refine(({ series, states }) => series > 0 || states === 0, "Give the LSTM some `series` to read, or `states: 0`");

/** A network on one back end. It holds no weights, so one serves every member of an ensemble. */
export class Network {
  /** The number of weights. */
  readonly size: number;
  /** The number of weights in the dense layers, which is the length of the gradient that one sweep gives. */
  readonly denseSize: number;

  private constructor(
    private readonly layout: Layout,
    private readonly kernel: Kernel,
  ) {
    this.size = layout.size;
    this.denseSize = layout.denseSize;
  }

  /**
   * Opens the kernel of a back end for this architecture.
   * @example
   * const network = await Network.open({ inputs: 5, hidden: [8], outputs: 3, head: "linear", series: 0, states: 0 }, "wasm");
   */
  static async open(architecture: Architecture, backend: Backend): Promise<Network> {
    const checked = parseOptions("Network", architectureSchema, architecture);
    return new Network(layoutOf(checked), await kernelFor(checked, backend));
  }

  get architecture(): Architecture {
    return this.layout.architecture;
  }

  /** An array in the kernel's own precision, for the outputs, seeds or gradient of a sweep. */
  floats(length: number): Floats {
    return this.kernel.floats(length);
  }

  /** Glorot's uniform weights and zero biases. The last layer's are multiplied by `headScale`. */
  initial(random: Random, headScale = 1): Float64Array {
    return initialWeights(this.architecture, random, headScale);
  }

  /** Starts a pass over the first `periods` periods. The network's earlier pass must not be swept again. */
  pass(weights: Float64Array, inputs: Inputs, periods: number, dropout: Dropout = NO_DROPOUT): Pass {
    const { architecture, size } = this.layout;
    if (weights.length !== size) throw new RangeError(`The network has ${size} weights, not ${weights.length}.`);
    const hasRows = inputs.features.length >= inputs.offsets[periods] * architecture.inputs;
    if (!hasRows || inputs.series.length < periods * architecture.series)
      throw new RangeError(`The inputs do not hold the network's features and series for ${periods} periods.`);
    this.kernel.load(weights);
    return new Pass(this.kernel, this.layout, weights, inputs, periods, dropout);
  }
}
