import { defineComponent, type Backend, type Stepper } from "@eigenprice/core";
import { Network, phasedStepper, squaredError } from "@eigenprice/neural";
import type { Dropout, Phase, RegressionData, StepRecord, Training } from "@eigenprice/neural";
import { randomStream } from "@eigenprice/numerics";
import { z } from "zod";
import { release } from "../release.js";
import { architectureOf, designSchema } from "./design.js";
import { Game, type GameData, type Player } from "./game.js";

/** One trained member of an ensemble, with the record of each step. */
export type Member = { readonly state: Training; readonly chunks: readonly StepRecord[] };

const common = {
  learningRate: z.number(),
  dropout: z.number(),
  /** Multiplies the last layer's starting weights. */
  headScale: z.number(),
  /** With 0 there are no validation months, and a phase keeps its last weights. */
  validateEvery: z.int(),
  patience: z.int().optional(),
};

const gameOptions = z.strictObject({
  ...common,
  sdf: designSchema,
  adversary: designSchema,
  /** The steps of the three phases. With no steps for the adversary, the third has the unconditional loss. */
  steps: z.array(z.int()).length(3),
  rounds: z.int(),
  /** The steps at the start of a phase that cannot give its checkpoint. */
  burnIn: z.int(),
});
export type GameOptions = z.output<typeof gameOptions>;

const SDF = 0;
const ADVERSARY = 1;
// The share of phase 2 whose steps cannot be kept. The authors' code keeps the best of the last of four equal runs.
const ADVERSARY_BURN_IN = 0.75;
// Among hundreds of steps, some overfitted one has a lucky validation Sharpe ratio. After a start from the forecast, a
// step's score is lowered by this share of what its training months have over its validation months.
const OVERFIT_PENALTY = 0.5;

export function gameSteps({ steps: [first, second, third], rounds }: Pick<GameOptions, "steps" | "rounds">): number {
  return first + rounds * (second + third);
}

function gamePhases(
  game: Game,
  { steps: [first, second, third], rounds, burnIn, validateEvery, patience }: GameOptions,
): Phase[] {
  const player = (
    network: number,
    weights: readonly Float64Array[],
    dropout: (network: number) => Dropout,
  ): Player => ({
    weights: weights[network],
    dropout: dropout(network),
  });
  const isValidated = (done: number, steps: number): boolean =>
    validateEvery > 0 &&
    (done === 0 || done === steps || (done % validateEvery === 0 && done > Math.min(burnIn, steps / 2)));
  function sharpeScore(weights: Float64Array): number {
    const { sharpe, trainSharpe } = game.validate(weights);
    return sharpe - (game.forecast ? OVERFIT_PENALTY * Math.max(0, trainSharpe - sharpe) : 0);
  }
  const { forecast } = game;
  // The unconditional loss sees an effect only through each asset's mean over time, and least squares through every row.
  const opening: Phase = {
    name: "phase 1",
    trains: SDF,
    steps: first,
    patience,
    objective: (weights, dropout) =>
      forecast?.training(weights[SDF], dropout(SDF)) ?? game.sdfLoss(player(SDF, weights, dropout)),
    score: (weights, done) =>
      isValidated(done, first) ? -(forecast?.validation(weights) ?? game.validate(weights)).loss : undefined,
  };
  const adversarial: Phase = {
    name: "phase 2",
    trains: ADVERSARY,
    steps: second,
    objective: (...step) => game.adversaryLoss(player(SDF, ...step), player(ADVERSARY, ...step)),
    score: (_, done, loss) => (done > ADVERSARY_BURN_IN * second ? loss : undefined),
  };
  const conditional: Phase = {
    name: "phase 3",
    trains: SDF,
    steps: third,
    patience,
    objective: (...step) => game.sdfLoss(player(SDF, ...step), second > 0 ? player(ADVERSARY, ...step) : undefined),
    score: (weights, done) => (isValidated(done, third) ? sharpeScore(weights) : undefined),
  };
  const later = Array.from({ length: rounds }, (_, round) => [
    adversarial,
    { ...conditional, mustImprove: validateEvery > 0 && (round > 0 || forecast !== undefined) },
  ]);
  return [opening, ...later.flat()];
}

/** One ensemble member, through all its phases. Members differ only by key, so a thread opens the panel once. */
export const gameTask = defineComponent(
  {
    use: "gan-member",
    version: 1,
    kind: "task",
    release,
    description: "Trains an SDF network against its adversary",
    options: gameOptions,
  },
  (options) => ({
    endsEarly: options.patience !== undefined,
    async open(data: GameData, backend: Backend): Promise<Stepper<Training, StepRecord>> {
      const game = await Game.open(data, options.sdf, options.adversary, backend);
      return phasedStepper(gamePhases(game, options), options, (key) => {
        const random = randomStream(key);
        return [game.sdf.initial(random, options.headScale), game.adversary.initial(random)];
      });
    },
  }),
);

const regressionOptions = z.strictObject({ ...common, design: designSchema, steps: z.int() });

export const regressionTask = defineComponent(
  {
    use: "forecast-member",
    version: 1,
    kind: "task",
    release,
    description: "Trains a network by least squares",
    options: regressionOptions,
  },
  (options) => ({
    endsEarly: options.patience !== undefined,
    async open(
      data: RegressionData & { readonly trainMonths: number },
      backend: Backend,
    ): Promise<Stepper<Training, StepRecord>> {
      const { steps, patience, validateEvery, headScale } = options;
      const network = await Network.open(architectureOf(options.design), backend);
      const training = squaredError(network, data, 0, data.trainMonths);
      const validation = squaredError(network, data, data.trainMonths, data.offsets.length - 1);
      const phase: Phase = {
        name: "the least-squares fit",
        trains: 0,
        steps,
        patience,
        objective: ([weights], dropout) => training(weights, dropout(0)),
        score: (weights, done) =>
          validateEvery > 0 && (done % validateEvery === 0 || done === steps) ? -validation(weights).loss : undefined,
      };
      return phasedStepper([phase], options, (key) => [network.initial(randomStream(key), headScale)]);
    },
  }),
);
