import { dataNote, InputError, type Diagnostic, type MonthlyColumns, type Panel } from "@eigenprice/core";
import { dataWarning, isRateName, mayNameRate, medianSize, movesLikeRate } from "@eigenprice/core/internal";
import { Ranker } from "../ranker.js";
import { pickRows } from "./calendar.js";
import { columnOf, findName, isNone, nameIn, type SdfData } from "./data.js";
import { periodsOf } from "./months.js";

/** Where the risk-free rate is, and what is left of the panel without it. */
export type RateChoice = {
  readonly panel: Panel;
  /** The rate to subtract. Undefined for excess returns. */
  readonly name?: string;
  /** Its value at each of the panel's dates, unless it is among the factors. */
  readonly values?: Float64Array;
  /** The panel's columns and assets that are rates, and so neither characteristics nor assets. */
  readonly rates: readonly string[];
};

type Options = { readonly returns: string; readonly riskFree?: string; readonly characteristics?: readonly string[] };

// A table that holds nothing else is one of French's files of factors, which are excess returns.
export const FACTOR_NAME = /^(mkt\W?_?rf|smb|hml|rmw|cma|mom|umd|wml)$/i;
// Among more assets that move like rates, none stands out as the risk-free one: they are money-market funds.
const MOST_RATES = 3;
// In percent a month. A steady column that is larger is more likely a price.
const HIGHEST_RATE = 1;
const YEAR = 12;

/** An asset's value at each date, or NaN. A date's ids ascend, so it is found by bisection. */
function valuesOfAsset({ dates, offsets, idOfRow }: Panel, column: Float32Array, id: number): Float64Array {
  return Float64Array.from(dates, (_, t) => {
    let low = offsets[t];
    let high = offsets[t + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (idOfRow[middle] < id) low = middle + 1;
      else high = middle;
    }
    return low < offsets[t + 1] && idOfRow[low] === id ? column[low] : NaN;
  });
}

function mediansByDate({ dates, offsets, ids }: Panel, column: Float32Array): Float64Array {
  const ranker = new Ranker(ids.length);
  return Float64Array.from(dates, (_, t) => {
    const month = column.subarray(offsets[t], offsets[t + 1]);
    ranker.values.set(month);
    return ranker.median(ranker.order(month.length));
  });
}

/** Whether all the assets share each date's value. */
function isCommon({ dates, offsets }: Panel, column: Float32Array): boolean {
  return dates.every((_, t) => {
    const known = column.subarray(offsets[t], offsets[t + 1]).filter(Number.isFinite);
    return known.every((value) => value === known[0]);
  });
}

const coversLikeRate = (known: number, losses: number, dates: number): boolean =>
  known > dates / 2 && losses < known / 10;

/** Whether a value for each date is a rate. One without a telling name is small, seldom negative and known at most dates. */
function looksLikeRate(name: string, values: Float64Array): boolean {
  const known = values.filter(Number.isFinite);
  if (!movesLikeRate(known)) return false;
  const losses = known.filter((value) => value < 0).length;
  return mayNameRate(name) || (coversLikeRate(known.length, losses, values.length) && medianSize(known) < HIGHEST_RATE);
}

/** The columns of a long table that are named as the rate, or that all the assets share and that look like one. */
function rateLikeColumns(panel: Panel, { returns, characteristics = [] }: Options): string[] {
  return panel.names.filter((name, k) => {
    if (name === returns) return false;
    if (isRateName(name)) return true;
    // A lone asset shares every column.
    if (findName(characteristics, name) !== undefined || (panel.ids.length < 2 && !mayNameRate(name))) return false;
    return isCommon(panel, panel.columns[k]) && looksLikeRate(name, mediansByDate(panel, panel.columns[k]));
  });
}

/** The assets that move like rates. A name is not enough, since RF is also a bank's ticker. */
function rateLikeAssets(panel: Panel, returns: Float32Array): string[] {
  const { ids, idOfRow } = panel;
  const counts = new Int32Array(ids.length);
  const losses = new Int32Array(ids.length);
  returns.forEach((value, row) => {
    counts[idOfRow[row]] += Number(!Number.isNaN(value));
    losses[idOfRow[row]] += Number(value < 0);
  });
  const found = ids.filter((name, id) => {
    // Rounding makes a rate near zero jump about, but no stock goes a year without a loss.
    if (isRateName(name) && counts[id] >= YEAR && losses[id] === 0) return true;
    // The counts spare a search of every stock.
    if (!mayNameRate(name) && !coversLikeRate(counts[id], losses[id], panel.dates.length)) return false;
    return looksLikeRate(name, valuesOfAsset(panel, returns, id));
  });
  return found.length > Math.min(MOST_RATES, ids.length / 2) ? found.filter(isRateName) : found;
}

