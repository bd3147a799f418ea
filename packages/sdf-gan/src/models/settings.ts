import { InputError, type SdfSample } from "@eigenprice/core";
import { z } from "zod";

const units = z.int().min(1).max(1024);
const layers = z.array(units).max(16);
const steps = z.int().min(1).max(1_000_000);
const learningRate = z.number().positive();

const WIDE = "from 50,000 training rows of more than 8 characteristics";

/** Options of every network. One that is left out comes from the preset. */
export const networkShape = {
  preset: z
    .enum(["quick", "paper"])
    .default("quick")
    .describe("The settings to start from: a quick schedule to suit the data's size, or the authors' own")
    .meta({ prominent: true }),
  ensemble: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe(
      "The number of random starts that are averaged. Default: 8, or 4 from 50,000 training rows; 9 in the paper's preset",
    )
    .meta({ prominent: true }),
  learningRate: learningRate.optional().describe("Adam's step size. Default: 0.01; 0.001 in the paper's preset"),
  dropout: z
    .number()
    .min(0)
    .max(0.9)
    .optional()
    .describe("The probability of dropping a unit in training. Default: 0.05"),
  hedge: z
    .boolean()
    .optional()
    .describe(
      "Whether the network learns from returns that are hedged against the market, which is then held beside its portfolio. Default: true; false in the paper's preset",
    ),
  patience: steps
    .optional()
    .describe(
      "Training ends after this many steps without a better validation score. Default: 128, unless the steps are given; none in the paper's preset",
    ),
  forecastHidden: layers
    .min(1)
    .optional()
    .describe(
      `The sizes of the layers in the forecast and loading networks. Default: 16,8, or 32,16 ${WIDE}; 32,16,8 in the paper's preset`,
    ),
  forecastSteps: steps
    .optional()
    .describe(
      "The gradient steps of the forecast and loading networks. Default: up to 1024, by `patience`; 2048 in the paper's preset",
    ),
};

export const adversarialShape = {
  hidden: layers
    .min(1)
    .optional()
    .describe(`The sizes of the SDF network's layers. Default: 16,16, or 32,32 ${WIDE}; 64,64 in the paper's preset`),
  states: units.optional().describe("The SDF network's LSTM units, which are its macro states. Default: 4"),
  adversaryHidden: layers.optional().describe("The sizes of the adversary's hidden layers. Default: none"),
  adversaryStates: units.optional().describe("The adversary's LSTM units. Default: 8; 32 in the paper's preset"),
  instruments: units
    .optional()
    .describe("The adversary's outputs, each of which makes one test portfolio of every asset. Default: 8"),
  steps: z
    .array(steps)
    .length(3)
    .optional()
    .describe(
      "The gradient steps of the three phases. Default: up to 1024,32,1024, by `patience`; 1024,256,4096 in the paper's preset",
    ),
  screenMacro: z
    .boolean()
    .optional()
    .describe(
      "Whether macro series are used only so far as the validation months support them. Default: true; false in the paper's preset",
    ),
  rounds: z.int().min(1).max(100).optional().describe("How often phases 2 and 3 are played. Default: 1"),
};

const UNSEARCHED = "Default: only the model's own setting";

