import { dataNote, InputError, type Series } from "@eigenprice/core";
import { noted, notesOf } from "@eigenprice/core/internal";
import { selectColumns, toZeroYields } from "@eigenprice/datasets";
import { matchRows, readingOptions, readingShape } from "@eigenprice/datasets/internal";
import { z } from "zod";
import type { SourceKind, Files } from "./files.js";

const seriesSource = z.strictObject({
  kind: z.literal("series").optional(),
  file: z.string(),
  columns: z
    .array(z.string())
    .optional()
    .describe("The columns to read, in order. Default: all that hold numbers")
    .meta({ columnsOf: ["file"], prominent: true }),
  ...readingShape,
  periodsPerYear: z.number().positive().optional().describe("For a file without dates"),
  toZeroYields: z
    .strictObject({
      maturities: z.array(z.number()),
      unit: z.enum(["percent", "decimal"]),
      yieldType: z.enum(["zero", "par", "discount"]),
    })
    .optional()
    .describe("Convert par yields or bill rates at these maturities, in years"),
  keep: z
    .array(z.string())
    .optional()
    .describe("The columns to fit, where others are read only to bootstrap them")
    .meta({ columnsOf: ["file"] }),
  beside: z
    .strictObject({ file: z.string(), columns: z.array(z.string()), ...readingShape })
    .optional()
    .describe("Columns of a further file, to be added at this one's dates")
    .meta({ hidden: true }),
  skipBadCells: z.boolean().optional().meta({ hidden: true }),
  keys: z.array(z.string()).optional().meta({ hidden: true }),
  trim: z
    .literal(["empty", false])
    .optional()
    .describe(
      "Drop only the rows at either end that have no value at all (empty), or none. Default: those that lack any",
    ),
});
export type SeriesSource = z.output<typeof seriesSource>;

const QUOTES = { zero: "zero yields", par: "par yields", discount: "bill discount rates" };

function converted(quoted: Series, conversion: NonNullable<SeriesSource["toZeroYields"]>): Series {
  const message = `The file's ${QUOTES[conversion.yieldType]} are converted to zero yields.`;
  const note = dataNote("converted-yields", message, "If they are quoted otherwise, give `yieldType`.");
  return noted(toZeroYields(quoted, conversion), [note]);
}

async function withBeside(series: Series, { beside }: SeriesSource, files: Files): Promise<Series> {
  if (!beside) return series;
  const other = await files.readSeries(beside.file, {
    ...readingOptions(beside),
    columns: beside.columns,
    trim: false,
  });
  const rows = matchRows(series, other);
  const added = other.columns.map((column) => Float64Array.from(rows, (row) => column[row] ?? NaN));
  const joined = { ...series, names: [...series.names, ...other.names], columns: [...series.columns, ...added] };
  return noted(joined, notesOf(other));
}

async function readSource(source: SeriesSource, files: Files): Promise<Series> {
  const { file, columns, periodsPerYear, toZeroYields: conversion, keep, trim, skipBadCells, keys } = source;
  const read = await files.readSeries(file, {
    columns,
    skipBadCells,
    keys,
    trim: keep ? "empty" : trim,
    ...readingOptions(source),
  });
  if (periodsPerYear && read.periodsPerYear && Math.abs(periodsPerYear / read.periodsPerYear - 1) > 0.1) {
    throw new InputError(
      "conflicting-frequency",
      `The dates in ${file} give ${read.periodsPerYear} periods a year, not ${periodsPerYear}.`,
      "Leave out `periodsPerYear`.",
    );
  }
  const series = await withBeside({ ...read, periodsPerYear: periodsPerYear ?? read.periodsPerYear }, source, files);
  const zeros = conversion ? converted(series, conversion) : series;
  return keep ? selectColumns(zeros, keep, trim || undefined) : zeros;
}

export const seriesKind: SourceKind<SeriesSource> = {
  data: "series",
  schema: seriesSource,
  read: readSource,
  anchor: (source, place) => ({
    ...source,
    file: place(source.file),
    ...(source.beside && { beside: { ...source.beside, file: place(source.beside.file) } }),
  }),
};
