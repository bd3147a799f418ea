import { InputError } from "@eigenprice/core";
import type { AssetPanel, Diagnostic, Estimate, Figure, Run, SavedFit, SdfSample, Table } from "@eigenprice/core";
import { mean } from "@eigenprice/numerics";
import { portfolioReturns, unscored } from "@eigenprice/sdf-evaluation";
import {
  checkSample,
  fitMacroScaling,
  macroNotes,
  unitGross,
  wholeSample,
  type MacroScaling,
} from "@eigenprice/sdf-evaluation/internal";
import { gameSteps } from "../training/options.js";
import type { Member } from "../training/tasks.js";
import { choicesOf, settled, type Choices } from "./choices.js";
import { NO_MACRO, outputsOf, type Ensemble } from "./ensemble.js";
import { trainForecaster } from "./forecaster.js";
import { chooseMacro } from "./macro-choice.js";
import { withLevels } from "./macro-screen.js";
import { hedgeMarket, mixWithMarket, withMarket, type Market, type MarketMix } from "./market.js";
import { chooseTiming, fitTiming, timingNote } from "./market-timing.js";
import { describeGame, trainerFor, type Trained, type Trainer } from "./members.js";
import { search, searchSteps } from "./search.js";
import { candidatesOf, settingsFor, type Settings } from "./settings.js";
import { instability, keptSteps, phasesNote, settingsNote, tracePlot, trainingFigure } from "./training-report.js";
import { qualifiers, type Options } from "./gan-options.js";

export type Payload = {
  readonly weights: Ensemble;
  readonly loadings: Ensemble;
  readonly mix?: MarketMix;
  readonly choices?: Choices;
};
type Training = { readonly best: Trained; readonly notes: readonly Diagnostic[]; readonly tables: readonly Table[] };

// The authors' multiplier for the loading network's target.
const LOADING_SCALE = 50;
// The members that try the networks with and without macro series. They stay in the ensemble of whichever is chosen.
const TRIAL_MEMBERS = 2;

function figureOf({ members, settings: { hedge } }: Trained, loadings: readonly Member[]): Figure {
  return trainingFigure([
    tracePlot(
      ["Phase 1: validation loss", hedge ? "Half the mean squared error" : "Squared pricing errors"],
      members,
      [0, 1],
      (_, score) => -score,
    ),
    tracePlot(["Phases 2 and 3: training loss", "Squared pricing errors"], members, [1], (loss) => loss),
    tracePlot(
      ["Phase 3: validation Sharpe ratio", `Sharpe ratio a period${hedge ? ", less the penalty" : ""}`],
      members,
      [-1],
      (_, score) => score,
    ),
    tracePlot(["Loadings: validation loss", "Half the mean squared error"], loadings, [0], (_, score) => -score),
  ]);
}

/** It names the members' random draws too, so a refit starts where the fit that set its length did. */
const nameOf = ({ series }: MacroScaling, stage = "training"): string => `${stage}/${series.length} macro series`;

function trainerOf(options: Options, sample: SdfSample, settings: Settings, run: Run, macro: MacroScaling): Trainer {
  const variant = { macro, useStates: options.macro === "states", conditional: options.conditional };
  return trainerFor(run, sample, variant, settings);
}

/** Chooses the macro series and the settings on the validation months. */
async function train(
  options: Options,
  sample: SdfSample,
  base: Settings,
  all: MacroScaling,
  run: Run,
): Promise<Training> {
  const { panel } = sample;
  const candidates = candidatesOf(base, { ...options.search, ...(options.steps && { steps: undefined }) });
  const [first] = candidates;
  const stage = candidates.length > 1 ? "search" : "training";
  const isScreened = options.macro === "states" && base.screenMacro && all.series.length > 0;
  const trial = { ...first, ensemble: Math.min(TRIAL_MEMBERS, first.ensemble) };
  const steps = candidates.length > 1 ? searchSteps(candidates) : first.ensemble * gameSteps(first);
  run.plan({ [stage]: { work: 60 * candidates.length }, loadings: { work: 15 } });
  run.expect(stage, steps + (isScreened ? 2 * trial.ensemble * gameSteps(trial) : 0));

  const tryWith = async (macro: MacroScaling): Promise<Float64Array> =>
    (await trainerOf(options, sample, base, run, macro).ensemble(nameOf(macro, stage), trial)).factor;
  const { macro, note } = isScreened ? await chooseMacro(sample, all, tryWith) : { macro: all, note: undefined };
  const notes = [...(options.macro === "none" ? [] : macroNotes(panel, all)), ...(note ? [note] : [])];
  const trainer = trainerOf(options, sample, base, run, macro);
  const searched = candidates.length > 1 ? await search(trainer, candidates) : undefined;
  const best = searched?.best ?? (await trainer.ensemble(nameOf(macro), first));
  run.expect(stage, 0);
  if (!searched) return { best, notes, tables: [] };
  const message = `Of ${candidates.length} settings, validation chose a learning rate of ${best.settings.learningRate}, ${describeGame(best.options)}.`;
  const chosen: Diagnostic = { code: "search", severity: "note", message, remedy: "" };
  return { best, notes: [...notes, chosen], tables: [searched.table] };
}

