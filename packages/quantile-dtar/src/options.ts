import { InputError } from "@eigenprice/core";
import { z } from "zod";

const count = (most: number, usual: number): z.ZodDefault<z.ZodInt> => z.int().min(0).max(most).default(usual);
const probability = z.number().gt(0, "Give a probability between 0 and 1").lt(1, "Give a probability between 0 and 1");

/** In the data's units, from an earlier fit. */
const warmStart = z.strictObject({
  scales: z
    .array(z.array(z.number()))
    .optional()
    .describe("The published form's GARCH terms at each level, regime by regime. Default: a few usual values"),
  variance: z
    .array(z.number())
    .optional()
    .describe("The scaled form's variance terms after ω. Default: two usual sets"),
});

export const modelOptions = z.strictObject({
  name: z
    .string()
    .min(1)
    .optional()
    .describe("Its entry in the `model` column, which tells two such models apart. Default: quantile")
    .meta({ hidden: true }),
  response: z
    .string()
    .optional()
    .describe("The column to explain. Default: the only one without another role")
    .meta({ prominent: true }),
  exogenous: z.array(z.string()).max(20).default([]).describe("Columns whose lags are regressors"),
  thresholdVariable: z
    .string()
    .optional()
    .describe('The column whose delayed value sets the regime, or "range" for the day\'s range. Default: the response'),
  tau: z
    .array(probability)
    .min(1)
    .max(99)
    .default([0.05, 0.5, 0.95])
    .transform((levels) => [...new Set(levels)].sort((a, b) => a - b))
    .describe("The quantile levels, as probabilities")
    .meta({ prominent: true }),
  form: z
    .enum(["published", "scaled", "combined"])
    .default("published")
    .describe(
      "In the published form GARCH only weights the rows; in the scaled form the quantile widens with volatility; the combined form adds the day's range and a fitted tail",
    )
    .meta({ prominent: true }),
  regimes: z
    .literal([1, 2])
    .optional()
    .describe(
      "The number of regimes. Default: 2 in the published form or where a threshold variable is named, and otherwise 1",
    ),
  intercept: z.boolean().default(true).describe("Whether the quantile has a constant"),
  lags: count(30, 1).describe("Lags of the response"),
  exogenousLags: z.int().min(1).max(30).default(1).describe("Lags of each exogenous column"),
  maxDelay: z.int().min(1).max(30).default(3).describe("The longest delay of the threshold variable, in periods"),
  archLags: count(10, 1).describe(
    "Lags of the squared residual in the scale. With 0 the scale is constant in each regime",
  ),
  garchLags: z.int().min(0).max(10).optional().describe("Lags of the scale itself. Default: 1, or 0 without ARCH lags"),
  thresholdRange: z
    .tuple([probability, probability])
    .refine(([from, to]) => from < to, "Give the lower quantile first")
    .default([0.15, 0.85])
    .describe("The sample quantiles of the threshold variable between which the threshold lies"),
  stationarity: z
    .enum(["loose", "variance", "sum"])
    .default("loose")
    .describe(
      "In each regime of the published form: Σβ < 1 (loose), E(ε²) Σα + Σβ < 1 (variance) or Σα + Σβ < 1 (sum)",
    ),
  levelCoefficients: z
    .boolean()
    .default(false)
    .describe("In the scaled or combined form, give each level and regime its own coefficients instead of the mean's"),
  allowLevels: z.boolean().default(false).describe("Accept a response that looks like a price"),
  chains: z.int().min(1).max(32).default(4).describe("Markov chains at each level"),
  draws: z
    .int()
    .min(100)
    .max(200_000)
    .optional()
    .describe("Draws in each chain. Default: 1,500, doubled up to three times until the chains converge"),
  detail: z
    .enum(["full", "forecast"])
    .default("full")
    .describe("What to report. Forecasts do not need intervals, the comparison, figures or saved draws")
    .meta({ hidden: true }),
  start: warmStart
    .optional()
    .describe("Starting values from an earlier fit, in the data's units. Default: none")
    .meta({ hidden: true }),
});

/** The options of `quantileDtar`. */
export type QuantileOptions = z.input<typeof modelOptions>;
type Parsed = z.output<typeof modelOptions>;
export type Settings = Parsed & { readonly regimes: 1 | 2; readonly garchLags: number };

// Each regime samples its coefficients as one block, which mixes more slowly and costs more the larger it is.
const MOST_REGRESSORS = 60;

export function settingsOf(options: Parsed): Settings {
  const { form, thresholdVariable, archLags, exogenous } = options;
  const regimes = options.regimes ?? (form === "published" || thresholdVariable !== undefined ? 2 : 1);
  const garchLags = options.garchLags ?? Math.min(1, archLags);
  const regressors = options.lags + exogenous.length * options.exogenousLags;
  const conflicts: [boolean, string, string][] = [
    [
      regimes === 1 && thresholdVariable !== undefined,
      "One regime has no threshold variable.",
      "Leave out `thresholdVariable`, or give `regimes: 2`.",
    ],
    [
      archLags === 0 && garchLags > 0,
      "GARCH lags need at least one ARCH lag.",
      "Raise `archLags`, or give `garchLags: 0`.",
    ],
    [
      form !== "published" && options.stationarity !== "loose",
      `The ${form} form has no choice of stationarity region.`,
      'Leave out `stationarity`, or give `form: "published"`.',
    ],
    [
      form === "published" && options.levelCoefficients,
      "Every level of the published form already has its own coefficients.",
      'Leave out `levelCoefficients`, or give `form: "scaled"`.',
    ],
    [
      regressors > MOST_REGRESSORS,
      `The model has ${regressors} regressors; the limit is ${MOST_REGRESSORS}.`,
      "Lower `lags` or `exogenousLags`, or list fewer columns in `exogenous`.",
    ],
  ];
  const conflict = conflicts.find(([holds]) => holds);
  if (conflict) throw new InputError("conflicting-options", conflict[1], conflict[2]);
  return { ...options, regimes, garchLags };
}

/** The combined form is meant for forecasts, and its first step has no sandwich. */
export const hasIntervals = ({ detail, form }: Settings): boolean => detail === "full" && form !== "combined";

/** Otherwise a level is a quantile regression, which cannot reach beyond its sample. */
export const hasFittedTail = ({ form, levelCoefficients }: Settings): boolean =>
  form === "combined" && !levelCoefficients;

// A window has too few outcomes beyond rarer levels to show a threshold.
const RAREST_SPLIT = 0.01;

/** The level at which a level's threshold is looked for. */
export function splitLevel(settings: Settings, tau: number): number {
  return hasFittedTail(settings) ? Math.min(1 - RAREST_SPLIT, Math.max(RAREST_SPLIT, tau)) : tau;
}
