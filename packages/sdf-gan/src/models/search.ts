import type { Table } from "@eigenprice/core";
import { mean, sum } from "@eigenprice/numerics";
import { gameSteps, type GameOptions } from "../training/options.js";
import type { Trained, Trainer } from "./members.js";
import type { Settings } from "./settings.js";

// The paper also gives full ensembles to its best four settings.
const FINALISTS = 4;

/** About how many steps a search takes, before it is known which settings reach the final. */
export function searchSteps(candidates: readonly Settings[]): number {
  const steps = candidates.map(gameSteps);
  return sum(steps) + Math.round(mean(steps) * Math.min(FINALISTS, steps.length) * (candidates[0].ensemble - 1));
}

function cellsOf({ sdf, adversary, steps }: GameOptions): (string | number)[] {
  const listed = (sizes: readonly number[]): string => sizes.join(" ") || "none";
  return [
    listed(sdf.hidden),
    sdf.states,
    listed(adversary.hidden),
    adversary.states,
    adversary.instruments,
    listed(steps),
  ];
}

/**
 * Trains one member of each candidate, gives the best four their full ensembles, and keeps the best of those, all by the
 * Sharpe ratio in the validation months.
 */
export async function search(
  trainer: Trainer,
  candidates: readonly Settings[],
): Promise<{ best: Trained; table: Table }> {
  const nameOf = (c: number): string => `search/setting ${c + 1}`;
  const trials = await Promise.all(candidates.map((settings, c) => trainer.member(nameOf(c), settings, 0)));
  const scores = trials.map(({ state }) => state.best[0]?.score ?? -Infinity);
  const ranked = [...candidates.keys()].sort((a, b) => scores[b] - scores[a]);
  const finalists = await Promise.all(
    ranked.slice(0, FINALISTS).map((c) => trainer.ensemble(nameOf(c), candidates[c])),
  );
  const table: Table = {
    id: "search",
    title: "The search, by the Sharpe ratio in the validation months",
    note: "A single member's figure is the score that chose its last step.",
    columns: [
      "Layers",
      "States",
      "Adversary layers",
      "Adversary states",
      "Instruments",
      "Steps",
      "Learning rate",
      "One member",
      "Ensemble",
    ],
    rows: ranked.map((c, rank) => [
      ...cellsOf(trainer.optionsOf(candidates[c])),
      candidates[c].learningRate,
      scores[c],
      finalists[rank]?.validationSharpe ?? "",
    ]),
  };
  return { best: finalists.reduce((a, b) => (b.validationSharpe > a.validationSharpe ? b : a)), table };
}
