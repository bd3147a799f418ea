import { dataNote, InputError, isInputError, type Panel, type Series } from "@eigenprice/core";
import { noted } from "@eigenprice/core/internal";
import type { Sheet } from "./formats/input.js";
import { RowSplitter } from "./formats/text.js";
import { checkProjectedSize } from "./limits.js";
import { checkReadOptions, type PanelOptions, type ReadOptions } from "./read-options.js";
import { numbered, onlySummarise, pick, titleOf } from "./table/choice.js";
import type { Collector } from "./table/collector.js";
import { TableFinder } from "./table/finder.js";
import { recordsOf, type Records, type SkippedFault } from "./table/records.js";
import { isLong, seriesOf, toSeries, withColumns } from "./table/shapes.js";
import type { Precision } from "./table/value-column.js";

/** A long table with every digit kept. */
export type LongTable = Omit<Panel, "columns"> & { readonly columns: readonly Float64Array[] };

/** A file as it was read, with no row dropped or reshaped. */
export type Table = Pick<Records, "source" | "codes"> & {
  readonly notes: readonly string[];
  readonly data: Series | LongTable;
  /** What `skipBadCells` has passed over. */
  readonly faults: readonly SkippedFault[];
};

type Found = {
  readonly sheet: string;
  readonly tables: readonly Collector[];
  readonly delimiter?: string;
  readonly error?: InputError;
};

/** Beside a sheet with a table, these only mean that a sheet holds notes. */
const NO_TABLE = ["no-rows", "no-header", "unknown-format"];

async function search(sheet: Sheet, options: PanelOptions, precision: Precision): Promise<Found> {
  const finder = new TableFinder(sheet.source, options, precision);
  let rowCount = 0;
  let cellCount = 0;
  let delimiter: string | undefined;
  for await (const batch of sheet.batches()) {
    for (const { cells } of batch.rows) cellCount += cells.length;
    checkProjectedSize(sheet.source, (rowCount += batch.rows.length), batch.share, "rows");
    checkProjectedSize(sheet.source, cellCount, batch.share, "cells");
    finder.push(batch.rows);
    delimiter = batch.delimiter;
  }
  return { sheet: sheet.name, tables: finder.finish(), delimiter };
}

function chosenRecords(found: readonly Found[], source: string, options: PanelOptions): Records {
  const isDated = ({ tables }: Found): boolean => tables.some(({ layout }) => layout.date);
  const holdsData = (each: Found): boolean =>
    each.error ? !NO_TABLE.includes(each.error.code) : isDated(each) || !found.some(isDated);
  const sheets = found.filter(holdsData);
  const entries = sheets.flatMap((each) =>
    (each.error ? [undefined] : each.tables).map((table) => {
      const parts = [
        sheets.length > 1 && each.sheet,
        table && (each.tables.length > 1 || sheets.length === 1) && titleOf(table),
      ];
      return { ...each, table, title: parts.filter(Boolean).join(": ") };
    }),
  );
  if (entries.length === 0)
    throw found[0]?.error ?? new InputError("no-rows", `${source} is an empty archive.`, "Download it again.");
  const titles = entries.map(({ title }) => title);
  const tables = entries.flatMap(({ table }) => table ?? []);
  if (
    options.table === undefined &&
    entries.length > 1 &&
    (tables.length < entries.length || !onlySummarise(tables[0], tables.slice(1), options))
  ) {
    const names = found.map(({ sheet }) => sheet);
    const places = sheets.map((sheet) => found.indexOf(sheet));
    const remedy =
      sheets.length === entries.length
        ? `Choose one with \`sheet\`, from ${numbered(names, places)}.`
        : `Choose one with \`table\`, from ${numbered(titles)}.`;
    throw new InputError("several-tables", `${source} holds ${entries.length} tables.`, remedy);
  }
  const { table, error, delimiter, title } = pick(entries, titles, options.table ?? 1, "table", source);
  if (!table) throw error;
  const records = recordsOf(table, options, delimiter);
  if (entries.length === 1) return records;
  const message = `The table read from ${source} is "${title}". The option \`table\` chooses among ${numbered(titles)}.`;
  return {
    ...records,
    notes: [dataNote("table-chosen", message, "Check that this is the table meant."), ...records.notes],
  };
}

/** Reads the one table that the options choose, or that the sheets leave no doubt about. */
export async function readRecords(
  all: readonly Sheet[],
  source: string,
  options: PanelOptions,
  precision: Precision,
): Promise<Records> {
  const sheets =
    options.sheet === undefined
      ? all
      : [
          pick(
            all,
            all.map(({ name }) => name),
            options.sheet,
            "sheet",
            source,
          ),
        ];
  const found: Found[] = [];
  for (const sheet of sheets) {
    try {
      found.push(await search(sheet, options, precision));
    } catch (error) {
      if (!isInputError(error) || error.code === "file-too-large") throw error;
      found.push({ sheet: sheet.name, tables: [], error });
    }
  }
  return chosenRecords(found, source, options);
}

/** The options under which to read a series' rows. Differences need the rows before the range. */
export const rowsNeeded = (options: ReadOptions): ReadOptions =>
  options.stationary ? { ...options, from: undefined } : options;

export function tableOf(all: Records, { columns: wanted, skipBadCells }: PanelOptions): Table {
  const named = all.names.filter((name) => name !== "");
  const records = withColumns(all, wanted ?? (skipBadCells ? named : undefined));
  const { source, notes, codes, dates, offsets, ids, idOfRow, names } = records;
  const columns = records.columns as Float64Array[];
  const data =
    dates && ids && isLong(records)
      ? noted<LongTable>({ dates, offsets, ids, idOfRow, names, columns }, notes)
      : seriesOf(records);
  return { source, notes: notes.map(({ message }) => message), codes, data, faults: records.skipped };
}

/**
 * Reads a table in text, as `readSeries` reads one from a file. `source` names the text in errors.
 *
 * @example
 * const yields = parseSeries("date,y10\n2020-01,1.76\n2020-02,1.50");
 */
export function parseSeries(text: string, given: ReadOptions = {}, source = "the text"): Series {
  const options = checkReadOptions(given);
  const splitter = new RowSplitter(source);
  const finder = new TableFinder(source, options, Float64Array);
  finder.push(splitter.push(text.replace(/^\uFEFF/, ""), true));
  const found = { sheet: "", tables: finder.finish(), delimiter: splitter.delimiter };
  return toSeries(chosenRecords([found], source, rowsNeeded(options)), options);
}
