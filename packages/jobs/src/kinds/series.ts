import { InputError, type Series } from "@eigenprice/core";
import { readingOptions, readingShape, toZeroYields } from "@eigenprice/datasets";
import { z } from "zod";
import type { DataKind, Files } from "./kind.js";

/** The `data` part of a config: which rows and columns to read, and how to prepare them. */
export const dataSource = z.strictObject({
  kind: z.literal("series").optional(),
  file: z.string(),
  columns: z.array(z.string()).optional(),
  ...readingShape,
  periodsPerYear: z.number().positive().optional(),
  toZeroYields: z
    .strictObject({
      maturities: z.array(z.number()),
      unit: z.enum(["percent", "decimal"]),
      yieldType: z.enum(["zero", "par", "discount"]),
    })
    .optional(),
});
export type DataSource = z.output<typeof dataSource>;

export async function readSource(source: DataSource, files: Files): Promise<Series> {
  const { file, columns, periodsPerYear, toZeroYields: conversion } = source;
  const read = await files.readSeries(file, { columns, ...readingOptions(source) });
  if (periodsPerYear && read.periodsPerYear && Math.abs(periodsPerYear / read.periodsPerYear - 1) > 0.1) {
    throw new InputError(
      "conflicting-frequency",
      `The dates in ${file} give ${read.periodsPerYear} periods a year, not ${periodsPerYear}.`,
      "Leave out the number of periods per year.",
    );
  }
  const series = { ...read, periodsPerYear: periodsPerYear ?? read.periodsPerYear };
  return conversion ? toZeroYields(series, conversion) : series;
}

const series: DataKind<DataSource> = {
  schema: dataSource,
  read: readSource,
  anchor: (source, place) => ({ ...source, file: place(source.file) }),
};

export const kinds = { series };
