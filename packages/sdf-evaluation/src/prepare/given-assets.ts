import { dataNote, InputError, isInputError } from "@eigenprice/core";
import type { Diagnostic, MonthlyColumns } from "@eigenprice/core";
import { checkFactorTiming, checkPanelExtremes, isRateName, movesLikeRate } from "@eigenprice/core/internal";
import { ratesPerPeriod, returnsArePercent } from "@eigenprice/core/internal";
import { quantiles } from "@eigenprice/numerics";
import { z } from "zod";
import { commonMonths } from "../classical/test-assets.js";
import { exposure, marketReturns } from "../measures/market.js";
import { usedMonths } from "../panel.js";
import { findName, isNone, type SdfData } from "./data.js";
import { decimalFactors } from "./factors.js";
import { joinReturns } from "./join.js";
import { listed } from "./left-out.js";
import { MISSING_CODES } from "./missing-codes.js";
import { panelOfReturns } from "./past-returns.js";
import type { Prepared } from "./prepare.js";
import type { PreprocessingOptions } from "./preprocessing.js";
import { decimalReturns } from "./returns.js";

export const givenAssetsShape = {
  testAssetUnit: z
    .enum(["decimal", "percent"])
    .optional()
    .describe("The unit of the test assets' returns. Default: decimal, unless they can only be percent"),
  testAssetReturns: z
    .enum(["excess", "total"])
    .optional()
    .describe(
      "Whether the test assets' returns are in excess of the risk-free rate, as a long-short portfolio's are. Default: as the panel's returns",
    ),
};
type Options = z.output<z.ZodObject<typeof givenAssetsShape>> & PreprocessingOptions;

/** The user's test assets as excess returns in decimals, with a value in every test month. */
export type GivenAssets = MonthlyColumns & { readonly notes: readonly Diagnostic[] };

// Long-only portfolios of the panel's kind have a beta near one on its market, and long-short ones near zero.
const LONG_ONLY_BETA = 0.5;

function chosen({ names, columns }: MonthlyColumns, keeps: (name: string) => boolean): MonthlyColumns {
  return { names: names.filter(keeps), columns: columns.filter((_, k) => keeps(names[k])) };
}

function checkAssets({ names, columns }: MonthlyColumns, { panel, splits }: Prepared): void {
  if (names.length === 0)
    throw new InputError(
      "no-test-assets",
      "The test assets' file has only factors and rates.",
      "Add a column for each asset.",
    );
  const needed = usedMonths(panel).filter((t) => t >= splits.test.from);
  columns.forEach((column, k) => {
    const gaps = needed.filter((t) => Number.isNaN(column[t])).map((t) => panel.dates[t].slice(0, 7));
    if (gaps.length === 0) return;
    throw new InputError(
      "test-asset-coverage",
      `The test asset "${names[k]}" has no return in ${gaps.length} of the ${needed.length} test months: ${listed(gaps)}.`,
      "Extend it, leave it out of `testAssetColumns`, or narrow the panel with `from` and `to`.",
    );
  });
}

