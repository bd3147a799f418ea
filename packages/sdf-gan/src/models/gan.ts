import { defineComponent } from "@eigenprice/core";
import type { AssetPanel, Estimate, Run, SavedFit, SdfFit, SdfSample } from "@eigenprice/core";
import { nearestBackend } from "@eigenprice/core/internal";
import { type SdfModelFit } from "@eigenprice/sdf-evaluation";
import { savedAndReport } from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { release } from "../release.js";
import { ensembleMethods, ensembleOutline, outputsOf } from "./ensemble.js";
import { marketMixOutline } from "./market.js";
import { estimate, refit, type Payload } from "./gan-estimate.js";
import { ganOptions, qualifiers } from "./gan-options.js";

/**
 * The adversarial SDF of Chen, Pelger and Zhu. Give it to `sdf` among its models.
 * @example
 * sdf({ models: [gan({ ensemble: 4, hidden: [32, 32] })], timing: "lagged" });
 */
export const gan = defineComponent(
  {
    use: "gan",
    version: 2,
    opensFrom: 1,
    kind: "estimator",
    role: "sdf",
    names: {
      gan: {},
      "gan-no-macro": { macro: "none" },
      "gan-all-macro": { macro: "all" },
      "gan-unconditional": { conditional: false },
    },
    payload: z.looseObject({ weights: ensembleOutline, loadings: ensembleOutline, mix: marketMixOutline.optional() }),
    release,
    description: "The adversarial neural SDF",
    options: ganOptions,
  },
  (options) => ({
    label: ["gan", ...qualifiers(options)].join(" ").replaceAll(" ", "-"),
    estimate: (sample: SdfSample, run: Run): Promise<Estimate> => estimate(options, sample, run),
    refit: ({ saved }: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> => refit(options, saved, panel, run),
    restore(saved: SavedFit): SdfModelFit {
      const { weights, loadings, mix } = saved.payload as Payload;
      return {
        ...savedAndReport(saved),
        scaled: true,
        ...ensembleMethods(weights, mix, saved.backend),
        loadings: (panel) => outputsOf(loadings, panel, nearestBackend(saved.backend)),
      };
    },
  }),
);
