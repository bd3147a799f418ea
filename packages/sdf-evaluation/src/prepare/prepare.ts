import { parseOptions, type AssetPanel, type Diagnostic, type MonthlyColumns } from "@eigenprice/core";
import { checkFactorTiming, checkPanelExtremes, ratesPerPeriod, sizeRange } from "@eigenprice/core/internal";
import type { ExtremeReturns, SizeRange } from "@eigenprice/core/internal";
import { z } from "zod";
import { firstMonths, knownCounts } from "../panel.js";
import { columnOf, type SdfData } from "./data.js";
import { evenSizeNotes } from "./even-sizes.js";
import { decimalFactors } from "./factors.js";
import { interpret, type Interpretation } from "./interpret.js";
import { joinMacro, joinReturns } from "./join.js";
import { checkLagged, checkLeakage } from "./leakage.js";
import { gapNotes, leftOutNotes } from "./left-out.js";
import { preprocessingShape, type Preprocessing } from "./preprocessing.js";
import { writtenRates } from "./risk-free.js";
import { alignRows } from "./rows.js";
import { splitMonths, splitShape, type Splits } from "./splits.js";

/** What new months need from the old: the preprocessing, the unit, and the macro inputs that the states have run through. */
export type History = {
  /** Saved fits hold it under this key. */
  readonly recipe: Preprocessing;
  readonly percent: boolean;
  /** The median size of an early return, as the file gave it. */
  readonly typical: number;
  readonly macro: readonly Float64Array[];
  readonly medians: readonly Float64Array[];
  /** Each characteristic's sizes as the file gave them, where the fit has kept them. */
  readonly sizes?: readonly SizeRange[];
  /** The factor file's columns and the risk-free rate. A new table of returns may hold them beside the assets. */
  readonly notAssets?: readonly string[];
};

/** A panel that is ready for any SDF, with its splits and what was noticed on the way. */
export type Prepared = {
  readonly panel: AssetPanel;
  readonly splits: Splits;
  readonly history: History;
  /** What the data were taken to be, and what was left out. */
  readonly notes: readonly Diagnostic[];
  /** What is missing or doubtful in the rows that are used. */
  readonly diagnostics: readonly Diagnostic[];
  /** The rows of `panel` whose returns are extreme. */
  readonly extremes: ExtremeReturns;
};

export const prepareOptions = z.strictObject({ ...preprocessingShape, ...splitShape });

export const NO_COLUMNS: MonthlyColumns = { names: [], columns: [] };

export function macroOf(
  preprocessing: Preprocessing,
  series: readonly Float64Array[],
  medians: MonthlyColumns,
): AssetPanel["macro"] {
  const { names, columns } = preprocessing.medians ? medians : NO_COLUMNS;
  return {
    names: [...preprocessing.macro.map(({ name }) => name), ...names],
    columns: [...series, ...columns],
    stationary: preprocessing.stationary,
  };
}

/** Lags, ranks, joins, checks and splits the data. Nothing in a month depends on a later one. */
export function prepare(data: SdfData, given: z.input<typeof prepareOptions> = {}): Prepared {
  const options = parseOptions("prepare", prepareOptions, given);
  const reading = interpret(data, options);
  const prepared = prepareAs(reading, data, options);
  return { ...prepared, notes: [...reading.notes, ...prepared.notes] };
}

/** As `prepare`, without the notes that the interpretation already has. */
export function prepareAs(reading: Interpretation, data: SdfData, options: z.output<typeof prepareOptions>): Prepared {
  const { rate, preprocessing, decimals } = reading;
  const { percent, typical } = decimals;
  const source = rate.panel;
  const notes: Diagnostic[] = [];
  const diagnostics: Diagnostic[] = [];
  if (percent && !options.unit) {
    const message = "The returns are too large for decimals, so they were read as percent.";
    diagnostics.push({ code: "percent-returns", severity: "warning", message, remedy: "Give `unit` to settle it." });
  }
  const { medians, missing, ...rows } = alignRows(source, preprocessing, decimals.returns);

  const { dates, offsets, returns, periodsPerYear } = rows;
  const counts = knownCounts(rows);
  const used = [...counts.keys()].filter((t) => counts[t] > 0);
  const { trainTo = data.prepared?.trainTo, validateTo = data.prepared?.validateTo } = options;
  const splits = splitMonths(dates, used, trainTo, validateTo);
  const months = splits.test.to;
  const extremes = checkPanelExtremes(rows, percent, options.accept?.includes("extreme-returns") ?? false);

  const joined = joinReturns(data.factors, "factors", preprocessing, months);
  const beside = decimalFactors(joined, dates.slice(0, months), preprocessing, splits.train.to, notes);
  let riskFree: Float64Array = new Float64Array(months);
  if (rate.name !== undefined) {
    const { rates, note } = ratesPerPeriod({
      name: rate.name,
      values: writtenRates(rate, rate.name, joined, preprocessing, months),
      dates,
      used,
      periodsPerYear,
      besidePercent: rate.values ? percent : beside.percent,
      unit: options.riskFreeUnit,
    });
    riskFree = rates;
    notes.push(note);
  }
  for (const t of used) for (let row = offsets[t]; row < offsets[t + 1]; row++) returns[row] -= riskFree[t];

  const macro = joinMacro(data.macro, preprocessing, months, used);
  const { factors } = beside;
  const panel = firstMonths({ ...rows, macro: macroOf(preprocessing, macro, medians), factors, riskFree }, months);
  notes.push(...leftOutNotes(reading, panel, splits));
  diagnostics.push(
    ...extremes.notes,
    ...checkLeakage(panel, splits.train.to, preprocessing.sameMonth),
    ...evenSizeNotes(panel, preprocessing.size),
    ...gapNotes({ ...rows, medians, missing }, counts, splits),
  );
  if (!preprocessing.sameMonth) checkLagged(source, preprocessing, dates[splits.train.to - 1]);
  checkFactorTiming(panel, splits.train.to);
  const others = [...(data.factors?.names ?? []), ...rate.rates];
  return {
    panel,
    splits,
    notes,
    diagnostics,
    extremes,
    history: {
      recipe: preprocessing,
      percent,
      typical,
      macro,
      medians: preprocessing.medians ? medians.columns : [],
      sizes: preprocessing.characteristics.map((name) => sizeRange(source, columnOf(source, name, "a characteristic"))),
      notAssets: others.filter((name) => !source.ids.includes(name)),
    },
  };
}
