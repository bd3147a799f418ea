import { defineComponent } from "@eigenprice/core";
import type { AssetPanel, Estimate, Run, SavedFit, SdfFit, SdfSample } from "@eigenprice/core";
import { nearestBackend } from "@eigenprice/core/internal";
import { unscored, type SdfModelFit } from "@eigenprice/sdf-evaluation";
import {
  checkSample,
  fitMacroScaling,
  macroNotes,
  savedAndReport,
  wholeSample,
} from "@eigenprice/sdf-evaluation/internal";
import { z } from "zod";
import { release } from "../release.js";
import { choicesOf, settled, type Choices } from "./choices.js";
import { ensembleMethods, ensembleOutline, NO_MACRO, outputsOf, type Ensemble } from "./ensemble.js";
import { trainForecaster } from "./forecaster.js";
import { betaOf, hedgeMarket, marketMixOutline, mixWithMarket, type MarketMix } from "./market.js";
import { networkShape, settingsFor } from "./settings.js";
import { instability, keptSteps, settingsNote, tracePlot, trainingFigure } from "./training-report.js";

const ffnOptions = z.strictObject({
  ...networkShape,
  macro: z.enum(["none", "all"]).default("none").describe("Which macro series join the characteristics as inputs"),
});

/** The options of `ffn`. */
export type FfnOptions = z.input<typeof ffnOptions>;
type Payload = Ensemble & { readonly mix?: MarketMix; readonly choices?: Choices };

async function estimate(
  options: z.output<typeof ffnOptions>,
  sample: SdfSample,
  run: Run,
  earlier?: Choices,
): Promise<Estimate> {
  if (!earlier) checkSample(sample, "ffn");
  const { panel, trainMonths } = sample;
  const settings = earlier?.settings ?? settingsFor(sample, options);
  const { hedged = sample, market } = settings.hedge ? await hedgeMarket(sample) : {};
  const macro = options.macro === "all" ? fitMacroScaling(panel, trainMonths) : NO_MACRO;
  run.plan({ training: { work: 15 } });
  const { ensemble, members } = await trainForecaster(run, sample, settings, {
    name: "training",
    targets: hedged.panel.returns,
    paperScale: 1,
    macro,
  });
  const {
    mix,
    hedgedSharpe = 0,
    note,
  } = market ? mixWithMarket(sample, market, await outputsOf(ensemble, panel, run.backend), earlier?.hedgedSharpe) : {};
  const { forecastHidden, forecastSteps, forecastPatience } = settings;
  const diagnostics = [
    settingsNote(
      settings,
      `layers of ${forecastHidden.join("-")} and ${forecastPatience ? "at most " : ""}${forecastSteps} steps`,
    ),
    ...(options.macro === "all" ? macroNotes(panel, macro) : []),
    ...(note ? [note] : []),
    ...instability(members, settings),
  ];
  const figure = trainingFigure([
    tracePlot(["Training loss", "Half the mean squared error"], members, [0], (loss) => loss),
    tracePlot(["Validation loss", "Half the mean squared error"], members, [0], (_, score) => -score),
  ]);
  const name = options.macro === "all" ? "FFN, all macro" : "FFN";
  const summary = "A network that forecasts returns by least squares. The forecast serves as both weight and loading.";
  const choices = {
    settings: settled(settings, settings.steps, keptSteps(members, 0)),

    hedgedSharpe,
  };
  const payload: Payload = { ...ensemble, ...(mix && { mix }), choices };
  return {
    report: unscored({ name, summary, diagnostics, figures: settings.isValidated ? [figure] : [] }, sample),
    payload,
  };
}

/**
 * The paper's forecasting benchmark, which knows nothing of no-arbitrage.
 * @example
 * sdf({ models: [ffn({ forecastHidden: [32, 16] })], timing: "lagged" });
 */
export const ffn = defineComponent(
  {
    use: "ffn",
    version: 2,
    opensFrom: 1,
    kind: "estimator",
    role: "sdf",
    names: { ffn: {}, "ffn-all-macro": { macro: "all" } },
    payload: ensembleOutline.extend({ mix: marketMixOutline.optional() }),
    release,
    description: "A feed-forward network's forecast as an SDF",
    options: ffnOptions,
  },
  (options) => ({
    label: options.macro === "all" ? "ffn-all-macro" : "ffn",
    estimate: (sample: SdfSample, run: Run): Promise<Estimate> => estimate(options, sample, run),
    refit: ({ saved }: SdfFit, panel: AssetPanel, run: Run): Promise<Estimate> =>
      estimate(options, wholeSample(panel), run, choicesOf(saved)),
    restore(saved: SavedFit): SdfModelFit {
      const { mix, ...ensemble } = saved.payload as Payload;
      async function loadings(panel: AssetPanel): Promise<Float32Array> {
        const forecasts = await outputsOf(ensemble, panel, nearestBackend(saved.backend));
        return mix ? forecasts.map((hedged, row) => hedged + mix.premium * betaOf(mix.betas, panel, row)) : forecasts;
      }
      return { ...savedAndReport(saved), scaled: false, ...ensembleMethods(ensemble, mix, saved.backend), loadings };
    },
  }),
);
