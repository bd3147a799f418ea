import { stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { InputError, type Panel, type Series } from "@eigenprice/core";
import { bundledSets, type BundledName, type BundledSet } from "../bundled.js";
import { sheetsOf } from "../formats/sheets.js";
import { checkPanelOptions, checkReadOptions, type PanelOptions, type ReadOptions } from "../read-options.js";
import { readRecords, rowsNeeded, tableOf, type Table } from "../read.js";
import type { Records } from "../table/records.js";
import { seriesOf, toPanel, toSeries } from "../table/shapes.js";
import type { Precision } from "../table/value-column.js";
import { treasuryZeroCurve } from "../transforms/treasury-curve.js";
import { authorsRecords } from "./authors-layout.js";
import { isFolder, withFile } from "./files.js";

const FILES: Record<BundledName, string> = {
  "us-treasury": "us-treasury-cmt-monthly",
  "us-six-month": "us-treasury-cmt-monthly",
  "us-zero-curve": "us-treasury-cmt-monthly",
  "euro-zero-curve": "euro-aaa-zero-yields-daily",
  "melbourne-max-temp": "melbourne-max-temp",
  "french-30-portfolios": "french-30-portfolios-monthly",
  "us-macro": "us-macro-monthly",
};

/** The month in which the six-month bill's series starts. */
const FIRST_BILL = "1958-12";

function fileRecords(path: string, options: PanelOptions, precision: Precision, source?: string): Promise<Records> {
  return withFile(
    path,
    async (input) => readRecords(await sheetsOf(input, options.encoding), input.source, options, precision),
    source,
  );
}

async function bundledRecords(
  { name, maturities }: BundledSet,
  options: PanelOptions,
  precision: Precision,
): Promise<Records> {
  if ((await stat(name).catch(() => undefined))?.isFile()) {
    throw new InputError(
      "ambiguous-name",
      `"${name}" is both a bundled data set and a file in this folder.`,
      `Write ./${name} for the file, or rename the file to use the bundled set.`,
    );
  }
  // Relative to the built module, in dist/.
  const path = fileURLToPath(new URL(`../data/${FILES[name]}.csv`, import.meta.url));
  // How to read the user's other files has no bearing on these.
  const { from, to, columns } = options;
  if (!maturities || name === "euro-zero-curve")
    return fileRecords(path, { from, to, columns }, precision, `"${name}"`);
  const quoted = await fileRecords(
    path,
    { from: from && from > FIRST_BILL ? from : FIRST_BILL, to },
    Float64Array,
    `"${name}"`,
  );
  const names = Object.keys(maturities);
  const curve = treasuryZeroCurve(seriesOf(quoted));
  return {
    ...quoted,
    names,
    columns: names.map((column) => new precision(curve.columns[curve.names.indexOf(column)])),
  };
}

async function recordsAt(path: string, options: PanelOptions, precision: Precision): Promise<Records> {
  const set = bundledSets.find(({ name }) => name === path);
  if (set) return bundledRecords(set, options, precision);
  return (await isFolder(path)) ? authorsRecords(path, options, precision) : fileRecords(path, options, precision);
}

/**
 * Reads a file, or one of `bundledSets` by its name, with one column a series. A long table's series are named by
 * their ids. Missing values are NaN.
 */
export async function readSeries(fileOrBundledName: string, given: ReadOptions = {}): Promise<Series> {
  const options = checkReadOptions(given);
  return toSeries(await recordsAt(fileOrBundledName, rowsNeeded(options), Float64Array), options);
}

/** Reads a long table, a wide one (a column a stock, read as "ret") or a folder in the authors' layout. */
export async function readPanel(fileOrFolder: string, given: PanelOptions = {}): Promise<Panel> {
  const options = checkPanelOptions(given);
  return toPanel(await recordsAt(fileOrFolder, options, Float32Array), options.columns);
}

/** Reads a table in its own shape, wide or long, with notes on how it was read. */
export async function readTable(fileOrBundledName: string, given: PanelOptions = {}): Promise<Table> {
  const options = checkPanelOptions(given);
  return tableOf(await recordsAt(fileOrBundledName, options, Float64Array), options.columns);
}
