import { InputError, rowCount, sliceSeries, type Series, type TailFit } from "@eigenprice/core";
import { periodLabels } from "@eigenprice/core/internal";

/** A fit, with its model's name and levels. */
export type NamedFit = {
  readonly name: string;
  readonly tau: readonly number[];
  readonly fit: Omit<TailFit, "saved" | "report">;
};

/** Each by level, and then by period. */
export type TailPaths = { readonly quantiles: Float64Array[]; readonly shortfalls?: Float64Array[] };

/** The code of the errors that say a model has broken its contract, as opposed to refusing some data. */
export const INVALID_FORECASTS = "invalid-forecasts";

function checkedShape({ name, tau }: NamedFit, given: Float64Array[], periods: number): Float64Array[] {
  const lengths = Array.isArray(given) ? given.map((level) => level?.length ?? 0) : [];
  if (lengths.length === tau.length && lengths.every((length) => length === periods))
    return given.map((level) => Float64Array.from(level, (value) => value ?? NaN));
  throw new InputError(
    INVALID_FORECASTS,
    `The model "${name}" gave arrays of forecasts with the lengths [${lengths.join(", ")}], ` +
      `where [${tau.map(() => periods).join(", ")}] were expected.`,
    "Correct the model: each level needs a forecast for each row from the first asked for, and one for the period after the data.",
  );
}

/** A model's quantiles of the rows from `first` on and of the period after the data, refused unless they have that shape. */
export function quantilesFrom(model: NamedFit, data: Series, first: number): Float64Array[] {
  // The model gets a copy, since one that sorts a column in place would otherwise change the outcomes.
  return checkedShape(model, model.fit.quantiles(sliceSeries(data, 0), first), rowCount(data) + 1 - first);
}

/** The same with any shortfalls, for forecasts that will be scored or acted on: all must be finite. */
export function finiteTailsFrom(model: NamedFit, data: Series, first: number): TailPaths {
  function finite(levels: Float64Array[], measure: string): Float64Array[] {
    levels.forEach((values, level) => {
      const bad = values.findIndex((value) => !Number.isFinite(value));
      if (bad < 0) return;
      const period = data.dates ? ` for ${periodLabels(data)[first + bad]}` : "";
      throw new InputError(
        INVALID_FORECASTS,
        `The model "${model.name}" gave ${values[bad]} as its ${model.tau[level]} ${measure}${period}.`,
        "Give it more rows to forecast from, or correct the model: a forecast must be a finite number.",
      );
    });
    return levels;
  }
  const quantiles = finite(quantilesFrom(model, data, first), "quantile");
  if (!model.fit.shortfalls) return { quantiles };
  const shortfalls = checkedShape(model, model.fit.shortfalls(sliceSeries(data, 0), first), quantiles[0].length);
  return { quantiles, shortfalls: finite(shortfalls, "shortfall") };
}
