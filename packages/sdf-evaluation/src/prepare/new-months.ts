import {
  dataNote,
  InputError,
  parseOptions,
  type AssetPanel,
  type Diagnostic,
  type Panel,
  type Series,
} from "@eigenprice/core";
import {
  checkNewScale,
  checkPanelExtremes,
  medianSize,
  newReturnsArePercent,
  sizeRange,
} from "@eigenprice/core/internal";
import { z } from "zod";
import { oneDateAMonth } from "./calendar.js";
import { columnOf, findName, type SdfData } from "./data.js";
import { joinMacro } from "./join.js";
import { listed } from "./left-out.js";
import { characteristicCodeNotes } from "./characteristic-codes.js";
import { monthLabel, monthNumber } from "./months.js";
import { macroOf, NO_COLUMNS, type History } from "./prepare.js";
import { preprocessingShape, type Preprocessing } from "./preprocessing.js";
import { decimalReturns } from "./returns.js";
import { rateAssets, withoutAssets } from "./risk-free.js";
import { alignRows } from "./rows.js";

export const newMonthsOptions = z.strictObject({
  unit: preprocessingShape.unit.describe(
    "The unit of the new returns. Default: the fit's, unless their size can only be the other's",
  ),
  missingReturns: preprocessingShape.missingReturns,
  accept: preprocessingShape.accept,
});

/** What may be said of new months, beyond what was said of the fit's. */
export type NewMonthsOptions = z.input<typeof newMonthsOptions>;

// Enough for a second difference of a quarterly series.
const LEAD_MONTHS = 12;
// One month of a growth rate can be any multiple of its usual size, and the median of this many cannot.
const FEWEST_VALUES = 3;

/** Refuses macro series that start too late for their lags and transforms to reach the first new month. */
function checkOverlap(
  { dates }: Series,
  { recipe: preprocessing, macro: old }: History,
  joined: readonly Float64Array[],
): void {
  preprocessing.macro.forEach(({ name, lag }, k) => {
    const first = old[k].length;
    const wanted = preprocessing.firstMonth + (first - lag) * preprocessing.step - LEAD_MONTHS;
    if (!Number.isNaN(joined[k][first]) || Number.isNaN(old[k][first - 1]) || !dates || monthNumber(dates[0]) <= wanted)
      return;
    throw new InputError(
      "macro-coverage",
      `The macro series start at ${dates[0]}, too late for "${name}" to carry on from the fit's last month.`,
      `Give them from ${monthLabel(wanted)}.`,
    );
  });
}

/** Compares the macro series with the fit's in the months that both have, or else with all of the fit's, which only warns. */
function macroScaleNotes(
  { recipe, macro: old }: History,
  joined: readonly Float64Array[],
  accepted: boolean,
): Diagnostic[] {
  return recipe.macro.flatMap(({ name }, k) => {
    const isShared = (_: number, t: number): boolean => Number.isFinite(joined[k][t] + old[k][t]);
    const overlaps = old[k].filter(isShared).length >= FEWEST_VALUES;
    const [now, fitted] = [joined[k], old[k]].map((column) => column.filter(overlaps ? isShared : Number.isFinite));
    if (now.length < FEWEST_VALUES) return [];
    const [size, before] = [now, fitted].map(medianSize);
    return checkNewScale(name, [size, size], [before, before], overlaps && !accepted);
  });
}

/** Ranks hide a characteristic's unit, so another one stops only a fit that reads its values or its medians. */
function characteristicScaleNotes(source: Panel, { recipe, sizes = [] }: History, accepted: boolean): Diagnostic[] {
  return sizes.flatMap((fitted, k) => {
    const name = recipe.characteristics[k];
    const now = sizeRange(source, columnOf(source, name, "a characteristic"));
    return checkNewScale(name, now, fitted, !accepted && (!recipe.ranks || recipe.medians));
  });
}

function shortHistoryNotes({ ids, idOfRow }: Pick<AssetPanel, "ids" | "idOfRow">): Diagnostic[] {
  const held = new Set(idOfRow);
  const short = ids.filter((_, id) => !held.has(id));
  const message = `Assets left out, with fewer than 24 returns in a row: ${listed(short)}.`;
  return short.length > 0 ? [dataNote("left-out", message, "Give their earlier returns.")] : [];
}

