import { InputError, type SdfSample } from "@eigenprice/core";
import { z } from "zod";

const units = z.int().min(1).max(1024);
const layers = z.array(units).max(16);
const steps = z.int().min(1).max(1_000_000);
const learningRate = z.number().positive();

/** Options of every network. One that is left out comes from the preset. */
export const networkShape = {
  preset: z
    .enum(["quick", "paper"])
    .default("quick")
    .describe("A quick schedule to suit the data's size, or the authors' own"),
  ensemble: z.int().min(1).max(1000).optional().describe("The number of random starts that are averaged"),
  learningRate: learningRate.optional().describe("Adam's step size"),
  dropout: z.number().min(0).max(0.9).optional().describe("The probability of dropping a unit"),
  forecastHidden: layers
    .min(1)
    .optional()
    .describe("The layers' sizes in the least-squares networks: the forecast, and the loadings"),
  forecastSteps: steps.optional().describe("The gradient steps of those networks"),
};

export const adversarialShape = {
  hidden: layers.min(1).optional().describe("The SDF network's layers' sizes"),
  states: units.optional().describe("The SDF network's LSTM units"),
  adversaryHidden: layers.optional().describe("The adversary's layers' sizes"),
  adversaryStates: units.optional().describe("The adversary's LSTM units"),
  instruments: units.optional().describe("The adversary's outputs"),
  steps: z.array(steps).length(3).optional().describe("The gradient steps of the three phases"),
  rounds: z.int().min(1).max(100).optional().describe("How often phases 2 and 3 are played"),
};

/** The values to try of each setting; every combination is tried. */
export const searchSchema = z.strictObject({
  hidden: z.array(layers.min(1)).min(1).optional(),
  states: z.array(units).min(1).optional(),
  adversaryHidden: z.array(layers).min(1).optional(),
  adversaryStates: z.array(units).min(1).optional(),
  instruments: z.array(units).min(1).optional(),
  learningRate: z.array(learningRate).min(1).optional(),
});
export type Search = z.output<typeof searchSchema>;

/** Grids of settings to search: `small` has 8, and `paper` the paper's 384. */
// prettier-ignore
export const SEARCHES = {
  paper: {
    hidden: [[64, 64], [64, 64, 64], [64, 64, 64, 64]],
    states: [4, 8],
    adversaryHidden: [[], [64]],
    adversaryStates: [16, 32],
    instruments: [4, 8, 16, 32],
    learningRate: [1e-3, 5e-4, 2e-4, 1e-4],
  },
  small: { hidden: [[16, 16], [32, 32]], instruments: [4, 8], learningRate: [0.01, 0.003] },
} satisfies Record<string, Search>;

type Given = z.output<z.ZodObject<typeof networkShape & typeof adversarialShape>>;

export type Settings = Required<Given> & {
  readonly burnIn: number;
  readonly forecastValidateEvery: number;
  /** Whether to work in units that make one learning rate suit any panel, starting near weights of zero. */
  readonly rescale: boolean;
};

const PAPER: Settings = {
  preset: "paper",
  ensemble: 9,
  learningRate: 0.001,
  dropout: 0.05,
  hidden: [64, 64],
  states: 4,
  adversaryHidden: [],
  adversaryStates: 32,
  instruments: 8,
  steps: [1024, 256, 4096],
  rounds: 1,
  // Epochs 0 to 32, of four steps each.
  burnIn: 132,
  forecastHidden: [32, 16, 8],
  forecastSteps: 2048,
  forecastValidateEvery: 1,
  rescale: false,
};

function quick({ panel, trainMonths }: SdfSample): Settings {
  const rows = panel.offsets[trainMonths];
  const wide = rows >= 50_000 && panel.names.length > 8;
  return {
    ...PAPER,
    preset: "quick",
    ensemble: rows < 50_000 ? 8 : 4,
    learningRate: 0.01,
    hidden: wide ? [32, 32] : [16, 16],
    adversaryStates: 8,
    steps: [128, 32, 128],
    burnIn: 0,
    forecastHidden: wide ? [32, 16] : [16, 8],
    forecastSteps: 96,
    forecastValidateEvery: 4,
    rescale: true,
  };
}

export function settingsFor(sample: SdfSample, given: Given): Settings {
  const chosen = Object.entries(given).filter(([name, value]) => name in PAPER && value !== undefined);
  return { ...(given.preset === "paper" ? PAPER : quick(sample)), ...Object.fromEntries(chosen) };
}

const MOST_CANDIDATES = 4096;

export function candidatesOf(base: Settings, search: Search): Settings[] {
  const axes = Object.entries(search).filter(([, values]) => values !== undefined);
  const count = axes.reduce((product, [, { length }]) => product * length, 1);
  if (count > MOST_CANDIDATES) {
    throw new InputError(
      "search-too-large",
      `The search has ${count} combinations; the limit is ${MOST_CANDIDATES}.`,
      "List fewer values.",
    );
  }
  return axes.reduce(
    (all, [name, values]) => all.flatMap((each) => values.map((value) => ({ ...each, [name]: value }))),
    [base],
  );
}
