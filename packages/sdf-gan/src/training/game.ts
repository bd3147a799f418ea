import type { Backend } from "@eigenprice/core";
import { Network } from "@eigenprice/neural";
import type { Dropout, Floats, Inputs, LossAndGradient, Pass } from "@eigenprice/neural";
import { widestMonth } from "@eigenprice/sdf-evaluation/internal";
import { architectureOf, type Design } from "./design.js";
import { PricingLoss, type Instruments, type Outcomes } from "./pricing-loss.js";

export type GameData = Inputs &
  Outcomes & {
    readonly trainMonths: number;
    /** An asset's weight is the network's output times this. */
    readonly weightScale: number;
    /** Multiplies the loss, so that it is near one whatever the size of returns. */
    readonly lossScale: number;
    /** The returns with a size near one, where the SDF network starts as their forecast. */
    readonly targets?: Float32Array;
  };

/** The weights and the dropout of one network for one step. */
export type Player = { readonly weights: Float64Array; readonly dropout?: Dropout };

/** The losses and gradients of the SDF network and its adversary, each over all the training months. */
export class Game {
  private readonly months: number;
  private readonly training: PricingLoss;
  private readonly validation: PricingLoss;
  private readonly discounts: Float64Array;
  private readonly outputs: Floats;
  private readonly seeds: Floats;
  private readonly instruments: Instruments;
  /** The gradient of each month's portfolio return. The loss sees the SDF only through those, so one sweep is enough. */
  private readonly monthGradients: Floats[];

  private constructor(
    private readonly data: GameData,
    readonly sdf: Network,
    readonly adversary: Network,
  ) {
    const { offsets, trainMonths, lossScale } = data;
    const count = adversary.architecture.outputs;
    this.months = offsets.length - 1;
    this.training = new PricingLoss(data, 0, trainMonths, lossScale);
    this.validation = new PricingLoss(data, trainMonths, this.months, lossScale);
    this.discounts = new Float64Array(this.months);
    this.outputs = sdf.floats(widestMonth(data) * count);
    this.seeds = sdf.floats(widestMonth(data) * count);
    this.instruments = { values: sdf.floats(offsets[trainMonths] * count), count };
    this.monthGradients = Array.from({ length: trainMonths }, () => sdf.floats(sdf.denseSize));
  }

  static async open(data: GameData, sdf: Design, adversary: Design, backend: Backend): Promise<Game> {
    return new Game(
      data,
      await Network.open(architectureOf(sdf), backend),
      await Network.open(architectureOf(adversary), backend),
    );
  }

  /** The conditional loss against an adversary, or else the unconditional one, with its gradient for the SDF network. */
  sdfLoss(sdf: Player, adversary?: Player): LossAndGradient {
    const { trainMonths, weightScale } = this.data;
    const pass = this.discount(sdf, 0, trainMonths, this.monthGradients);
    if (adversary) this.instrument(adversary);
    const instruments = adversary && this.instruments;
    const loss = this.training.value(this.discounts, instruments);
    this.monthGradients.forEach((dense, t) =>
      pass.add(t, dense, -weightScale * this.training.byDiscount(t, instruments)),
    );
    return { loss, gradient: pass.gradient() };
  }

  /** The conditional loss, and the gradient of its negative for the adversary. */
  adversaryLoss(sdf: Player, adversary: Player): LossAndGradient {
    const { seeds, instruments } = this;
    this.discount(sdf, 0, this.data.trainMonths);
    const pass = this.instrument(adversary);
    const loss = this.training.value(this.discounts, instruments);
    const gradient = this.adversary.floats(this.adversary.denseSize);
    for (let t = 0; t < this.data.trainMonths; t++) {
      this.training.byInstruments(t, this.discounts[t], instruments.count, seeds);
      pass.sweep(t, this.outputs, { seeds, gradient });
      pass.add(t, gradient, -1);
    }
    return { loss, gradient: pass.gradient() };
  }

  /** The unconditional loss in the validation months, with the states carried over from training. */
  validationLoss(weights: Float64Array): number {
    this.discount({ weights }, this.data.trainMonths, this.months);
    return this.validation.value(this.discounts);
  }

  /** The portfolio's return in each month: the latest step's in the training months, and these weights' after them. */
  factor(weights: Float64Array): Float64Array {
    this.discount({ weights }, this.data.trainMonths, this.months);
    return this.discounts.map((discount) => 1 - discount);
  }

  private discount({ weights, dropout }: Player, from: number, to: number, gradients?: Floats[]): Pass {
    const { offsets, returns, weightScale } = this.data;
    const { outputs } = this;
    const pass = this.sdf.pass(weights, this.data, to, dropout);
    for (let t = from; t < to; t++) {
      const seeds = returns.subarray(offsets[t], offsets[t + 1]);
      pass.sweep(t, outputs, gradients && { seeds, gradient: gradients[t] });
      let factor = 0;
      for (let row = 0; row < seeds.length; row++) factor += outputs[row] * seeds[row];
      this.discounts[t] = 1 - weightScale * factor;
    }
    return pass;
  }

  private instrument({ weights, dropout }: Player): Pass {
    const { offsets, trainMonths } = this.data;
    const { values, count } = this.instruments;
    const pass = this.adversary.pass(weights, this.data, trainMonths, dropout);
    for (let t = 0; t < trainMonths; t++) pass.sweep(t, values.subarray(offsets[t] * count));
    return pass;
  }
}
