import type { Diagnostic, Figure, Layer, ReportDraft, Table } from "@eigenprice/core";
import type { StepRecord } from "@eigenprice/neural";
import type { Ensemble } from "./ensemble.js";
import type { Design } from "./networks.js";

/** Of `autoencoder`. */
export type AutoencoderStatistics = {
  /** The number of latent factors that are held, as given or chosen. */
  readonly factors: number;
};

/** An ensemble's validation Sharpe ratio when it holds this many factors. */
export type Trial = { readonly design: Design; readonly held: number; readonly sharpe: number };

const FACTORS_FROM: Record<Design["encoder"], string> = {
  characteristics: "Its factors are linear in the characteristics' managed portfolios, as in the paper.",
  betas:
    "Its factors are each month's slopes of returns on those betas, where the paper's are linear in the characteristics' portfolios.",
};

// More lines would crowd a plot.
const LINES = 7;

function trainingFigure(records: readonly (readonly StepRecord[])[]): Figure {
  const lines = (pick: (record: StepRecord) => number): Layer[] =>
    records.slice(0, LINES).map((steps, m) => {
      const shown = [...steps.keys()].filter((step) => Number.isFinite(steps[step][1]));
      const y = shown.map((step) => pick(steps[step]));
      return { mark: "line", name: `Member ${m + 1}`, x: shown.map((step) => step + 1), y };
    });
  const axes = { x: { label: "Epoch" }, y: { label: "Share of squared returns left unexplained" } };
  return {
    id: "training",
    title: "Training",
    caption: "Each member keeps the weights of the epoch with the lowest validation loss.",
    plots: [
      { title: "Training loss", ...axes, layers: lines(([loss]) => loss) },
      { title: "Validation loss", ...axes, layers: lines(([, score]) => -score) },
    ],
  };
}

function tuningTable(trials: readonly Trial[]): Table {
  return {
    id: "tuning",
    title: "The choice on the validation months",
    columns: ["Encoder", "Factors held", "Sharpe ratio"],
    rows: trials.map(({ design, held, sharpe }) => [design.encoder, held, sharpe]),
  };
}

function unfinished({ members }: Ensemble, limit: number): Diagnostic[] {
  const count = members.filter(({ epochs }) => epochs === limit).length;
  if (count === 0) return [];
  const message = `The validation loss of ${count} of ${members.length} members was still falling after ${limit} epochs.`;
  return [{ code: "still-improving", severity: "note", message, remedy: "Raise `epochs` to train for longer." }];
}

// As a multiple of the first loss. Adam's first steps may overshoot a little.
const DIVERGED = 2;

/** Flags members whose best epoch was still far worse than their start. */
function diverged({ members }: Ensemble, records: readonly (readonly StepRecord[])[]): Diagnostic[] {
  const count = members.filter(({ epochs }, m) => records[m][epochs - 1][0] > DIVERGED * records[m][0][0]).length;
  if (count === 0) return [];
  const message = `The training loss of ${count} of ${members.length} members ended far above its start.`;
  return [{ code: "diverged", severity: "unreliable", message, remedy: "Lower `learningRate`." }];
}

export function reportOf({ design, held, members }: Ensemble): ReportDraft {
  const layers = design.hidden.length > 0 ? `layers of ${design.hidden.join("-")}` : "no hidden layer";
  return {
    name: "Autoencoder",
    summary: [
      `Gu, Kelly and Xiu's conditional autoencoder, whose betas are a network of the characteristics with ${layers}.`,
      FACTORS_FROM[design.encoder],
      `It holds the tangency portfolio of ${held} of its ${design.factors} factors, in an ensemble of ${members.length}.`,
    ].join(" "),
    statistics: { factors: held } satisfies AutoencoderStatistics,
    labels: { factors: "Latent factors" },
  };
}

/** What a fit with validation months adds to its report. */
export function validationSections(
  ensemble: Ensemble,
  trials: readonly Trial[],
  records: readonly (readonly StepRecord[])[],
  epochs: number,
): Pick<ReportDraft, "diagnostics" | "tables" | "figures"> {
  return {
    diagnostics: [...diverged(ensemble, records), ...unfinished(ensemble, epochs)],
    tables: trials.length > 1 ? [tuningTable(trials)] : [],
    figures: [trainingFigure(records)],
  };
}
