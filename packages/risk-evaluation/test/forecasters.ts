import { createSeries, defineComponent } from "@eigenprice/core";
import { quantiles, randomStream } from "@eigenprice/numerics";
import { z } from "zod";

const release = { name: "test-forecasters", version: "1.0.0" };

/** A model with only the contract's required members. `quantileAt` gives one level's quantile of one row. */
export function forecaster(use, quantileAt, extras = {}) {
  const options = z.strictObject({ tau: z.array(z.number()).default([0.05, 0.25]) });
  return defineComponent(
    { use, version: 1, kind: "estimator", role: "tail", release, description: use, options },
    ({ tau }) => ({
      name: use,
      tau,
      estimate: async () => ({ report: { name: use }, payload: null }),
      restore: (saved) => ({
        saved,
        report: saved.report,
        quantiles: ({ columns: [y] }, first) =>
          tau.map((level) =>
            Float64Array.from({ length: y.length + 1 - first }, (_, i) => quantileAt(y, first + i, level)),
          ),
      }),
      ...extras,
    }),
  );
}

export const lastHundred = (y, row, level) => (row < 100 ? NaN : quantiles(y.slice(row - 100, row), [level])[0]);
export const historical = forecaster("last-hundred", lastHundred);
export const plugin = { contract: 1, ...release, components: [historical] };

export function returns(rows, daysApart = 1) {
  const dates = Array.from({ length: rows }, (_, t) =>
    new Date(Date.UTC(2001, 0, 1 + t * daysApart)).toISOString().slice(0, 10),
  );
  return createSeries({ columns: { ret: randomStream("returns").normals(rows) }, dates });
}

export const changed = (series, change) => ({ ...series, columns: [series.columns[0].map(change)] });
