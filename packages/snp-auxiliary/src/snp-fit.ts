import { parseOptions } from "@eigenprice/core";
import type { AuxiliaryFit, AuxiliaryModel, ConditionalMoments, Numbers, SavedFit, Series } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import { z } from "zod";
import { onlyColumn } from "./check-data.js";
import { drawPath, nextDensity, oneStepMoments, type Density } from "./density/conditional.js";
import { scoreContributions } from "./density/contributions.js";
import { layoutOf } from "./density/layout.js";
import { Recursion } from "./density/recursion.js";
import type { Scaling } from "./density/scaling.js";
import { openMeanScore } from "./mean-score/open.js";
import type { Settings, SnpOptions } from "./options.js";
import type { Orders } from "./orders.js";

export type Payload = {
  readonly orders: Orders;
  readonly scaling: Scaling;
  readonly theta: Float64Array;
  readonly usableScores: readonly number[];
  /** Smaller than the scores, which are rebuilt from it. */
  readonly standardised: Float64Array;
};

const simulateOptions = z.strictObject({
  length: z.int().min(1).max(10_000_000),
  seed: z.int().default(1),
  burnIn: z.int().min(0).max(10_000_000).default(0),
});

export type SimulateOptions = z.input<typeof simulateOptions>;

export interface SnpFit extends AuxiliaryFit {
  readonly orders: Orders;
  readonly scaling: Scaling;
  /** The parameters for the standardised series: b0, B, R0, P, Q, V, W, then the polynomial's. */
  readonly theta: Float64Array;
  conditionalMoments(data: Series): ConditionalMoments;
  /** The density of the value that follows the last row of `history`, at the given points, in the data's units. */
  conditionalDensity(history: Series, at: Numbers): Float64Array;
  /** Continues the fitted series, in its units, after discarding `burnIn` periods (default 0). */
  simulate(options: SimulateOptions): Float64Array;
  forReprojection(): AuxiliaryModel;
}

export function restoreFit(saved: SavedFit, settings: Settings, snp: (options: SnpOptions) => AuxiliaryModel): SnpFit {
  const { orders, scaling, theta, usableScores, standardised } = saved.payload as Payload;
  const layout = layoutOf(orders);
  const density: Density = { layout, settings, scaling, theta };
  const contributions = scoreContributions(Recursion.over(layout, settings, standardised), theta);
  return {
    saved,
    report: saved.report,
    orders,
    scaling,
    theta,
    blocks: [
      {
        name: "snp",
        role: "test",
        scores: usableScores.map((i) => layout.names[i]),
        observations: standardised.length - settings.drop,
        contributions: usableScores.map((i) => contributions[i]),
      },
    ],
    meanScore: (backend) => openMeanScore(density, usableScores, backend),
    conditionalMoments(data) {
      const { mean, variance } = oneStepMoments(density, onlyColumn(data, settings.drop + 1));
      return { mean: [mean], variance: [variance] };
    },
    conditionalDensity: (history, at) => nextDensity(density, onlyColumn(history, settings.drop), at),
    simulate(options) {
      const { length, seed, burnIn } = parseOptions("simulate", simulateOptions, options);
      return drawPath(density, standardised, burnIn + length, randomStream(`${seed}/snp-simulation`)).slice(burnIn);
    },
    forReprojection: () => snp({ ...settings, orders, warmStart: { ...scaling, theta: [...theta] } }),
  };
}
