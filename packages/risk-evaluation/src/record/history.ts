import type { Series } from "@eigenprice/core";
import { periodLabels } from "@eigenprice/core/internal";
import { mean } from "@eigenprice/numerics";
import { outcomesOf, type Weights } from "../portfolio/valuation.js";
import { areReturns } from "../wording.js";
import type { RecordEntry } from "./entries.js";

// A file's name may change daily and its column is often just "Close", so data are known by their last few outcomes.
const RECENT_ROWS = 5;
const RECENT_DIGITS = 4;
// Of those outcomes' mean size. It allows for the rounding of prices that have been adjusted again for a dividend.
const ALIKE = 0.02;
// A revised price changes two returns.
const MOST_REVISED = 2;

/** What today's data say of one series or portfolio. */
export interface History {
  readonly labels: readonly string[];
  readonly isDated: boolean;
  readonly isReturn: boolean;
  /** The last row's `recent`. */
  readonly recent: string;
  /** The row of an entry's origin, or undefined where these data do not have it. */
  rowOf(entry: RecordEntry): number | undefined;
  /** Whether these are the data that the entry was forecast from. */
  agreesWith(entry: RecordEntry): boolean;
  /** The outcome of the stretch after a row. NaN where the data end too soon. */
  outcomeAfter(row: number, horizon: number): number;
}

function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Value;
}

/** Of the first column, or of a portfolio at these weights. */
export function historyOf(series: Series, weights?: Weights): History {
  const labels = periodLabels(series).slice(0, -1);
  const rows = new Map(labels.map((label, row) => [label, row]));
  const outcomes = remembered((horizon: number) => outcomesOf(series, { horizon, weights }));
  const single = outcomes(1).subarray(0, labels.length);

  /** Counts the rows at which a `recent` differs from the outcomes up to a row. */
  const differences = remembered((recent: string) => {
    const values = recent.slice(1, -1).split(" ").map(Number).reverse();
    const tolerance = ALIKE * mean(values.map(Math.abs));
    return (row: number) => values.filter((value, back) => !(Math.abs(value - single[row - back]) <= tolerance)).length;
  });
  // Rows' numbers shift when a file drops its oldest. One revision fewer is allowed, since every row is tried.
  const search = remembered((recent: string) =>
    single.findLastIndex((_, row) => differences(recent)(row) < MOST_REVISED),
  );
  const agreesAt = (row: number | undefined, { recent }: RecordEntry): boolean =>
    row !== undefined && differences(recent)(row) <= MOST_REVISED;

  function rowOf(entry: RecordEntry): number | undefined {
    const row = rows.get(entry.origin);
    if (series.dates || agreesAt(row, entry)) return row;
    return search(entry.recent) < 0 ? undefined : search(entry.recent);
  }

  return {
    labels,
    isDated: series.dates !== null,
    isReturn: areReturns(single),
    recent: `[${Array.from(single.subarray(-RECENT_ROWS), (value) => +value.toPrecision(RECENT_DIGITS)).join(" ")}]`,
    rowOf,
    agreesWith: (entry) => agreesAt(rowOf(entry), entry),
    outcomeAfter: (row, horizon) => outcomes(horizon)[row + 1] ?? NaN,
  };
}
