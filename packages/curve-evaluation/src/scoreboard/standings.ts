import type { RateUnit, Series } from "@eigenprice/core";
import { horizonsInMonths, type ForecastMonths } from "../horizons.js";
import { dieboldMariano, type Comparison } from "@eigenprice/numerics";
import { accuracyOf, logScoresOf, scoredRows, type Accuracy } from "./measures.js";
import type { CurveWindow } from "./walk-forward.js";

/** One model's record out of sample. */
export type Standing = {
  readonly name: string;
  readonly windows: readonly CurveWindow[];
  /** One for each scored row, in percent. */
  readonly logScores?: readonly number[];
  /** Of its log scores less the reference's. */
  readonly logScoreTest?: Comparison;
  readonly horizons: readonly (Accuracy & { readonly months: ForecastMonths })[];
};

export type Standings = {
  /** The rows that have a log score. */
  readonly rows: readonly number[];
  readonly models: readonly Standing[];
  /** The first model that has a density. */
  readonly reference?: Standing;
};

/** Scores every model's windows on the same cells. */
export function standingsOf(
  entrants: readonly Pick<Standing, "name" | "windows">[],
  data: Series,
  unit: RateUnit,
): Standings {
  const targets = scoredRows(data, entrants[0].windows, 0);
  const origins = scoredRows(data, entrants[0].windows, -1);
  const scored = entrants.map(({ name, windows }): Standing => {
    const forecasts = windows.flatMap(({ forecast }) => forecast?.forecasts ?? []);
    const horizons = horizonsInMonths(data.periodsPerYear ?? NaN).map(({ months, rows }) => ({
      ...accuracyOf(forecasts, data, origins, rows),
      months,
    }));
    return { name, windows, logScores: logScoresOf(windows, targets, unit), horizons };
  });
  const reference = scored.find(({ logScores }) => logScores);
  const models = scored.map((model) => {
    const differences = model === reference ? undefined : logScoreGains(model, reference);
    return differences ? { ...model, logScoreTest: dieboldMariano(differences, 1) } : model;
  });
  return { rows: targets.map(({ row }) => row), models, reference };
}

/** Each row's log score less the reference's, where both have a density. */
export function logScoreGains({ logScores }: Standing, reference: Standing | undefined): number[] | undefined {
  const against = reference?.logScores;
  return against && logScores?.map((score, row) => score - against[row]);
}
