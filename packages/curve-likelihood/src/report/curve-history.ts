import type { Decomposition, RateUnit, Series } from "@eigenprice/core";

/** The fitted data, with what the fit says of each cell. */
export type CurveHistory = {
  readonly data: Series;
  readonly maturities: readonly number[];
  readonly unit: RateUnit;
  readonly decomposition: Decomposition;
};