/** Sets the market beside the trained networks, and fits the loadings on the whole. */
async function complete(
  options: Options,
  sample: SdfSample,
  { best, notes, tables, market }: Training & { readonly market?: Market },
  run: Run,
  earlier?: Choices,
): Promise<Estimate> {
  const { panel } = sample;
  const { settings, ensemble, members } = best;
  const outputs = await outputsOf(ensemble, panel, run.backend);
  const { mix, hedgedSharpe = 0, note } = market ? mixWithMarket(sample, market, outputs, earlier?.hedgedSharpe) : {};
  const targets = panel.returns.slice();
  portfolioReturns(panel, unitGross(panel, mix ? withMarket(mix, panel, outputs) : outputs)).forEach((value, t) => {
    for (let row = panel.offsets[t]; row < panel.offsets[t + 1]; row++) targets[row] *= value;
  });
  const loadings = await trainForecaster(run, sample, settings, {
    name: "loadings",
    targets,
    paperScale: LOADING_SCALE,
    macro: NO_MACRO,
  });

  const laterPhases = Array.from({ length: settings.rounds }, (_, round) => keptSteps(members, 2 + 2 * round));
  const choices = {
    settings: settled(
      settings,
      [keptSteps(members, 0), settings.steps[1], Math.ceil(mean(laterPhases))],
      keptSteps(loadings.members, 0),
    ),
    hedgedSharpe,
  };
  return {
    report: unscored(
      {
        name: ["GAN", ...qualifiers(options)].join(", "),
        summary: `${market ? "After Chen, Pelger and Zhu: networks that start as a forecast of hedged returns and are then" : "Chen, Pelger and Zhu's SDF: networks"} trained to leave no pricing errors, with ${describeGame(best.options)}.`,
        diagnostics: [
          settingsNote(settings, describeGame(best.options)),
          ...notes,
          ...(note ? [phasesNote(members), note] : []),
          ...(market?.timing ? [timingNote(panel, market.timing)] : []),
          ...instability(members, settings),
        ],
        tables,
        figures: settings.isValidated ? [figureOf(best, loadings.members)] : [],
      },
      sample,
    ),
    payload: { weights: ensemble, loadings: loadings.ensemble, ...(mix && { mix }), choices } satisfies Payload,
  };
}

export async function estimate(options: Options, sample: SdfSample, run: Run): Promise<Estimate> {
  checkSample(sample, "gan");
  if (options.macro === "all" && sample.panel.macro.names.length === 0) {
    throw new InputError(
      "macro-needed",
      'The variant "all macro" has no macro series to read.',
      "Give them in `macro`.",
    );
  }
  const settings = settingsFor(sample, options);
  const { hedged = sample, market } = settings.hedge ? await hedgeMarket(sample) : {};
  const all = options.macro === "none" ? NO_MACRO : fitMacroScaling(sample.panel, sample.trainMonths);
  const timed = market && { ...market, timing: chooseTiming(sample, market.returns, withLevels(sample, all)) };
  return complete(options, sample, { ...(await train(options, hedged, settings, all, run)), market: timed }, run);
}

export async function refit(options: Options, earlier: SavedFit, panel: AssetPanel, run: Run): Promise<Estimate> {
  const choices = choicesOf(earlier);
  const { settings } = choices;
  const { weights, mix } = earlier.payload as Payload;
  const sample = wholeSample(panel);
  const { hedged = sample, market } = settings.hedge ? await hedgeMarket(sample) : {};
  const timed = market && { ...market, timing: mix?.timing && fitTiming(panel, market.returns, mix.timing.macro) };
  const best = await trainerOf(options, hedged, settings, run, weights.macro).ensemble(nameOf(weights.macro), settings);
  return complete(options, sample, { best, notes: [], tables: [], market: timed }, run, choices);
}
