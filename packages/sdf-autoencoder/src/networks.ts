import type { Backend } from "@eigenprice/core";
import { mostRows, Network, type Floats, type Pass } from "@eigenprice/neural";
import type { Random } from "@eigenprice/numerics";
import { z } from "zod";
import type { Regressors } from "./cross-section.js";
import type { Assets, Scaling } from "./scaling.js";

export const ENCODERS = ["characteristics", "betas"] as const;

export const designSchema = z.strictObject({
  hidden: z.array(z.int().min(1)),
  factors: z.int().min(1),
  /** What returns are regressed on to give the factors. */
  encoder: z.enum(ENCODERS),
});
export type Design = z.output<typeof designSchema>;

// The other betas start small beside the market's, so that the first steps are not spent undoing them.
const HEAD_SCALE = 0.3;

/** The betas of each month in turn, at fixed weights. One month's values are overwritten by the next's. */
export type Betas = { readonly pass: Pass; readonly values: Floats; of(month: number): Regressors };

/**
 * The beta network, and the linear map from managed portfolios to factors. One array holds the weights of the first, as
 * if it read standardised characteristics, and then a row of the second for each factor, if the encoder needs it.
 */
export class Networks {
  private constructor(
    readonly design: Design,
    readonly beta: Network,
    private readonly scaling: Scaling,
  ) {}

  static async open(design: Design, scaling: Scaling, backend: Backend): Promise<Networks> {
    const { hidden, factors: outputs } = design;
    const inputs = scaling.scales.length;
    const beta = await Network.open({ inputs, hidden, outputs, head: "linear", series: 0, states: 0 }, backend);
    return new Networks(design, beta, scaling);
  }

  /** The first factor starts as the market, with a beta of one. Left to find that, training would find little else. */
  initial(random: Random): Float64Array {
    const { inputs, hidden, outputs } = this.beta.architecture;
    const portfolios = this.design.encoder === "characteristics" ? inputs + 1 : 0;
    const weights = new Float64Array(this.beta.size + outputs * portfolios);
    weights.set(this.beta.initial(random, HEAD_SCALE));
    const head = this.beta.size - ((hidden.at(-1) ?? inputs) + 1) * outputs;
    for (let at = head; at < this.beta.size; at += outputs) weights[at] = Number(at === head);
    this.factorRows(weights).forEach((row, k) => {
      if (k === 0) row[0] = 1;
      else
        row.set(
          random.normals(inputs).map((value) => value / Math.sqrt(inputs)),
          1,
        );
    });
    return weights;
  }

  /** Views of each factor's coefficients on the managed portfolios, in weights or in a gradient. */
  factorRows(weights: Float64Array): Float64Array[] {
    const width = this.beta.architecture.inputs + 1;
    const rows: Float64Array[] = [];
    for (let at = this.beta.size; at < weights.length; at += width) rows.push(weights.subarray(at, at + width));
    return rows;
  }

  /** The scaling goes into the first layer, which spares a standardised copy of the panel. */
  betas(weights: Float64Array, { offsets, characteristics }: Assets): Betas {
    const raw = weights.slice(0, this.beta.size);
    this.eachFirstWeight((at, bias, centre, scale) => {
      raw[at] *= scale;
      raw[bias] -= centre * raw[at];
    });
    const inputs = { offsets, features: characteristics, series: new Float64Array() };
    const pass = this.beta.pass(raw, inputs, offsets.length - 1);
    const width = this.design.factors;
    const values = this.beta.floats(mostRows(inputs) * width);
    const of = (month: number): Regressors => {
      pass.sweep(month, values);
      return { values, rows: offsets[month + 1] - offsets[month], width };
    };
    return { pass, values, of };
  }

  /** The gradient of what was added to the pass, taken back through the scaling. */
  gradient({ pass }: Betas): Float64Array {
    const gradient = pass.gradient();
    this.eachFirstWeight((at, bias, centre, scale) => {
      gradient[at] = scale * (gradient[at] - centre * gradient[bias]);
    });
    return gradient;
  }

  // A layer's weights are its biases, and then a row for each input.
  private eachFirstWeight(visit: (at: number, bias: number, centre: number, scale: number) => void): void {
    const { centres, scales } = this.scaling;
    const units = this.design.hidden[0] ?? this.design.factors;
    for (let k = 0; k < scales.length; k++)
      for (let unit = 0; unit < units; unit++) visit((k + 1) * units + unit, unit, centres[k], scales[k]);
  }
}
