import { InputError } from "@eigenprice/core";
import { PANEL_DOUBTS, RATE_UNITS, type PanelDoubt } from "@eigenprice/core/internal";
import { z } from "zod";
import { isNone, nameIn, type SdfData } from "./data.js";
import { delistingColumn, isDelistingName } from "./delisting.js";
import { monthNumber, monthsPerPeriod } from "./months.js";
import type { RateChoice } from "./risk-free.js";

const lag = z.int().min(0).max(120);

export const preprocessingShape = {
  timing: z
    .enum(["lagged", "same-month"])
    .optional()
    .describe(
      "Whether a row's characteristics were known before its return (lagged), or only at the end of its month (same-month), so that they must be lagged. Needed for a table with characteristics",
    )
    .meta({ prominent: true }),
  returns: z.string().default("ret").describe("The column of returns"),
  unit: z
    .enum(["decimal", "percent"])
    .optional()
    .describe("The unit of the returns. Default: decimal, unless the training months' returns can only be percent"),
  riskFree: z
    .string()
    .optional()
    .describe(
      "A column of the panel or of the factors with a rate to subtract from returns, or none for excess returns. Default: none, but it must be stated where either has a rate such as RF",
    ),
  riskFreeUnit: z
    .enum(RATE_UNITS)
    .optional()
    .describe(
      "How the risk-free rate is quoted: for one period, or for a year. Default: for one period, in the unit of the returns beside it",
    ),
  delisting: z
    .string()
    .optional()
    .describe(
      "A column of delisting returns, in the returns' unit, to compound with them, or none if they are already included. Default: DLRET, if there is one",
    ),
  missingReturns: z
    .array(z.number())
    .optional()
    .describe(
      "Values that stand for a missing return, as the file writes them, besides -99.99 and -999. Default: none",
    ),
  accept: z
    .array(z.enum(PANEL_DOUBTS))
    .optional()
    .describe(
      "What is real although it looks like a slip: returns that decide the result, a hundredfold change in their size, returns that look like prices or gross returns, rows of one month on distant days, or a characteristic's far-out value made of nines. Default: each stops the fit",
    ),
  size: z
    .string()
    .optional()
    .describe(
      "A column of market values (not their logarithms), for value weights and for results on the largest assets. Default: none",
    ),
  characteristics: z
    .array(z.string())
    .optional()
    .describe(
      "The columns to use as characteristics, or none to make them from past returns. Default: every column but the returns, the risk-free rate and those about delisting",
    ),
  ranks: z
    .boolean()
    .optional()
    .describe(
      "Whether to replace each characteristic by its rank within the month, or use it as it stands. Default: true, except in the authors' layout, which comes ranked",
    ),
  macroLag: lag
    .optional()
    .describe(
      "The periods from a macro value's date to the first return that may use it. Default: 2, or 0 for the authors' own series",
    ),
  macroLags: z
    .record(z.string(), lag)
    .default({})
    .describe("The lags of single macro series by name, in periods, in place of `macroLag`"),
  medians: z
    .boolean()
    .optional()
    .describe(
      "Whether the characteristics' medians join the macro series. Default: true if there are macro series, except for the authors' own, which include them",
    ),
};

export type PreprocessingOptions = z.output<z.ZodObject<typeof preprocessingShape>>;

/** Every choice made in preparing a panel, so that new months are treated as the old ones were. */
export type Preprocessing = {
  readonly sameMonth: boolean;
  readonly returns: string;
  readonly riskFree?: string;
  readonly delisting?: string;
  readonly missingReturns?: readonly number[];
  readonly accept?: readonly PanelDoubt[];
  readonly size?: string;
  /** Empty where they are made from past returns. */
  readonly characteristics: readonly string[];
  readonly ranks: boolean;
  readonly macro: readonly { readonly name: string; readonly lag: number }[];
  readonly medians: boolean;
  readonly stationary: boolean;
  /** The number of the table's first month, and the months in a period. */
  readonly firstMonth: number;
  readonly step: number;
};

// Most of a month's statistics come out during the next, too late for that month's return.
const RELEASE_LAG = 2;

function characteristicsOf(
  { panel, name: riskFree, rates }: RateChoice,
  { returns, characteristics }: PreprocessingOptions,
  delisting: string | undefined,
): string[] {
  const tellsDelisting = (name: string): boolean => name === delisting || isDelistingName(name);
  if (!characteristics)
    return panel.names.filter((name) => ![returns, riskFree, ...rates].includes(name) && !tellsDelisting(name));
  if (characteristics.length === 1 && isNone(characteristics[0])) return [];
  const names = [...new Set(characteristics.map((name) => nameIn(panel.names, name, "a characteristic")))];
  const late = names.find(tellsDelisting);
  if (late === undefined) return names;
  throw new InputError(
    "look-ahead",
    `"${late}" is known only once a stock has left, so it cannot be a characteristic.`,
    "Leave it out of `characteristics`.",
  );
}

/** The options with each name as the tables spell it, and each default filled in. */
export function preprocessingFor(
  { macro, prepared }: SdfData,
  rate: RateChoice,
  options: PreprocessingOptions,
): Preprocessing {
  const { panel } = rate;
  const { returns, size, missingReturns, accept } = options;
  const delisting = delistingColumn(panel, options.delisting);
  const characteristics = characteristicsOf(rate, options, delisting);
  const timing = characteristics.length === 0 ? "same-month" : (options.timing ?? (prepared && "lagged"));
  if (!timing) {
    throw new InputError(
      "timing-needed",
      "The table does not say when its characteristics were known, and a wrong guess would leak each month's return.",
      'Give `timing: "same-month"` if they are measured at the end of their row\'s month, or `timing: "lagged"` if they were known before it.',
    );
  }
  const series = macro ?? { names: [], columns: [] };
  const lags = new Map(
    Object.entries(options.macroLags).map(([name, lag]) => [nameIn(series.names, name, "a macro lag"), lag]),
  );
  const usualLag = options.macroLag ?? (prepared?.macro ? 0 : RELEASE_LAG);
  return {
    sameMonth: timing === "same-month",
    returns,
    riskFree: rate.name,
    delisting,
    missingReturns,
    accept,
    size: size && nameIn(panel.names, size, "the sizes"),
    characteristics,
    ranks: options.ranks ?? !prepared,
    macro: series.names.map((name) => ({ name, lag: lags.get(name) ?? usualLag })),
    medians: options.medians ?? (series.names.length > 0 && !prepared?.macro),
    stationary: prepared?.macro ?? false,
    step: monthsPerPeriod(panel.dates),
    firstMonth: monthNumber(panel.dates[0]),
  };
}