/** The values to try of each setting; every combination is tried. */
const searchSchema = z.strictObject({
  hidden: z.array(layers.min(1)).min(1).optional().describe(`The SDF network's layers to try. ${UNSEARCHED}`),
  states: z.array(units).min(1).optional().describe(`The SDF network's LSTM units to try. ${UNSEARCHED}`),
  adversaryHidden: z.array(layers).min(1).optional().describe(`The adversary's layers to try. ${UNSEARCHED}`),
  adversaryStates: z.array(units).min(1).optional().describe(`The adversary's LSTM units to try. ${UNSEARCHED}`),
  instruments: z.array(units).min(1).optional().describe(`The numbers of instruments to try. ${UNSEARCHED}`),
  steps: z
    .array(z.array(steps).length(3))
    .min(1)
    .optional()
    .describe(`The lengths of the three phases to try. ${UNSEARCHED}`),
  learningRate: z.array(learningRate).min(1).optional().describe(`The step sizes to try. ${UNSEARCHED}`),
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
  small: { hidden: [[16, 16], [32, 32]], steps: [[128, 32, 128], [512, 64, 1024]], learningRate: [0.01, 0.003] },
} satisfies Record<string, Search>;

// A name becomes its grid here, so that a spec records what was searched.
const namedSearch = z.enum(["small", "paper"]).transform((name) => searchSchema.parse(SEARCHES[name]));

export const searchOption = z
  .union([namedSearch, searchSchema])
  .optional()
  .describe(
    "Settings to choose among on the validation months: the small grid of 8, the paper's of 384, or lists of values whose every combination is tried. Default: no search",
  );

type Given = z.output<z.ZodObject<typeof networkShape & typeof adversarialShape>>;

export type Settings = Required<Omit<Given, "patience">> & {
  /** Of the SDF network, and of the forecast and loading networks. Null for a fixed schedule. */
  readonly patience: number | null;
  readonly forecastPatience: number | null;
  /** False where every month trains. */
  readonly isValidated: boolean;
  /** The steps at the start of a phase whose weights cannot be kept. */
  readonly burnIn: number;
  readonly forecastValidateEvery: number;
  /** Whether to work in units that make one learning rate suit any panel, starting near weights of zero. */
  readonly rescale: boolean;
};

// The settings of the authors' code.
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
  hedge: false,
  screenMacro: false,
  patience: null,
  forecastPatience: null,
  isValidated: true,
};

// From this many training rows a step is slow enough that the quick preset halves its ensemble, and there are data
// enough for wider layers if there are many characteristics. The options' descriptions quote both numbers.
const LARGE_PANEL_ROWS = 50_000;
const FEW_CHARACTERISTICS = 8;

/** Trades the authors' many small steps for a few larger ones, which rescaling makes safe on any panel. */
function quick({ panel, trainMonths }: SdfSample): Settings {
  const rows = panel.offsets[trainMonths];
  const wide = rows >= LARGE_PANEL_ROWS && panel.names.length > FEW_CHARACTERISTICS;
  return {
    ...PAPER,
    preset: "quick",
    ensemble: rows < LARGE_PANEL_ROWS ? 8 : 4,
    learningRate: 0.01,
    hidden: wide ? [32, 32] : [16, 16],
    adversaryStates: 8,
    steps: [1024, 32, 1024],
    burnIn: 0,
    forecastHidden: wide ? [32, 16] : [16, 8],
    forecastSteps: 1024,
    forecastValidateEvery: 4,
    rescale: true,
    hedge: true,
    screenMacro: true,
  };
}

// An interaction of two characteristics can take a hundred steps to show in the validation months.
const PATIENCE = 128;

export function settingsFor(sample: SdfSample, given: Given & { readonly search?: Search }): Settings {
  const chosen = Object.entries(given).filter(([name, value]) => name in PAPER && value !== undefined);
  const patienceWith = (length: unknown): number | null =>
    given.patience ?? (length || given.preset === "paper" ? null : PATIENCE);
  return {
    ...(given.preset === "paper" ? PAPER : quick(sample)),
    ...Object.fromEntries(chosen),
    patience: patienceWith(given.steps ?? given.search?.steps),
    forecastPatience: patienceWith(given.forecastSteps),
  };
}

// About ten times the paper's grid. Each candidate trains a network, so a larger one is more likely a slip than a plan.
const MOST_CANDIDATES = 4096;

export function candidatesOf(base: Settings, search: Search): Settings[] {
  const axes = Object.entries(search).filter(([, values]) => values !== undefined);
  const count = axes.reduce((product, [, { length }]) => product * length, 1);
  if (count > MOST_CANDIDATES) {
    throw new InputError(
      "search-too-large",
      `The search has ${count} combinations; the limit is ${MOST_CANDIDATES}.`,
      "List fewer values in `search`.",
    );
  }
  return axes.reduce(
    (all, [name, values]) => all.flatMap((each) => values.map((value) => ({ ...each, [name]: value }))),
    [base],
  );
}
