import { InputError } from "@eigenprice/core";
import { bundledSet, readingOptions, type ReadingOptions } from "@eigenprice/datasets";
import { evidentUnit, type Unit } from "@eigenprice/term-structure";
import type { Files } from "./kinds/kind.js";
import { readSource, type DataSource } from "./kinds/series.js";

export const YIELD_TYPES = ["zero", "par", "discount"] as const;
const MOST_DEFAULT_COLUMNS = 3;

export interface YieldDataOptions extends ReadingOptions {
  readonly maturities?: Map<string, number>;
  readonly unit?: Unit;
  readonly yieldType?: (typeof YIELD_TYPES)[number];
  readonly periodsPerYear?: number;
}

async function maturitiesOf(file: string, options: YieldDataOptions, files: Files): Promise<Map<string, number>> {
  if (options.maturities) return options.maturities;
  const known = Object.entries(bundledSet(file)?.maturities ?? {});
  if (known.length > 0 && known.length <= MOST_DEFAULT_COLUMNS) return new Map(known);
  const { names } = await readSource({ file, ...readingOptions(options) }, files);
  throw new InputError(
    "no-maturities",
    `Say which columns of ${file} to fit, and their maturities. Its columns are ${names.slice(0, 40).join(", ")}.`,
    "Add --maturities COLUMN=YEARS, with 0.5 for six months.",
  );
}

/** Refuses options that contradict what a column's name or a bundled set's record says. */
function checkAgainstRecord(file: string, maturities: Map<string, number>, { yieldType }: YieldDataOptions): void {
  const set = bundledSet(file);
  for (const [name, years] of maturities) {
    const months = /^m(\d+)$|(\d+)[ _-]?m(?:o|os|onths?)?$/i.exec(name)?.slice(1).find(Boolean);
    const expected = set?.maturities?.[name] ?? (Number(months) === years ? years / 12 : years);
    if (Math.abs(years / expected - 1) < 0.02) continue;
    throw new InputError(
      "wrong-maturity",
      `"${name}" has a maturity of ${Number(expected.toFixed(4))} years, not ${years}.`,
      "Give maturities in years.",
    );
  }
  if (set?.maturities && yieldType && yieldType !== "zero") {
    throw new InputError("wrong-yield-type", `${file} holds zero yields already.`, "Leave out --yield-type.");
  }
  if (set && !set.maturities && !yieldType) {
    throw new InputError(
      "no-yield-type",
      `${file} does not hold zero yields: ${set.description}.`,
      "Say how the columns are quoted with --yield-type, or use us-zero-curve.",
    );
  }
}

/** Which yields to read and how to convert them, with their maturities and unit. */
export async function yieldSource(
  file: string,
  options: YieldDataOptions,
  files: Files,
): Promise<{ source: DataSource; maturities: number[]; unit: Unit }> {
  const { periodsPerYear, yieldType } = options;
  const columns = await maturitiesOf(file, options, files);
  checkAgainstRecord(file, columns, options);
  const quoted: DataSource = { file, columns: [...columns.keys()], periodsPerYear, ...readingOptions(options) };
  const unit = options.unit ?? bundledSet(file)?.unit ?? evidentUnit((await readSource(quoted, files)).columns);
  const yields = { maturities: [...columns.values()], unit };
  return { ...yields, source: yieldType ? { ...quoted, toZeroYields: { ...yields, yieldType } } : quoted };
}