/** The panel without the rows of these assets. */
export function withoutAssets(panel: Panel, names: readonly string[]): Panel {
  const isKept = panel.ids.map((id) => !names.includes(id));
  if (isKept.every(Boolean)) return panel;
  let kept = 0;
  const places = isKept.map((stays) => (stays ? kept++ : -1));
  const rows = panel.idOfRow.map((_, row) => row).filter((row) => isKept[panel.idOfRow[row]]);
  let next = 0;
  const offsets = panel.offsets.map((end) => {
    while (next < rows.length && rows[next] < end) next++;
    return next;
  });
  const { idOfRow, ...rest } = pickRows(panel, rows, { dates: panel.dates, offsets });
  return { ...rest, ids: panel.ids.filter((_, id) => isKept[id]), idOfRow: idOfRow.map((id) => places[id]) };
}

/** The assets that are surely the risk-free rate: by name and by how they move. */
export function rateAssets(panel: Panel, returns: Float32Array): string[] {
  return rateLikeAssets(panel, returns).filter(isRateName);
}

function rateNeeded(found: string, rate: string): InputError {
  return new InputError(
    "risk-free-needed",
    `${found}, and the table does not say whether its returns are in excess of it.`,
    `Subtract it with \`riskFree: "${rate}"\`, or say that they already are with \`riskFree: "none"\`.`,
  );
}

/** Finds the rate among the panel's columns, the factors or the assets, and asks about one that `riskFree` leaves open. */
export function chooseRate({ panel, factors, prepared }: SdfData, options: Options, notes: Diagnostic[]): RateChoice {
  const { riskFree, returns, characteristics } = options;
  const values = columnOf(panel, returns, "the returns");
  const likeRates = rateLikeAssets(panel, values);
  const ofFactors = factors?.names ?? [];
  const likeRateColumns = rateLikeColumns(panel, options);
  const columns = likeRateColumns.filter(mayNameRate);

  const wanted = isNone(riskFree) ? undefined : riskFree;
  const [column, factor, asset] = [panel.names, ofFactors, panel.ids].map((names) => wanted && findName(names, wanted));
  const name = column ?? factor ?? asset;
  if (wanted && !name) nameIn([...ofFactors, ...panel.names], wanted, "the risk-free rate");
  const isExcess =
    prepared ||
    /exc|e?x_?ret|ret_?rf/i.test(returns) ||
    panel.ids.every((id) => FACTOR_NAME.test(id) || likeRates.includes(id));
  if (riskFree === undefined && !isExcess) {
    const beside = ofFactors.find(isRateName);
    if (beside) throw rateNeeded(`The factors have a risk-free rate, "${beside}"`, beside);
    const own = columns[0] ?? likeRates.find(isRateName) ?? likeRateColumns[0] ?? likeRates[0];
    if (own) throw rateNeeded(`"${own}" looks like a risk-free rate`, own);
  }

  const fromAsset = (column ?? factor) ? undefined : asset;
  const assets = panel.ids.filter(
    (id) => id === fromAsset || (likeRates.includes(id) && (mayNameRate(id) || id === asset)),
  );
  const rates = [...columns, ...assets];
  const unused = rates.filter((each) => each !== name && findName(characteristics ?? [], each) === undefined);
  for (const each of unused)
    notes.push(dataNote("rate-left-out", `"${each}" is a rate, and was left out.`, "Subtract it with `riskFree`."));
  return {
    panel: withoutAssets(panel, assets),
    name,
    values: column
      ? mediansByDate(panel, columnOf(panel, column, "the risk-free rate"))
      : fromAsset
        ? valuesOfAsset(panel, values, panel.ids.indexOf(fromAsset))
        : undefined,
    rates,
  };
}

/** The chosen rate as it was written, in each of `months` periods. */
export function writtenRates(
  { panel, values }: RateChoice,
  name: string,
  factors: MonthlyColumns,
  { firstMonth, step }: { firstMonth: number; step: number },
  months: number,
): Float64Array {
  if (!values) return columnOf(factors, name, "the risk-free rate");
  const rates = new Float64Array(months).fill(NaN);
  periodsOf(panel.dates, firstMonth, step).forEach((period, t) => (rates[period] = values[t]));
  return rates;
}

/** Warns of characteristics that every asset shares, as a rate under an unusual name would be. */
export function commonColumnNotes(panel: Panel, characteristics: readonly string[]): Diagnostic[] {
  const common = characteristics.filter((name) => isCommon(panel, columnOf(panel, name, "a characteristic")));
  if (common.length === 0 || panel.ids.length < 2) return [];
  const note = dataWarning(
    "common-characteristics",
    `At each date, all the assets have the same "${common.join('", "')}", which cannot tell them apart.`,
    "Name a risk-free rate in `riskFree`, and leave anything else out of `characteristics`.",
  );
  return [note];
}