/** The assets among a table of returns, and their returns as decimals. */
function newReturns(
  panel: Panel,
  history: History,
  preprocessing: Preprocessing,
  unit: NewMonthsOptions["unit"],
  notes: Diagnostic[],
): { source: Panel; past: Float32Array } {
  const { returns, accept = [] } = preprocessing;
  const rates = rateAssets(panel, columnOf(panel, returns, "the returns"));
  const others = panel.ids.filter((id) => rates.includes(id) || findName(history.notAssets ?? [], id) !== undefined);
  const source = withoutAssets(panel, others);
  const delisting = preprocessing.delisting && findName(panel.names, preprocessing.delisting);
  const decimals = decimalReturns(
    source,
    { ...preprocessing, delisting },
    { accept, stated: true, arePercent: (early) => (unit ? unit === "percent" : newReturnsArePercent(early, history)) },
  );
  notes.push(
    ...decimals.notes,
    ...checkPanelExtremes(decimals, decimals.percent, accept.includes("extreme-returns")).notes,
  );
  if (others.length > 0) notes.push(dataNote("left-out", `Factors and rates left out: ${listed(others)}.`, ""));
  return { source, past: decimals.returns };
}

/**
 * New months, after as many empty ones as carry the macro states from the fit's start. Their returns are read only to make
 * characteristics. `notes` receives what was assumed and left out.
 */
export function prepareNew(
  data: SdfData,
  history: History,
  given: NewMonthsOptions = {},
  notes: Diagnostic[] = [],
): AssetPanel {
  const options = parseOptions("predict", newMonthsOptions, given);
  const { recipe } = history;
  const accept = [recipe.accept ?? [], options.accept ?? []].flat();
  const missingReturns = [recipe.missingReturns ?? [], options.missingReturns ?? []].flat();
  const preprocessing = { ...recipe, accept, missingReturns, size: undefined };
  const monthly = oneDateAMonth(data.panel, accept.includes("different-days"), notes);
  const { source, past } =
    recipe.characteristics.length === 0
      ? newReturns(monthly, history, preprocessing, options.unit, notes)
      : { source: monthly, past: undefined };
  notes.push(...characteristicCodeNotes(source, preprocessing));
  notes.push(...characteristicScaleNotes(source, history, accept.includes("unit-changes")));
  const { medians, missing, ...rows } = alignRows(
    source,
    preprocessing,
    past ?? new Float32Array(source.idOfRow.length).fill(NaN),
  );
  const { dates, offsets, names } = rows;
  if (rows.returns.length === 0) {
    throw new InputError(
      "no-rows",
      "No row has characteristics in or after the fit's first month.",
      "Give later months; characteristics made from past returns need 24 of them.",
    );
  }
  const blank = names.find((_, k) => missing[k] > 1 - 1e-9);
  if (blank !== undefined)
    throw new InputError("empty-column", `The characteristic "${blank}" has no values.`, "Fill it in.");

  const first = offsets.findIndex((end) => end > 0) - 1;
  const remembered = history.medians[0]?.length ?? Infinity;
  if (first > remembered) {
    throw new InputError(
      "skipped-months",
      `The fit's macro states read the characteristics' medians in every month, and have none from ${dates[remembered]} to ${dates[first - 1]}.`,
      "Include all the months since the fit's last.",
    );
  }
  const continued = (columns: readonly Float64Array[], old: readonly Float64Array[]): Float64Array[] =>
    columns.map((column, k) => column.map((value, t) => old[k]?.[t] ?? value));
  const seen = history.macro[0]?.length ?? 0;
  const macro = joinMacro(data.macro, preprocessing, dates.length, [...dates.keys()].slice(seen));
  if (data.macro && seen < dates.length) checkOverlap(data.macro, history, macro);
  notes.push(...macroScaleNotes(history, macro, accept.includes("unit-changes")));
  if (past) notes.push(...shortHistoryNotes(rows));
  return {
    ...rows,
    macro: macroOf(preprocessing, continued(macro, history.macro), {
      ...medians,
      columns: continued(medians.columns, history.medians),
    }),
    factors: NO_COLUMNS,
    riskFree: new Float64Array(dates.length),
  };
}
