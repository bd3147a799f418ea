import { InputError, rowCount, sliceSeries, type Series } from "@eigenprice/core";
import { finiteTailsFrom, INVALID_FORECASTS, type NamedFit, type TailPaths } from "../checked-quantiles.js";
import type { Outlook } from "../scenarios/outlook.js";
import { isSimulated, tailsAhead } from "../scenarios/tails-ahead.js";

// A relative difference far above the rounding of a sum taken in another order, and far below any use of an outcome.
const ROUNDING = 1e-9;

/** The model is never given a row that it forecasts, or a later one. */
function forecastOneByOne(model: NamedFit, data: Series, first: number, outlook: Outlook): TailPaths {
  const count = (rowCount(data) - first) / outlook.horizon;
  const each = Array.from({ length: count }, (_, i) => {
    const { quantiles, shortfalls } = tailsAhead(model, sliceSeries(data, 0, first + i * outlook.horizon), outlook);
    return { quantiles, shortfalls };
  });
  const byLevel = (measure: keyof TailPaths): Float64Array[] =>
    model.tau.map((_, level) => Float64Array.from(each, (tails) => tails[measure]?.[level] ?? NaN));
  return { quantiles: byLevel("quantiles"), ...(each[0].shortfalls && { shortfalls: byLevel("shortfalls") }) };
}

/** The same from one call, in which the model does see outcomes. Its first forecast must not depend on them. */
function forecastInOnePass(model: NamedFit, data: Series, first: number): TailPaths {
  const firstOf = ({ quantiles, shortfalls = [] }: TailPaths): number[] =>
    [...quantiles, ...shortfalls].map(([value]) => value);
  const tails = finiteTailsFrom(model, sliceSeries(data, 0, -1), first);
  const seeing = firstOf(tails);
  firstOf(finiteTailsFrom(model, sliceSeries(data, 0, first), first)).forEach((blind, i) => {
    if (Math.abs(seeing[i] - blind) <= ROUNDING * Math.abs(blind)) return;
    throw new InputError(
      INVALID_FORECASTS,
      `The model "${model.name}" looks ahead: a forecast of ${blind} becomes ${seeing[i]} when the data include its period and later ones.`,
      "Correct the model, so that each forecast uses earlier rows alone.",
    );
  });
  return tails;
}

/** The forecasts of the rows from `first` on, one for each stretch of the horizon's length. */
export function forecastWindow(
  model: NamedFit & { readonly forecastsInOnePass?: boolean },
  data: Series,
  first: number,
  outlook: Outlook,
): TailPaths {
  return model.forecastsInOnePass && outlook.horizon === 1 && !isSimulated(model, outlook)
    ? forecastInOnePass(model, data, first)
    : forecastOneByOne(model, data, first, outlook);
}
