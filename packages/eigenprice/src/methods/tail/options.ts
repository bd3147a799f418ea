import type { OptionHints, Registry } from "@eigenprice/core";
import { quantileDtar } from "@eigenprice/quantile-dtar";
import { RISK_OPTIONS } from "@eigenprice/quantile-dtar/internal";
import { backtestOptions, forecastOptions } from "@eigenprice/risk-evaluation/internal";
import { z } from "zod";
import { shapeOf } from "../../options/fields.js";
import { choicesOf, menuOf, oneOf, type Menu } from "../../options/menu.js";
import { furtherFile, hinted, setOf } from "../../options/schemas.js";
import { preparationShape, pricesOption } from "../../sources/returns.js";
import { outsideShape } from "./outside/options.js";
import { weightsOption } from "./weights.js";

/** The name by which users choose the threshold quantile model. */
export const QUANTILE = "quantile";

/** The names of its forms on a scoreboard. */
export const QUANTILE_FORMS = {
  [QUANTILE]: "Ours: two volatilities with the day's range, and a fitted tail",
  threshold: "Ours with two regimes, which shows whether a threshold pays",
  published: "The paper's two-regime model as printed, whose quantiles do not follow volatility",
};

const MODEL = "The model";
const inEitherFile = { columnsOf: ["file", "join"] };

export const returnsShape = {
  prices: pricesOption,
  ...preparationShape,
  range: z
    .boolean()
    .optional()
    .describe("Use each day's high and low, where a file of prices has them")
    .meta({ usual: true }),
  join: furtherFile
    .optional()
    .describe("Another market, aligned so that no value is used before its date has passed")
    .meta({ title: "Another market", prominent: true }),
};

const columnShape = {
  response: z
    .string()
    .optional()
    .describe("The column to explain. Default: the only one, or the closing price")
    .meta({ columnsOf: ["file"], prominent: true }),
  exogenous: setOf(z.string())
    .optional()
    .describe("Columns whose lags are regressors. Default: a joined file's, if any")
    .meta(inEitherFile),
  thresholdVariable: z
    .string()
    .optional()
    .describe(
      'The column that sets the regime, or "range" for the day\'s range. Default: a joined column, or the response',
    )
    .meta(inEitherFile),
};

const probability = z.number().gt(0, "Give a probability between 0 and 1").lt(1, "Give a probability between 0 and 1");
const tau = setOf(probability)
  .optional()
  .describe("The quantile levels, such as 0.01 or 1% for the 99% value at risk")
  .meta({ title: "Levels", group: MODEL, prominent: true });

function unset(option: z.ZodDefault<z.ZodInt>): z.ZodOptional<z.ZodInt> {
  return option
    .unwrap()
    .optional()
    .meta({ ...option.meta(), usual: option.parse(undefined) });
}

const subjectShape = {
  response: z
    .union([z.string(), z.array(z.string()).min(1)])
    .optional()
    .describe(
      "The column or ticker to forecast; or several, with commas, or all. Default: the only one, or the closing price",
    )
    .meta({ drawnAs: z.string(), columnsOf: ["file"], prominent: true }),
  weights: weightsOption,
};

export const windowShape = hinted({ group: "The test" }, backtestOptions);
export const outlookShape = hinted(
  { group: "The forecast" },
  {
    ...forecastOptions,
    // Left unset, these follow a saved fit.
    horizon: unset(forecastOptions.horizon).meta({ prominent: true }),
    paths: unset(forecastOptions.paths),
  },
);
export const fitShape = {
  fit: z
    .string()
    .optional()
    .describe("A .fit.json file of a forecast or of the quantile model, to use instead of fitting")
    .meta({ title: "Saved fit", file: "fit", group: MODEL }),
};

/** What a method hands to every model that has an option of that name. */
export const SUPPLIED = ["tau", "allowLevels", ...Object.keys(columnShape)];
// The same for each method, so that a model's flag is too.
const TAKEN = [
  "model",
  ...Object.keys({ ...returnsShape, ...subjectShape, ...windowShape, ...outlookShape, ...fitShape, ...outsideShape }),
];

export function quantileMenu(registry: Registry): Menu {
  const choices = choicesOf(registry, ({ use }) => use === quantileDtar.definition.use).slice(0, 1);
  return menuOf(registry, choices, { taken: TAKEN, supplied: SUPPLIED, group: MODEL });
}

export function riskMenu(registry: Registry): Menu {
  const choices = choicesOf(registry, ({ role }) => role === "tail");
  const usual = { [quantileDtar.definition.use]: { form: RISK_OPTIONS.form } };
  return menuOf(registry, choices, { option: "model", taken: TAKEN, supplied: SUPPLIED, usual, group: MODEL });
}

type SeriesShape = typeof returnsShape & typeof columnShape & { tau: typeof tau };
export type RiskShape = Omit<SeriesShape, "response"> &
  typeof subjectShape & { model: z.ZodOptional<z.ZodType<string[], string[]>> };
export type SeriesOptions = z.output<z.ZodObject<SeriesShape>>;

export function quantileShape(registry: Registry): SeriesShape {
  return {
    ...hinted({ group: "The data" }, { ...returnsShape, ...columnShape }),
    tau: tau.meta({ usual: quantileDtar().tau }),
    ...quantileMenu(registry).shape,
  };
}

/** As a `model`, these stand for every forecaster, and for none beside the `forecasts` of a file. */
export const ALL_MODELS = "all";
export const NO_MODEL = "none";
const MODEL_SETS = {
  [ALL_MODELS]: "Every one of these",
  [NO_MODEL]: "No model, so that a file's forecasts are tested alone",
};

export function riskShape(registry: Registry, sets: readonly (keyof typeof MODEL_SETS)[] = [ALL_MODELS]): RiskShape {
  const menu = riskMenu(registry);
  const forModelsWith = (key: string): OptionHints => ({
    when: {
      option: "model",
      among: menu.names.filter((name) => key in shapeOf(menu.find(name)?.definition.options ?? z.object())),
    },
  });
  return {
    ...hinted(
      { group: "The data" },
      {
        ...returnsShape,
        ...columnShape,
        ...subjectShape,
        join: returnsShape.join.meta(forModelsWith("exogenous")),
        exogenous: columnShape.exogenous.meta(forModelsWith("exogenous")),
        thresholdVariable: columnShape.thresholdVariable.meta(forModelsWith("thresholdVariable")),
      },
    ),
    model: setOf(oneOf([...menu.names, ...sets]))
      .optional()
      .describe("One or more forecasters")
      .meta({
        group: MODEL,
        usual: [QUANTILE],
        meanings: {
          ...menu.meanings,
          ...QUANTILE_FORMS,
          ...Object.fromEntries(sets.map((set) => [set, MODEL_SETS[set]])),
        },
        prominent: true,
      }),
    tau: tau.meta({ usual: RISK_OPTIONS.tau }),
    ...menu.shape,
  };
}
