import { InputError, type Panel, type Series } from "@eigenprice/core";
import { bundledSet, type BundledName, type BundledSet } from "./bundled.js";
import { seekableInput, type Input } from "./formats/input.js";
import { sheetsOf } from "./formats/sheets.js";
import { checkPanelOptions, checkReadOptions, type PanelOptions, type ReadOptions } from "./read-options.js";
import { readRecords, rowsNeeded, tableOf, type Table } from "./read.js";
import type { Records } from "./table/records.js";
import { seriesOf, toPanel, toSeries } from "./table/shapes.js";
import type { Precision } from "./table/value-column.js";
import { treasuryZeroCurve } from "./transforms/treasury-curve.js";

/** Reads files, and `bundledSets`, by name. Missing values are NaN. */
export interface Reader {
  /** One column a series. A long table's series are named by their ids. */
  readSeries(name: string, options?: ReadOptions): Promise<Series>;
  /** A long table, or a wide one (a column a stock, read as "ret"). */
  readPanel(name: string, options?: PanelOptions): Promise<Panel>;
  /** A table in its own shape, wide or long, with notes on how it was read. */
  readTable(name: string, options?: PanelOptions): Promise<Table>;
}

type RecordsAt = (name: string, options: PanelOptions, precision: Precision) => Promise<Records>;

const FILES: Record<BundledName, string> = {
  "us-treasury": "us-treasury-cmt-monthly.csv",
  "us-six-month": "us-treasury-cmt-monthly.csv",
  "us-zero-curve": "us-treasury-cmt-monthly.csv",
  "us-treasury-curve": "us-treasury-cmt-monthly.csv",
  "euro-zero-curve": "euro-aaa-zero-yields-daily.csv",
  "melbourne-max-temp": "melbourne-max-temp.csv",
  "french-30-portfolios": "french-30-portfolios-monthly.csv",
  "us-macro": "us-macro-monthly.csv",
};

/** The month in which the six-month bill's series starts, and with it the sets that have no empty cells. */
const FIRST_BILL = "1958-12";

export async function inputRecords(input: Input, options: PanelOptions, precision: Precision): Promise<Records> {
  return readRecords(await sheetsOf(input, options.encoding), input.source, options, precision);
}

/** `read` reads one of the files in this package's data folder. */
export async function bundledRecords(
  { name, maturities }: BundledSet,
  { from, to, columns }: PanelOptions,
  precision: Precision,
  read: RecordsAt,
): Promise<Records> {
  // How to read the user's other files has no bearing on these.
  if (!maturities || name === "euro-zero-curve") return read(FILES[name], { from, to, columns }, precision);
  const keepsStart = name === "us-treasury-curve" || (from && from > FIRST_BILL);
  const quoted = await read(FILES[name], { from: keepsStart ? from : FIRST_BILL, to }, Float64Array);
  const names = Object.keys(maturities);
  const curve = treasuryZeroCurve(seriesOf(quoted));
  return {
    ...quoted,
    names,
    columns: names.map((column) => new precision(curve.columns[curve.names.indexOf(column)])),
  };
}

export function readerOf(recordsAt: RecordsAt): Reader {
  return {
    async readSeries(name, given = {}) {
      const options = checkReadOptions(given);
      return toSeries(await recordsAt(name, rowsNeeded(options), Float64Array), options);
    },
    async readPanel(name, given = {}) {
      const options = checkPanelOptions(given);
      return toPanel(await recordsAt(name, options, Float32Array), options.columns);
    },
    async readTable(name, given = {}) {
      const options = checkPanelOptions(given);
      return tableOf(await recordsAt(name, options, Float64Array), options);
    },
  };
}

function blobInput(name: string, blob: Blob | undefined): Input {
  if (!blob) throw new InputError("no-such-file", `There is no file "${name}".`, "Open it again.");
  const refuse = (): never => {
    const message = `"${name}" cannot be read: it is a folder, or has changed or moved since it was opened.`;
    throw new InputError("unreadable-file", message, "Open a file that holds a table.");
  };
  const read = async (start: number, end: number): Promise<Uint8Array> =>
    new Uint8Array(await blob.slice(start, end).arrayBuffer().catch(refuse));
  return seekableInput(`"${name}"`, { size: blob.size, read });
}

/**
 * A reader for pages. It takes each blob piece by piece, so a file need not fit in memory. `bundled` gets one of the
 * files in this package's data folder, by its name there.
 */
export function blobReader(files: ReadonlyMap<string, Blob>, bundled: (file: string) => Promise<Blob>): Reader {
  return readerOf((name, options, precision) => {
    const set = bundledSet(name);
    if (!set) return inputRecords(blobInput(name, files.get(name)), options, precision);
    return bundledRecords(set, options, precision, async (file, ...how) =>
      inputRecords(blobInput(name, await bundled(file)), ...how),
    );
  });
}
