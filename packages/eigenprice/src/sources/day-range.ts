// What the rest of a file of prices adds to an asset's returns: each day's range, and witnesses to its large moves.
import { rangeColumns, rowCount, type Provenance, type Series } from "@eigenprice/core";
import { traced, withWitnesses } from "@eigenprice/core/internal";
import { selectColumns } from "@eigenprice/datasets";
import { columnFor, ownerOf, tableOf, type Market } from "./market.js";
import { rangeQuotes } from "./quotes.js";

type Jump = NonNullable<Provenance["jumps"]>[number];
type Measure = { readonly changes?: boolean; readonly splits?: Readonly<Record<string, number>> };

/** For each return, the file's row of the price that it ends on. */
function rowsIn(market: Market, returns: Series): Int32Array {
  const rows = new Int32Array(rowCount(returns));
  const all = market.dates;
  const own = returns.dates;
  if (all && own) {
    for (let row = 0, t = 0; row < all.length && t < own.length; row++) if (all[row] === own[t]) rows[t++] = row;
    return rows;
  }
  // Rows without dates are left out only at either end.
  const starts = returns.names.map((name) => market.values(columnFor(market, name)).findIndex(Number.isFinite));
  return rows.map((_, t) => Math.max(...starts) + 1 + t);
}

/** The returns with the first column's `rangeColumns`, if the file has its highs and lows. */
export function withRange(returns: Series, market: Market, { changes, splits = {} }: Measure): Series {
  const [name] = returns.names;
  const column = columnFor(market, name);
  const quotes = rangeQuotes(ownerOf(market, column)?.quotes ?? {}, column);
  if (!quotes || returns.provenance?.fromPrices?.[name] === undefined) return returns;
  const [high, low, close, own] = [...quotes, column].map(market.values);
  const [toHigh, toLow] = [0, 1].map(() => new Float64Array(rowCount(returns)));
  const isBefore = (t: number, at: string): boolean => (returns.dates ? returns.dates[t] < at : t + 2 < Number(at));
  const last = returns.dates?.at(-1);
  const adjusted = Object.entries(splits).filter(([at]) => last === undefined || at <= last);
  rowsIn(market, returns).forEach((row, t) => {
    const lowest = Math.min(high[row], low[row], close[row]);
    if (!(lowest > 0 || (changes && lowest < 0 && close[row] !== 0))) return;
    // A change is in the response's own shares, which an adjustment has rescaled.
    const scale = adjusted.reduce((by, [at, shares]) => (isBefore(t, at) ? by / shares : by), own[row] / close[row]);
    toHigh[t] = changes ? scale * (high[row] - close[row]) : 100 * Math.log(high[row] / close[row]);
    toLow[t] = changes ? scale * (low[row] - close[row]) : 100 * Math.log(low[row] / close[row]);
  });
  return { ...returns, names: [...returns.names, ...rangeColumns(name)], columns: [...returns.columns, toHigh, toLow] };
}

/** The data with a range of zero, which is none, under each of these names that they lack. */
export function withEmptyRanges(data: Series, names: readonly string[]): Series {
  const present = new Set(data.names);
  const lacking = names.filter((name) => !present.has(name));
  const zeros = lacking.map(() => new Float64Array(rowCount(data)));
  return { ...data, names: [...data.names, ...lacking], columns: [...data.columns, ...zeros] };
}

/** Judges a jump by its own asset's other quotes, which `withWitnesses` knows by their plain names. */
function weighed(jump: Jump, returns: Series, market: Market): Jump {
  const isInFile = returns.names.includes(jump.column) && market.dates !== null;
  const column = isInFile ? columnFor(market, jump.column) : undefined;
  if (column === undefined) return jump;
  const { high, low, volume, adjusted, close, price } = ownerOf(market, column)?.quotes ?? {};
  if (![adjusted, close, price].includes(column)) return jump;
  const others = Object.entries({ high, low, volume, adjusted }).filter(([, each]) => each && each !== column);
  const columns = [column, ...others.map(([, each]) => each as string)];
  const names = ["close", ...others.map(([quote]) => quote)];
  const table = selectColumns(tableOf(market, columns, names), names, "empty");
  const judged = withWitnesses(traced(returns, { jumps: [{ ...jump, column: "close" }] }), table);
  return { ...(judged.provenance?.jumps?.[0] ?? jump), column: jump.column };
}

/** The file's other columns may tell a crash from a split. `joined` are the columns that come from another file. */
export function witnessed(returns: Series, market: Market, joined: readonly string[] = []): Series {
  const jumps = returns.provenance?.jumps ?? [];
  return traced(returns, {
    jumps: jumps.map((jump) => (joined.includes(jump.column) ? jump : weighed(jump, returns, market))),
  });
}
