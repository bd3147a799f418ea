import type { Diagnostic, Figure, Layer, Plot, Trace } from "@eigenprice/core";
import { extent, mean, quantiles, sum } from "@eigenprice/numerics";
import { thin } from "@eigenprice/numerics/internal";
import type { Member } from "../training/tasks.js";
import type { Settings } from "./settings.js";

// More members or points would crowd a plot and swell the saved fit.
const LINES = 7;
const POINTS = 200;
// As multiples of the first loss: its peak, and its mean over the last tenth of the steps. Adam's first steps often
// overshoot and recover, so the peak is allowed far more than the end.
const SURGE = 1000;
const FINAL_RISE = 2;

const stepsIn = (phases: Member["state"]["phases"]): number => sum(phases.map(({ taken }) => taken));

/** The median number of steps that led to the members' result in a phase. */
export function keptSteps(members: readonly Member[], phase: number): number {
  const kept = members.map(({ state }) => state.phases[phase].kept);
  return Math.round(quantiles(kept, [0.5])[0]);
}

/** Says how much the game added to the forecast that it started from. */
export function phasesNote(members: readonly Member[]): Diagnostic {
  const improved = members.filter(({ state }) =>
    state.phases.some(({ kept }, phase) => phase > 0 && phase % 2 === 0 && kept > 0),
  );
  const message =
    `The members kept a median of ${keptSteps(members, 0)} steps as a forecast. The pricing loss then improved on that in ` +
    `${improved.length} of ${members.length}, by a median of ${keptSteps(members, 2)} steps.`;
  return {
    code: "phases",
    severity: "note",
    message,
    remedy: "Where it adds little, expect results like those of the model ffn.",
  };
}

/** Each member's steps from the phase `from` up to the phase `to`, which may count from the end. `pick` turns a step's loss and score into a height, or NaN. */
export function tracePlot(
  [title, label]: readonly [title: string, quantity: string],
  members: readonly Member[],
  [from, to]: readonly [from: number, to?: number],
  pick: (loss: number, score: number) => number,
): Plot {
  const layers = members.slice(0, LINES).map(({ chunks, state }, m): Layer => {
    const start = stepsIn(state.phases.slice(0, from));
    const steps = chunks.slice(start, stepsIn(state.phases.slice(0, to)));
    const all = steps.map(([loss, score], i) => ({ x: start + i + 1, y: pick(loss, score) }));
    const points = thin(
      all.filter(({ y }) => Number.isFinite(y)),
      POINTS,
    );
    return { mark: "line", name: `Member ${m + 1}`, x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
  });
  return { title, x: { label: "Gradient step" }, y: { label }, layers };
}

/** A member's losses, for drawing while it trains. */
export function lossTrace(group: string, member: number): (chunks: Member["chunks"]) => Trace {
  const line = `Member ${member + 1}`;
  return (chunks) => ({
    group,
    line,
    axis: "Gradient step",
    values: { "Training loss": chunks.map(([loss]) => loss) },
  });
}

export function trainingFigure(plots: Plot[]): Figure {
  const caption =
    "Each member keeps the weights of its best step in the validation months, which makes those months' figures optimistic.";
  return { id: "training", title: "Training", caption, plots };
}

/** Flags a loss that blew up in its first phase, even if it stayed finite. */
export function instability(members: readonly Member[], { learningRate }: Settings): Diagnostic[] {
  const unstable = members.filter(({ chunks, state }) => {
    const steps = state.phases[0].taken;
    const losses = chunks.slice(0, steps).map(([loss]) => loss);
    return extent(losses)[1] > SURGE * losses[0] || mean(losses.slice(-Math.ceil(steps / 10))) > FINAL_RISE * losses[0];
  });
  if (unstable.length === 0) return [];
  const message = `The training loss diverged in ${unstable.length} of ${members.length} members: it surged, or ended far above its start.`;
  return [
    { code: "diverged", severity: "unreliable", message, remedy: `Lower \`learningRate\` from ${learningRate}.` },
  ];
}

export function settingsNote({ preset, ensemble, learningRate }: Settings, details: string): Diagnostic {
  const message = `The ${preset} preset and your options gave an ensemble of ${ensemble}, a learning rate of ${learningRate}, ${details}.`;
  const remedy =
    preset === "quick"
      ? 'For the authors\' own method, give `preset: "paper"`.'
      : 'For a far shorter schedule, give `preset: "quick"`.';
  return { code: "settings", severity: "note", message, remedy };
}
