import type { Output } from "@eigenprice/core";
import { entriesOf, stackOutputs } from "@eigenprice/core/internal";
import type { Outcome } from "./series-set.js";
import { troubleIn } from "./series-table.js";

/** The series' tables of each name, one under another, with the column `series`. */
export function manyOutputs(each: readonly { name: string; outputs: readonly Output[] }[]): Output[] {
  const labelled = each.flatMap(({ name, outputs }) =>
    outputs.map((output) => {
      const series = { name: "series", values: new Array<string>(output.columns[0].values.length).fill(name) };
      const place = output.columns.findIndex((column) => column.name === series.name);
      return { ...output, columns: place < 0 ? [...output.columns, series] : output.columns.with(place, series) };
    }),
  );
  const names = [...new Set(labelled.map(({ name }) => name))];
  return names.map((name) => stackOutputs(labelled.filter((output) => output.name === name)));
}

/** A row for each series, model and level with all its statistics, and one for each series that failed. */
export function summaryOutput(outcomes: readonly Outcome[]): Output {
  const rows = outcomes.flatMap(({ name, report, failure }) =>
    (report ? entriesOf(report) : [undefined]).map((entry) => ({
      series: name,
      result: entry?.name ?? "",
      statistics: entry?.statistics ?? {},
      trouble: entry ? troubleIn([entry]) : `FAILED: ${failure?.message}`,
    })),
  );
  const texts = (name: "series" | "result" | "trouble"): Output["columns"][number] => ({
    name,
    values: rows.map((row) => row[name]),
  });
  const keys = [...new Set(rows.flatMap(({ statistics }) => Object.keys(statistics)))];
  const numbers = keys.map((name) => ({ name, values: rows.map(({ statistics }) => statistics[name] ?? NaN) }));
  return { name: "series", columns: [texts("series"), texts("result"), ...numbers, texts("trouble")] };
}
