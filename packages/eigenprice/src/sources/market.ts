import { calendarOf, InputError, type Diagnostic, type Series } from "@eigenprice/core";
import type { LongTable, ReadingOptions, Table } from "@eigenprice/datasets";
import { findName, placeOfName, readingOptions } from "@eigenprice/datasets/internal";
import type { Files } from "./files.js";
import { assetsAmong, closeOf, quoteIn, type Asset } from "./quotes.js";

/** A wide or a long file, parsed once, with a column for each series under the name that `readSeries` gives it. */
export interface Market {
  readonly source: string;
  readonly dates: readonly string[] | null;
  readonly periodsPerYear: number | null;
  readonly notes: readonly Diagnostic[];
  readonly names: readonly string[];
  readonly assets: readonly Asset[];
  /** A cell that cannot be read is missing. */
  values(column: string): Float64Array;
  faultIn(column: string): InputError | undefined;
}

type Columns = Pick<Market, "names" | "assets" | "values" | "faultIn">;

const RETURNS = /^(?:(?:dly|mth|log[ _]?)?ret(?:urns?)?)$/i;

function wideColumns({ names: all, columns }: Series, { faults }: Table): Columns {
  const names = all.filter((name) => name !== "");
  return {
    names,
    assets: assetsAmong(names),
    values: (name) => columns[all.indexOf(name)],
    faultIn: (name) => faults.find(({ column }) => column === name)?.error,
  };
}

/** Each id's rows, and the period of every row. */
function indexOf({ ids, idOfRow, offsets }: LongTable): { rowsOf: Int32Array[]; periodOf: Int32Array } {
  const counts = new Int32Array(ids.length);
  for (const id of idOfRow) counts[id]++;
  const rowsOf = Array.from(counts, (count) => new Int32Array(count));
  for (let row = idOfRow.length - 1; row >= 0; row--) rowsOf[idOfRow[row]][--counts[idOfRow[row]]] = row;
  const periodOf = new Int32Array(idOfRow.length);
  for (let period = 0; period + 1 < offsets.length; period++)
    periodOf.fill(period, offsets[period], offsets[period + 1]);
  return { rowsOf, periodOf };
}

/** A series is spread over the dates only when it is asked for, so that a large file is not held twice. */
function longColumns(table: LongTable, { faults }: Table, arePrices: boolean): Columns {
  const { ids, dates, columns } = table;
  const fields = table.names.filter((_, j) => columns[j].some((value) => !Number.isNaN(value)));
  const nameOf = (id: string, field: string): string => (fields.length > 1 ? `${id}.${field}` : id);
  const places = new Map(ids.flatMap((id, i) => fields.map((field) => [nameOf(id, field), { i, field }] as const)));
  const { rowsOf, periodOf } = indexOf(table);
  const quoted = fields.toReversed().flatMap((field) => {
    const found = quoteIn(field);
    return found?.owner === "" ? [[found.quote, field] as const] : [];
  });
  const close = closeOf(Object.fromEntries(quoted));
  const returns = arePrices ? undefined : fields.find((field) => RETURNS.test(field));
  const main = fields.length === 1 ? fields[0] : (returns ?? close);
  const assetOf = (id: string, field: string): Asset => ({
    name: id,
    column: nameOf(id, field),
    quotes: Object.fromEntries(quoted.map(([quote, each]) => [quote, nameOf(id, each)])),
    members: fields.map((each) => nameOf(id, each)),
  });
  const placeOf = (name: string): { i: number; field: string } => places.get(name) as { i: number; field: string };
  return {
    names: [...places.keys()],
    assets: main === undefined ? [] : ids.map((id) => assetOf(id, main)),
    values(name) {
      const { i, field } = placeOf(name);
      const all = columns[table.names.indexOf(field)];
      const values = new Float64Array(dates.length).fill(NaN);
      for (const row of rowsOf[i]) values[periodOf[row]] = all[row];
      return values;
    },
    faultIn(name) {
      const { i, field } = placeOf(name);
      return faults.find(({ column, id = ids[i] }) => column === field && id === ids[i])?.error;
    },
  };
}

export async function readMarket(
  source: ReadingOptions & { file: string; prices?: boolean; changes?: boolean },
  files: Files,
): Promise<Market> {
  const table = await files.readTable(source.file, { ...readingOptions(source), skipBadCells: true });
  const { data } = table;
  return {
    source: table.source,
    dates: data.dates,
    periodsPerYear: data.dates && calendarOf(data.dates).periodsPerYear,
    notes: data.provenance?.notes ?? [],
    ...("ids" in data ? longColumns(data, table, Boolean(source.prices || source.changes)) : wideColumns(data, table)),
  };
}

/** The column that a name means: its own, or the one that stands for the asset of that name. */
export function columnFor({ names, assets, source }: Market, name: string): string {
  const exact = names.includes(name) ? name : assets.find((asset) => asset.name === name)?.column;
  if (exact !== undefined) return exact;
  const loose = names[findName(names, name)];
  if (loose !== undefined) return loose;
  if (assets.length === 0) return names[placeOfName(names, name, source)];
  const assetNames = assets.map((asset) => asset.name);
  return assets[placeOfName(assetNames, name, source)].column;
}

/** The asset that a column is a quote of. */
export const ownerOf = ({ assets }: Market, column: string): Asset | undefined =>
  assets.find(({ members }) => members.includes(column));

/** Every row of some columns, under the names given. */
export function tableOf(market: Market, columns: readonly string[], names = columns): Series {
  const { dates, periodsPerYear } = market;
  return { dates, periodsPerYear, names, columns: columns.map(market.values) };
}

/** The same for columns or assets that a model is to use, in which a bad cell is refused. */
export function seriesIn(market: Market, names: readonly string[]): Series {
  const columns = names.map((name) => columnFor(market, name));
  const twice = names.find((_, j) => columns.indexOf(columns[j]) < j);
  if (twice !== undefined)
    throw new InputError("duplicate-column", `Column "${twice}" was chosen twice.`, "Choose each column once.");
  const fault = columns.map(market.faultIn).find(Boolean);
  if (fault) throw fault;
  return tableOf(market, columns, names);
}
