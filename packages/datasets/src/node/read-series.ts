import { stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { InputError, type Series } from "@eigenprice/core";
import { chooseColumns } from "../columns.js";
import { checkReadOptions, parseSeries, type ReadOptions } from "../parse-series.js";
import { toZeroYields } from "../zero-yields.js";
import { readText } from "./read-text.js";

async function readTreasury(options: ReadOptions, source: string): Promise<Series> {
  // Relative to the built module, in dist/.
  const path = fileURLToPath(new URL("../data/us-treasury-cmt-monthly.csv", import.meta.url));
  return parseSeries(await readText(path), options, source);
}

async function readSixMonth(options: ReadOptions, source: string): Promise<Series> {
  const names = chooseColumns(["m6"], options.columns, source);
  const bills = await readTreasury({ ...options, columns: ["TB6MS"] }, source);
  return toZeroYields({ ...bills, names }, { maturities: [0.5], unit: "percent", yieldType: "discount" });
}

const BUNDLED_READERS = new Map([
  ["us-treasury", readTreasury],
  ["us-six-month", readSixMonth],
]);

/** Reads a CSV file of at most 50 MB, as `parseSeries` describes, or one of `bundledSets` by its name. */
export async function readSeries(fileOrBundledName: string, options: ReadOptions = {}): Promise<Series> {
  const checked = checkReadOptions(options);
  const source = `"${fileOrBundledName}"`;
  const readBundled = BUNDLED_READERS.get(fileOrBundledName);
  if (!readBundled) return parseSeries(await readText(fileOrBundledName), checked, source);
  const namesake = await stat(fileOrBundledName).catch(() => undefined);
  if (namesake?.isFile()) {
    throw new InputError(
      "ambiguous-name",
      `${source} is both a bundled data set and a file in this folder.`,
      `Write ./${fileOrBundledName} for the file, or rename the file to use the bundled set.`,
    );
  }
  return readBundled(checked, source);
}
