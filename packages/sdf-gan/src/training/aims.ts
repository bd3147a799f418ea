// A member's losses and scores on the processor.
import { squaredError, type Dropout, type Network, type Phase, type RegressionData } from "@eigenprice/neural";
import type { Score } from "@eigenprice/neural/internal";
import type { Game, GameData, Player } from "./game.js";
import { ADVERSARY, SDF, sharpeScore, type Aim, type GameAims } from "./schedule.js";

type Objective = Phase["objective"];

export function regressionAim(network: Network, data: RegressionData, trainMonths: number): Aim<Objective, Score> {
  const training = squaredError(network, data, 0, trainMonths);
  const validation = squaredError(network, data, trainMonths, data.offsets.length - 1);
  return {
    objective: ([weights], dropout) => training(weights, dropout(0)),
    score: (weights) => -validation(weights).loss,
  };
}

function player(network: number, weights: readonly Float64Array[], dropout: (network: number) => Dropout): Player {
  return { weights: weights[network], dropout: dropout(network) };
}

export function gameAims(data: GameData, game: Game): GameAims<Objective, Score> {
  return {
    forecast: data.targets && regressionAim(game.sdf, { ...data, targets: data.targets }, data.trainMonths),
    unconditional: {
      objective: (...step) => game.sdfLoss(player(SDF, ...step)),
      score: (weights) => -game.validationLoss(weights),
    },
    adversary: {
      objective: (...step) => game.adversaryLoss(player(SDF, ...step), player(ADVERSARY, ...step)),
      score: (_, loss) => loss,
    },
    conditional: {
      objective: (...step) => game.sdfLoss(player(SDF, ...step), player(ADVERSARY, ...step)),
      score: (weights) => sharpeScore(data, game.factor(weights)),
    },
  };
}
