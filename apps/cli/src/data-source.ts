import { resolve } from "node:path";
import { InputError, type Series } from "@eigenprice/core";
import { bundledSets, toZeroYields, type BundledSet } from "@eigenprice/datasets";
import { readSeries } from "@eigenprice/datasets/node";
import { z } from "zod";

/** The `data` part of a config: which rows and columns to read, and how to prepare them. */
export const dataSource = z.strictObject({
  file: z.string(),
  columns: z.array(z.string()).optional(),
  from: z.string().optional(),
  to: z.string().optional(),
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

export function bundledSet(name: string): BundledSet | undefined {
  return bundledSets.find((set) => set.name === name);
}

/** The same source, readable from any working folder. */
export function anchored(source: DataSource, folder = "."): DataSource {
  return bundledSet(source.file) ? source : { ...source, file: resolve(folder, source.file) };
}

export async function readSource({
  file,
  columns,
  from,
  to,
  periodsPerYear,
  toZeroYields: conversion,
}: DataSource): Promise<Series> {
  const read = await readSeries(file, { columns, from, to });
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
