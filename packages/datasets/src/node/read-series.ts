import { stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { InputError, type Series } from "@eigenprice/core";
import { chooseColumns } from "../columns.js";
import { parseSeries } from "../parse-series.js";
import { checkReadOptions, type ReadOptions } from "../read-options.js";
import { applyFredMdCodes } from "../transforms/fred-md.js";
import { treasuryZeroCurve } from "../transforms/treasury-curve.js";
import { readText } from "./read-text.js";

type Reader = (options: ReadOptions, source: string) => Promise<Series>;

const bundled =
  (file: string, derive?: (series: Series) => Series, only?: string[]): Reader =>
  async (options, source) => {
    // Relative to the built module, in dist/.
    const [header, ...lines] = (await readText(fileURLToPath(new URL(`../data/${file}.csv`, import.meta.url)))).split(
      "\n",
    );
    const codes = lines[0].startsWith("Transform:") ? lines.shift()?.split(",") : undefined;
    let all = parseSeries([header, ...lines].join("\n"), { trim: false });
    if (codes && options.stationary)
      all = applyFredMdCodes(all, Object.fromEntries(all.names.map((name, i) => [name, Number(codes[i + 1])])));
    const { dates, names, columns } = derive?.(all) ?? all;
    const rows = (dates ?? []).map((date, row) => [
      date,
      ...columns.map((values) => (Number.isNaN(values[row]) ? "" : values[row])),
    ]);
    const chosen = chooseColumns(only ?? names, options.columns, source);
    return parseSeries([["date", ...names], ...rows].join("\n"), { ...options, columns: chosen }, source);
  };

const BUNDLED_READERS = new Map([
  ["us-treasury", bundled("us-treasury-cmt-monthly")],
  ["us-six-month", bundled("us-treasury-cmt-monthly", treasuryZeroCurve, ["m6"])],
  ["us-zero-curve", bundled("us-treasury-cmt-monthly", treasuryZeroCurve)],
  ["euro-zero-curve", bundled("euro-aaa-zero-yields-daily")],
  ["melbourne-max-temp", bundled("melbourne-max-temp")],
  ["french-30-portfolios", bundled("french-30-portfolios-monthly")],
  ["us-macro", bundled("us-macro-monthly")],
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
