import { InputError } from "@eigenprice/core";
import type { AssetPanel, Diagnostic, Fit, Output, SavedFit, SdfFit, SdfModel, Table } from "@eigenprice/core";
import { notesOf } from "@eigenprice/core/internal";
import { z } from "zod";
import { namingsOf } from "./compare/labels.js";
import { lastScored, type WalkForward } from "./compare/samples.js";
import { unitGross } from "./measures/portfolio.js";
import { modelOutputs, type ModelTables } from "./model-outputs.js";
import { sliceMonths } from "./panel.js";
import { monthlyFactorWeights } from "./positions.js";
import { prepareNew, type NewMonthsOptions } from "./prepare/new-months.js";
import type { History } from "./prepare/prepare.js";
import type { SdfData } from "./prepare/data.js";
import { SPLITS, type Splits } from "./prepare/splits.js";
import type { SdfModelStatistics, SdfStatistics } from "./statistics.js";
import { trainingNotes, type Training } from "./training-notes.js";

/** Several SDFs fitted to one panel. Its report has a part for each. */
export interface SdfFits extends Fit<SdfStatistics, SdfModelStatistics> {
  /** By label, such as "ipca", or "ipca-factors-3" beside another setting of it. Each is the one that predicts: the final fit, or else the latest refit, or else the only one. */
  readonly models: ReadonlyMap<string, SdfFit>;
  /**
   * `weights` (model, date, id, weight), `returns` (model, date, split, return, net, sdf), the report's own tables, and the
   * models' tables one under another, such as `importance`, `deciles`, `coefficients` and `search`.
   */
  outputs(): Promise<Output[]>;
  /**
   * Weights for new months and new assets, in the form of the output `weights`. Returns need not be known. `notes` says
   * how the new data were read, when each model's training ended, and which months are in sample.
   */
  predict(data: SdfData, options?: NewMonthsOptions): Promise<Output & { readonly notes: readonly Diagnostic[] }>;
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
    /** The month at which that fit's sample starts. */
    readonly start: number;
    /** Only for a final fit: the month after the last that it trained on. */
    readonly trainEnd?: number;
    readonly details?: readonly Table[];
    readonly weights: readonly Float32Array[];
    readonly returns: Float64Array;
    readonly net: Float64Array;
    /** M for each month, or NaN for a model that does not scale it. */
    readonly discounts: Float64Array;
  }[];
};

const doubles = z.instanceof(Float64Array);
const months = z.looseObject({ from: z.int(), to: z.int() });

export const sdfOutline = z.looseObject({
  history: z.looseObject({
    recipe: z.looseObject({
      sameMonth: z.boolean(),
      returns: z.string(),
      characteristics: z.array(z.string()),
      ranks: z.boolean(),
      macro: z.array(z.looseObject({ name: z.string(), lag: z.int() })),
      medians: z.boolean(),
      stationary: z.boolean(),
      firstMonth: z.int(),
      step: z.int(),
    }),
    percent: z.boolean(),
    macro: z.array(doubles),
    medians: z.array(doubles),
    sizes: z.array(z.array(z.union([z.number(), z.nan()]))).optional(),
  }),
  splits: z.looseObject({ train: months, validation: months, test: months }),
  dates: z.array(z.string()).min(1),
  ids: z.array(z.string()).min(1),
  held: z.array(z.instanceof(Int32Array)).min(1),
  models: z
    .array(
      z.looseObject({
        saved: z.looseObject({ backend: z.string(), report: z.looseObject({ name: z.string() }) }),
        start: z.int(),
        trainEnd: z.int().min(1).optional(),
        details: z
          .array(z.looseObject({ id: z.string(), columns: z.array(z.string()), rows: z.array(z.unknown()) }))
          .optional(),
        weights: z.array(z.instanceof(Float32Array)).min(1),
        returns: doubles,
        net: doubles,
        discounts: doubles,
      }),
    )
    .min(1),
});

export function byMonth<T extends Int32Array | Float32Array>({ dates, offsets }: AssetPanel, values: T): T[] {
  return dates.map((_, t) => values.subarray(offsets[t], offsets[t + 1]) as T);
}

/** One model's weights by month, with the place in `ids` of what each is held in. */
type MonthlyWeights = Pick<SdfPayload, "dates" | "ids" | "held"> & {
  readonly label: string;
  readonly weights: readonly Float32Array[];
};

/** A model that holds factors has their names in place of the assets' ids. */
function onFactors(portfolio: MonthlyWeights, { factorWeights }: SdfFit): MonthlyWeights {
  if (!factorWeights) return portfolio;
  return {
    ...portfolio,
    ids: factorWeights.names,
    held: portfolio.weights.map((month) => Int32Array.from(month.keys())),
  };
}

