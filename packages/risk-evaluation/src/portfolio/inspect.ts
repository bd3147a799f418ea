import { InputError, isInputError, rowCount, type Diagnostic, type Series } from "@eigenprice/core";
import { inspectReturns, someOf, traced, unitOfReturns, type ReturnsUse } from "@eigenprice/core/internal";
import { withAssetInRemedy } from "../asset-remedy.js";
import { columnOf, selectColumns } from "../columns.js";
import { fewOfEachCode } from "./notes.js";
import { assetsOf, type Weights } from "./valuation.js";

// Among fewer rows, an asset may have no loss by chance.
const FEWEST_ROWS = 30;

/** The checks of a response. The first note says what the column is taken to be. */
function inspectAsset(data: Series, asset: string, purpose: ReturnsUse["purpose"]): Diagnostic[] {
  const measure = data.provenance?.fromPrices?.[asset];
  const alone = traced(selectColumns(data, [asset]), { fromPrices: measure ? { [asset]: measure } : {} });
  try {
    return inspectReturns(alone, { purpose }).map((note) => withAssetInRemedy(note, asset));
  } catch (error) {
    if (!isInputError(error)) throw error;
    throw new InputError(error.code, error.message, withAssetInRemedy(error, asset).remedy);
  }
}

/** Beside returns in percent, those in decimals would count for a hundredth of their risk. */
function checkOneUnit(data: Series, assets: readonly string[]): void {
  const units = assets.map((asset) => unitOfReturns(columnOf(data, asset), data.periodsPerYear));
  const [percent, decimal] = ["percent", "decimal"].map((unit) => assets.filter((_, i) => units[i] === unit));
  if (percent.length === 0 || decimal.length === 0) return;
  throw new InputError(
    "mixed-units",
    `The returns of ${someOf(decimal)} are as small as decimals, but those of ${someOf(percent)} as large as percentages.`,
    "Give them all in one unit, or give prices. If the small ones are right, as those of cash would be, leave them out of `weights`.",
  );
}

/** Levels and gross returns would be added up as if they were gains. */
function checkHasLosses(data: Series, assets: readonly string[]): void {
  const levels = assets.filter((asset) => !columnOf(data, asset).some((value) => value < 0));
  if (levels.length === 0 || rowCount(data) < FEWEST_ROWS) return;
  throw new InputError(
    "not-returns",
    `There is no loss in ${someOf(levels)}, so the values are not an asset's returns.`,
    "Give returns, or prices with `prices: true`. Leave cash out of `weights`.",
  );
}

/** Every asset is held to the checks of a response. What is assumed of them all is said once. */
export function inspectAssets(data: Series, weights: Weights, purpose: ReturnsUse["purpose"]): Diagnostic[] {
  const assets = assetsOf(weights);
  const found = assets.map((asset) => inspectAsset(data, asset, purpose));
  const measure = data.provenance?.fromPrices?.[assets[0]];
  if (measure === undefined) {
    checkHasLosses(data, assets);
    checkOneUnit(data, assets);
  }
  const message =
    measure === undefined
      ? "The assets' columns are taken as simple returns, and results are in their unit."
      : `The assets' columns are taken as prices, and results are in ${measure.replace(/\w+ returns/, "of the portfolio's value")}.`;
  return [{ ...found[0][0], message }, ...fewOfEachCode(found.flatMap((notes) => notes.slice(1)))];
}
