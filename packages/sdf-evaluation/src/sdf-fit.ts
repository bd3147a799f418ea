import type { AssetPanel, Fit, Output, SavedFit, SdfFit, SdfModel } from "@eigenprice/core";
import { unitGross } from "./measures/portfolio.js";
import { prepareNew, type History } from "./prepare/prepare.js";
import type { SdfData } from "./prepare/recipe.js";
import { SPLITS, type Splits } from "./prepare/splits.js";

/** Several SDFs fitted to one panel. Its report has a part for each. */
export interface SdfFits extends Fit {
  /** By label. */
  readonly models: ReadonlyMap<string, SdfFit>;
  /** `weights` (model, date, id, weight) and `returns` (model, date, split, return, sdf). */
  outputs(): Promise<Output[]>;
  /** Weights for new months and new assets, in the form of the output `weights`. Returns need not be known. */
  predict(data: SdfData): Promise<Output>;
}

/** Long arrays are kept month by month, since saving one array of millions of numbers takes far more memory. */
export type SdfPayload = {
  readonly history: History;
  readonly splits: Splits;
  readonly dates: readonly string[];
  readonly ids: readonly string[];
  readonly held: readonly Int32Array[];
  readonly models: readonly {
    readonly saved: SavedFit;
    readonly weights: readonly Float32Array[];
    readonly returns: Float64Array;
    /** M for each month, or NaN for a model that does not scale it. */
    readonly discounts: Float64Array;
  }[];
};

export function byMonth<T extends Int32Array | Float32Array>({ dates, offsets }: AssetPanel, values: T): T[] {
  return dates.map((_, t) => values.subarray(offsets[t], offsets[t + 1]) as T);
}

function weightsOutput(
  { dates, ids, held }: Pick<SdfPayload, "dates" | "ids" | "held">,
  labels: readonly string[],
  weights: readonly (readonly Float32Array[])[],
): Output {
  const rows = labels.length * held.reduce((count, { length }) => count + length, 0);
  const [model, date, id] = Array.from({ length: 3 }, () => new Array<string>(rows));
  const weight = new Float64Array(rows);
  let row = 0;
  labels.forEach((label, m) =>
    held.forEach((assets, t) => {
      for (let i = 0; i < assets.length; i++, row++) {
        [model[row], date[row], id[row]] = [label, dates[t], ids[assets[i]]];
        // Further digits of a float32 are noise.
        weight[row] = Number(weights[m][t][i].toPrecision(8));
      }
    }),
  );
  return {
    name: "weights",
    columns: Object.entries({ model, date, id, weight }).map(([name, values]) => ({ name, values })),
  };
}

function returnsOutput({ dates, splits, models }: SdfPayload, labels: readonly string[]): Output {
  const rows = models.flatMap(({ returns, discounts }, m) =>
    SPLITS.flatMap((split) =>
      dates.slice(splits[split].from, splits[split].to).map((date, i) => {
        const t = splits[split].from + i;
        return { model: labels[m], date, split, return: returns[t], sdf: discounts[t] };
      }),
    ),
  );
  const text = (["model", "date", "split"] as const).map((name) => ({ name, values: rows.map((row) => row[name]) }));
  const numbers = (["return", "sdf"] as const).map((name) => ({ name, values: rows.map((row) => row[name]) }));
  return { name: "returns", columns: [...text, ...numbers] };
}

export function restoreSdfFits(saved: SavedFit, estimators: readonly SdfModel[]): SdfFits {
  const payload = saved.payload as SdfPayload;
  const labels = estimators.map(({ label }) => label);
  const fits = estimators.map(({ restore }, m) => restore(payload.models[m].saved));
  return {
    saved,
    report: saved.report,
    models: new Map(labels.map((label, m) => [label, fits[m]])),
    outputs: async () => [
      weightsOutput(
        payload,
        labels,
        payload.models.map(({ weights }) => weights),
      ),
      returnsOutput(payload, labels),
    ],
    async predict(data) {
      const panel = prepareNew(data, payload.history);
      const weights: Float32Array[][] = [];
      for (const fit of fits) weights.push(byMonth(panel, unitGross(panel, await fit.weights(panel))));
      return weightsOutput({ ...panel, held: byMonth(panel, panel.idOfRow) }, labels, weights);
    },
  };
}