/** The checks of the panel's own returns, whose messages are reworded to say which file and option they mean. */
function readUnit(
  written: MonthlyColumns,
  { panel, history }: Prepared,
  options: Options,
): { percent: boolean; notes: Diagnostic[] } {
  const { testAssetUnit: unit, accept = [] } = options;
  const reworded = ({ message, remedy }: Pick<Diagnostic, "message" | "remedy">): [string, string] => [
    `Test assets: ${message
      .replace('returns "ret"', "returns")
      .replace(/^"ret"/, "The table")
      .replace('"ret"', "the returns")}`,
    remedy.replace(/`unit\b/g, "`testAssetUnit").replace("`returns`", "`testAssetColumns`"),
  ];
  const rows = panelOfReturns({ ...written, dates: panel.dates, periodsPerYear: panel.periodsPerYear });
  try {
    const decimals = decimalReturns(
      rows,
      { ...history.recipe, returns: "ret", delisting: undefined },
      {
        accept,
        stated: unit !== undefined,
        arePercent: () => (unit ? unit === "percent" : returnsArePercent(rows.columns[0], history.recipe.step)),
      },
    );
    const extremes = checkPanelExtremes(decimals, decimals.percent, accept.includes("extreme-returns"));
    const notes = [...decimals.notes.filter(({ code }) => code !== "delisting"), ...extremes.notes].map((note) => {
      const [message, remedy] = reworded(note);
      return { ...note, message, remedy };
    });
    return { percent: decimals.percent, notes };
  } catch (error) {
    throw isInputError(error) ? new InputError(error.code, ...reworded(error)) : error;
  }
}

function checkAreReturns({ names, columns }: MonthlyColumns): void {
  const stray = columns.findIndex((column) => movesLikeRate(column.filter(Number.isFinite)));
  if (stray < 0) return;
  throw new InputError(
    "not-a-return",
    `The test asset "${names[stray]}" moves like an interest rate or a level, not like a return.`,
    "Leave it out of `testAssetColumns`. If it is the risk-free rate, name its column RF.",
  );
}

function basisNeeded(doubt: string): InputError {
  return new InputError(
    "test-asset-returns-needed",
    `It is not clear whether the test assets' returns are in excess of the risk-free rate: ${doubt}.`,
    'Give `testAssetReturns: "excess"` or `testAssetReturns: "total"`.',
  );
}

/** They follow the panel's returns, unless something speaks against it. `rate` names one that is in any of the files. */
function areTotal(assets: MonthlyColumns, { panel, history }: Prepared, options: Options, rate?: string): boolean {
  if (options.testAssetReturns) return options.testAssetReturns === "total";
  if (history.recipe.riskFree === undefined) {
    if (rate === undefined || isNone(options.riskFree)) return false;
    throw basisNeeded(`the panel's are, but there is a rate, "${rate}"`);
  }
  const market = marketReturns(panel);
  const betas = assets.columns.map((column) => {
    const [own, common] = commonMonths([column, market]);
    return exposure(own, common).beta;
  });
  const [beta] = quantiles(betas, [0.5]);
  if (beta >= LONG_ONLY_BETA) return true;
  throw basisNeeded(
    `the panel's are not, but their typical market beta is ${beta.toFixed(2)}, like a long-short portfolio's`,
  );
}

/** A rate as it is written in one of the files. */
type WrittenRate = { readonly name: string; readonly values: Float64Array; readonly besidePercent: boolean };

function rateIn({ names, columns }: MonthlyColumns, besidePercent: boolean): WrittenRate | undefined {
  const k = names.findIndex(isRateName);
  return k < 0 ? undefined : { name: names[k], values: columns[k], besidePercent };
}

function factorsRate({ factors }: SdfData, { panel, splits, history: { recipe } }: Prepared): WrittenRate | undefined {
  const joined = joinReturns(factors, "factors", recipe, panel.dates.length);
  return rateIn(joined, decimalFactors(joined, panel.dates, recipe, splits.train.to, []).percent);
}

/** The rate to subtract: the one that was subtracted from the panel, or else the one that was found. */
function rateToSubtract(
  { panel, history }: Prepared,
  found: WrittenRate | undefined,
  { riskFreeUnit: unit }: Options,
  notes: Diagnostic[],
): { name: string; rates: Float64Array } {
  if (history.recipe.riskFree !== undefined) return { name: history.recipe.riskFree, rates: panel.riskFree };
  if (!found) {
    throw new InputError(
      "risk-free-needed",
      "The test assets have total returns, and there is no risk-free rate to subtract.",
      "Add a column RF to their file or to the factor file.",
    );
  }
  const { dates, periodsPerYear } = panel;
  const { rates, note } = ratesPerPeriod({ ...found, dates, used: usedMonths(panel), periodsPerYear, unit });
  notes.push(note);
  return { name: found.name, rates };
}

/** Joins, checks and converts the test assets, if there are any. */
export function givenAssets(data: SdfData, prepared: Prepared, options: Options): GivenAssets | undefined {
  if (!data.testAssets) return undefined;
  const { panel, history } = prepared;
  const { recipe } = history;
  const joined = joinReturns(data.testAssets, "test assets", recipe, panel.dates.length);
  // A factor prices itself exactly, which would make the tests on the factors singular.
  const isAsset = (name: string): boolean =>
    !isRateName(name) && name !== recipe.riskFree && findName(panel.factors.names, name) === undefined;
  const written = chosen(joined, isAsset);
  const codes = [...MISSING_CODES, ...(recipe.missingReturns ?? [])];
  const known = { ...written, columns: written.columns.map((each) => each.map((x) => (codes.includes(x) ? NaN : x))) };
  checkAssets(known, prepared);
  const { percent, notes } = readUnit(known, prepared, options);
  checkAreReturns(known);
  const decimals = { ...known, columns: known.columns.map((each) => each.map((x) => (percent ? x / 100 : x))) };
  checkFactorTiming({ ...panel, factors: decimals }, panel.dates.length);

  const found = rateIn(joined, percent) ?? factorsRate(data, prepared);
  const rate = areTotal(decimals, prepared, options, found?.name)
    ? rateToSubtract(prepared, found, options, notes)
    : undefined;
  const others = joined.names.filter((name) => !isAsset(name));
  const basis = rate ? `total returns, and "${rate.name}" was subtracted` : "excess returns";
  notes.push(
    dataNote(
      "test-asset-returns",
      `The ${written.names.length} test assets were taken as ${basis}.${others.length > 0 ? ` Factors and rates left out: ${listed(others)}.` : ""}`,
      `If they are not, give \`testAssetReturns: "${rate ? "excess" : "total"}"\`.`,
    ),
  );
  const columns = decimals.columns.map((each) => each.map((value, t) => value - (rate?.rates[t] ?? 0)));
  return { names: written.names, columns, notes };
}