function weightsOutput(portfolios: readonly MonthlyWeights[]): Output {
  const rows = portfolios.flatMap(({ held }) => held).reduce((count, { length }) => count + length, 0);
  const [model, date, id] = Array.from({ length: 3 }, () => new Array<string>(rows));
  const weight = new Float64Array(rows);
  let row = 0;
  for (const { label, dates, ids, held, weights } of portfolios) {
    held.forEach((assets, t) => {
      for (let i = 0; i < assets.length; i++, row++) {
        model[row] = label;
        date[row] = dates[t];
        id[row] = ids[assets[i]];
        // Further digits of a float32 are noise.
        weight[row] = Number(weights[t][i].toPrecision(8));
      }
    });
  }
  return {
    name: "weights",
    columns: Object.entries({ model, date, id, weight }).map(([name, values]) => ({ name, values })),
  };
}

export function tableOutput({ id, columns, rows }: Table): Output {
  return {
    name: id,
    columns: columns.map((name, k) => ({ name, values: rows.map((row) => row[k]) as string[] | number[] })),
  };
}

function returnsOutput({ dates, splits, models }: SdfPayload, labels: readonly string[]): Output {
  const rows = models.flatMap(({ returns, net, discounts }, m) =>
    SPLITS.flatMap((split) =>
      dates.slice(splits[split].from, splits[split].to).map((date, i) => {
        const t = splits[split].from + i;
        return { model: labels[m], date, split, return: returns[t], net: net[t], sdf: discounts[t] };
      }),
    ),
  );
  const text = (["model", "date", "split"] as const).map((name) => ({ name, values: rows.map((row) => row[name]) }));
  const numbers = (["return", "net", "sdf"] as const).map((name) => ({ name, values: rows.map((row) => row[name]) }));
  return { name: "returns", columns: [...text, ...numbers] };
}

/** The panel from the month at which a fit's sample starts, as its macro states need. */
function fromStart(panel: AssetPanel, start: number, dates: readonly string[]): AssetPanel {
  if (start < panel.dates.length) return sliceMonths(panel, start, panel.dates.length);
  throw new InputError(
    "no-rows",
    `The latest refit starts at ${dates[start]}, after the file ends.`,
    "Give later months.",
  );
}

function trainingOf(
  { dates, splits }: SdfPayload,
  model: SdfPayload["models"][number],
  refits?: WalkForward,
): Training {
  const used = [...model.returns.keys()].filter((t) => !Number.isNaN(model.returns[t]));
  const { trainEnd, end } =
    model.trainEnd === undefined ? lastScored(used, splits, refits) : { trainEnd: model.trainEnd, end: splits.test.to };
  return { name: model.saved.report.name, trainedTo: dates[trainEnd - 1], seenTo: dates[end - 1] };
}

function tablesOf({ report, payload }: SavedFit, labels: readonly string[]): ModelTables[] {
  return (payload as SdfPayload).models.map(({ details = [], trainEnd, saved }, m) => ({
    label: labels[m],
    scored: [...details, ...(report.parts?.[m].tables ?? [])],
    final: trainEnd === undefined ? [] : saved.report.tables,
  }));
}

export function restoreSdfFits(saved: SavedFit, estimators: readonly SdfModel[], refits?: WalkForward): SdfFits {
  const payload = saved.payload as SdfPayload;
  const labels = namingsOf(estimators).map(({ label }) => label);
  const fits = estimators.map(({ restore }, m) => restore(payload.models[m].saved));
  return {
    saved,
    report: saved.report as SdfFits["report"],
    models: new Map(labels.map((label, m) => [label, fits[m]])),
    outputs: async () => [
      weightsOutput(fits.map((fit, m) => onFactors({ ...payload, ...payload.models[m], label: labels[m] }, fit))),
      returnsOutput(payload, labels),
      ...saved.report.tables.map(tableOutput),
      ...modelOutputs(tablesOf(saved, labels)),
    ],
    async predict(data, options) {
      const notes = notesOf(data);
      const whole = prepareNew(data, payload.history, options, notes);
      const portfolios: MonthlyWeights[] = [];
      for (const [m, fit] of fits.entries()) {
        const panel = fromStart(whole, payload.models[m].start, payload.dates);
        const weights = fit.factorWeights
          ? monthlyFactorWeights(panel, fit.factorWeights)
          : byMonth(panel, unitGross(panel, await fit.weights(panel)));
        portfolios.push(onFactors({ ...panel, held: byMonth(panel, panel.idOfRow), label: labels[m], weights }, fit));
      }
      const { dates, held } = portfolios[0];
      const predicted = dates.filter((_, t) => held[t].length > 0);
      const learners = payload.models.filter((_, m) => !estimators[m].isMarket);
      const trainings = learners.map((model) => trainingOf(payload, model, refits));
      notes.push(...trainingNotes(trainings, predicted, payload.models[0].trainEnd !== undefined));
      return { ...weightsOutput(portfolios), notes };
    },
  };
}
