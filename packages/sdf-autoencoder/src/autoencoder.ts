import { defineComponent } from "@eigenprice/core";
import type { AssetPanel, Estimate, Report, Run, SavedFit, SdfFit, SdfSample } from "@eigenprice/core";
import type { SdfModelFit } from "@eigenprice/sdf-evaluation";
import { z } from "zod";
import { ensembleSchema, loadingsOf, sensitivityOf, weightsOf, type Ensemble } from "./ensemble.js";
import { estimate, refit } from "./fitting.js";
import { ENCODERS } from "./networks.js";
import { release } from "./release.js";
import type { AutoencoderStatistics } from "./report.js";

const options = z.strictObject({
  factors: z
    .int()
    .min(1)
    .max(50)
    .optional()
    .describe(
      "The number of latent factors. Default: six are learnt, and the validation months choose how many to hold",
    ),
  encoder: z
    .enum(ENCODERS)
    .optional()
    .describe(
      "What returns are regressed on to give the factors: the characteristics, as in the paper, or the network's own betas. Default: the better in the validation months",
    ),
  hidden: z
    .array(z.int().min(1).max(1024))
    .max(16)
    .optional()
    .describe("The sizes of the beta network's layers. Default: 32"),
  ensemble: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe("The number of random starts that are averaged. Default: 4, or 2 from 50,000 training rows"),
  learningRate: z.number().positive().optional().describe("Adam's step size. Default: 0.01"),
  epochs: z
    .int()
    .min(1)
    .max(1_000_000)
    .default(400)
    .describe(
      "The most gradient steps, each on all the training months. Training ends once validation stops improving",
    ),
});

/** The options of `autoencoder`. */
export type AutoencoderOptions = z.input<typeof options>;

function restore(saved: SavedFit): SdfModelFit<AutoencoderStatistics> {
  const ensemble = saved.payload as Ensemble;
  // A saved fit must open on a machine without the native addon or fused multiply-add.
  const backend = saved.backend === "plain" ? "plain" : "wasm";
  return {
    saved,
    report: saved.report as Report<AutoencoderStatistics>,
    scaled: true,
    weights: (panel) => weightsOf(ensemble, panel, backend),
    loadings: (panel) => loadingsOf(ensemble, panel, backend),
    sensitivity: (panel, from) => sensitivityOf(ensemble, panel, from, backend),
    async *memberWeights(panel) {
      for (const member of ensemble.members) yield await weightsOf({ ...ensemble, members: [member] }, panel, backend);
    },
  };
}

/**
 * Gu, Kelly and Xiu's conditional autoencoder: R = β(Z) f + ε, with betas that are a network of the characteristics.
 * @example
 * sdf({ models: [autoencoder({ hidden: [32, 16] }), ipca()], timing: "lagged" });
 */
export const autoencoder = defineComponent(
  {
    use: "autoencoder",
    version: 1,
    kind: "estimator",
    role: "sdf",
    payload: ensembleSchema,
    release,
    description: "The tangency portfolio of latent factors whose betas are a network",
    options,
  },
  ({ hidden = [32], learningRate = 0.01, ...given }) => ({
    label: "autoencoder",
    estimate: (sample: SdfSample, run: Run): Promise<Estimate> =>
      estimate({ ...given, hidden, learningRate }, sample, run),
    refit: (earlier: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> =>
      refit(learningRate, earlier.saved.payload as Ensemble, panel, run),
    restore,
  }),
);
