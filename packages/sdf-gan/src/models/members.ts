import type { Run, SdfSample } from "@eigenprice/core";
import { portfolioReturns, sharpeRatio } from "@eigenprice/sdf-evaluation";
import { filledMonths, sharedFloats, unitGross, type MacroScaling } from "@eigenprice/sdf-evaluation/internal";
import type { GameData } from "../training/game.js";
import { gameSteps, type GameOptions } from "../training/options.js";
import { gameTask, type Member } from "../training/tasks.js";
import { ensembleOutputs, inputsOf, type Ensemble } from "./ensemble.js";
import { headScaleOf, knownValues } from "./forecaster.js";
import type { Settings } from "./settings.js";
import { lossTrace } from "./training-report.js";

export type Variant = { readonly macro: MacroScaling; readonly useStates: boolean; readonly conditional: boolean };

export type Trained = {
  readonly settings: Settings;
  readonly options: GameOptions;
  readonly members: readonly Member[];
  readonly ensemble: Ensemble;
  /** The ensemble's return in each month, at a gross exposure of one. */
  readonly factor: Float64Array;
  readonly validationSharpe: number;
};

/** Trains the members of any settings on one sample and variant. Asking again for a member of the same name costs nothing. */
export interface Trainer {
  optionsOf(settings: Settings): GameOptions;
  member(name: string, settings: Settings, member: number): Promise<Member>;
  ensemble(name: string, settings: Settings): Promise<Trained>;
}

// The authors validate after each epoch, which is four steps.
const VALIDATE_EVERY = 4;

function gameData(sample: SdfSample, macro: MacroScaling, { rescale, hedge }: Settings): GameData {
  const { panel, trainMonths } = sample;
  const { values: returns, known, rootMeanSquare } = knownValues(sample, panel.returns);
  const months = filledMonths(panel, trainMonths);
  // Outputs near one then give a portfolio return near one, whatever the number of assets and the size of returns.
  const weightScale = rescale ? 1 / (rootMeanSquare * Math.sqrt(panel.offsets[trainMonths] / months)) : 1;
  const lossScale = rescale ? months / rootMeanSquare ** 2 : 1;
  const targets = hedge ? sharedFloats(returns.length) : undefined;
  targets?.set(returns.map((value) => value / rootMeanSquare));
  return {
    ...(targets && { targets }),
    ...inputsOf(panel, macro),
    idOfRow: panel.idOfRow,
    assets: panel.ids.length,
    returns,
    known,
    trainMonths,
    weightScale,
    lossScale,
  };
}

function gameOptionsOf(settings: Settings, inputs: number, { macro, useStates, conditional }: Variant): GameOptions {
  const { learningRate, dropout, steps, rounds, burnIn, patience, isValidated } = settings;
  const series = macro.series.length;
  const design = (hidden: number[], instruments: number, states: number): GameOptions["sdf"] => ({
    inputs,
    hidden,
    instruments,
    series,
    states: useStates && series > 0 ? states : 0,
  });
  return {
    learningRate,
    dropout,
    rounds,
    burnIn,
    validateEvery: isValidated ? VALIDATE_EVERY : 0,
    ...(patience && { patience }),
    headScale: headScaleOf(settings),
    sdf: design(settings.hidden, 0, settings.states),
    adversary: design(settings.adversaryHidden, settings.instruments, settings.adversaryStates),
    steps: conditional ? steps : steps.with(1, 0),
  };
}

export function describeGame({ sdf, adversary, steps, rounds, patience }: GameOptions): string {
  const network = ({ hidden, states }: GameOptions["sdf"]): string =>
    (hidden.length > 0 ? `layers of ${hidden.join("-")}` : "no hidden layer") +
    (states > 0 ? ` and ${states} states` : "");
  const opponent =
    steps[1] > 0 ? `an adversary with ${adversary.instruments} instruments, ${network(adversary)}` : "no adversary";
  return `${network(sdf)}, ${opponent}, and phases of ${patience ? "at most " : ""}${steps.join(", ")} steps${rounds > 1 ? ` in ${rounds} rounds` : ""}`;
}

export function trainerFor(run: Run, sample: SdfSample, variant: Variant, base: Settings): Trainer {
  const { panel, trainMonths } = sample;
  const data = gameData(sample, variant.macro, base);
  const optionsOf = (settings: Settings): GameOptions => gameOptionsOf(settings, panel.names.length, variant);
  function member(name: string, settings: Settings, m: number): Promise<Member> {
    const options = optionsOf(settings);
    return run.task(
      `${name}/${m}`,
      gameTask(options),
      data,
      gameSteps(options),
      lossTrace(`Adversarial ${name.replaceAll("/", ", ")}`, m),
    );
  }
  async function ensemble(name: string, settings: Settings): Promise<Trained> {
    const options = optionsOf(settings);
    const members = await Promise.all(Array.from({ length: settings.ensemble }, (_, m) => member(name, settings, m)));
    const trained = {
      design: options.sdf,
      members: members.map(({ state }) => state.weights[0]),
      scale: data.weightScale,
      macro: variant.macro,
    };
    const factor = portfolioReturns(panel, unitGross(panel, await ensembleOutputs(trained, data, run.backend)));
    return {
      settings,
      options,
      members,
      ensemble: trained,
      factor,
      validationSharpe: sharpeRatio(factor.subarray(trainMonths)),
    };
  }
  return { optionsOf, member, ensemble };
}
