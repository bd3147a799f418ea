import type { Output } from "@eigenprice/core";
import { stringify } from "csv-stringify/sync";

export function outputCsv({ columns }: Output): string {
  const rows = Array.from({ length: columns[0].values.length }, (_, row) =>
    columns.map(({ values }) => (Number.isNaN(values[row]) ? null : values[row])),
  );
  const header = columns.map(({ name }) => name);
  const cast = { number: (value: number) => ({ value: String(value), escape_formulas: false }) };
  return stringify([header, ...rows], { escape_formulas: true, cast });
}
