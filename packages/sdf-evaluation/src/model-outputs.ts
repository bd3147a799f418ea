import type { Output, Table } from "@eigenprice/core";

/** All of one model's tables. `final` are those of its final fit, if it has one. */
export type ModelTables = {
  readonly label: string;
  readonly scored: readonly Table[];
  readonly final: readonly Table[];
};

type Row = ReadonlyMap<string, string | number>;

/** A heading as a column's name: "Learning rate" is learningRate. What follows a comma only explains it. */
function columnName(heading: string): string {
  const words = heading
    .replace("κ", "kappa")
    .split(",")[0]
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["name"];
  return words.map((word, i) => (i === 0 ? word : word[0].toUpperCase() + word.slice(1))).join("");
}

function wideRows({ columns, rows }: Table): Row[] {
  const plain = columns.map(columnName);
  // A plugin's table may repeat a heading, and no column may hide another.
  const names = plain.map((name, k) => (name === "model" || plain.indexOf(name) < k ? `${name}${k + 1}` : name));
  return rows.map((row) => new Map(row.map((cell, k) => [names[k], cell])));
}

/** A row for each number, since every model has its own kinds of coefficient. */
function longRows({ columns, rows }: Table): Row[] {
  return rows.flatMap(([variable, ...values]) =>
    values.map((value, k) => new Map(Object.entries({ variable, quantity: columns[k + 1], value }))),
  );
}

/** The models' rows one under another. A cell is empty where a model has no such column. */
function stacked(name: string, rows: readonly Row[]): Output {
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))].map((column) => {
    const cells = rows.map((row) => row.get(column) ?? NaN).map((cell) => (cell === "" ? NaN : cell));
    const isText = cells.some((cell) => typeof cell === "string");
    const values = isText ? cells.map((cell) => (Number.isNaN(cell) ? "" : String(cell))) : (cells as number[]);
    return { name: column, values };
  });
  return { name, columns };
}

const COEFFICIENTS = ["coefficients", "directions"];

const FILES = [
  { name: "importance", of: "scored", ids: ["all-importance"], rowsOf: wideRows },
  { name: "deciles", of: "scored", ids: ["deciles"], rowsOf: wideRows },
  { name: "coefficients", of: "scored", ids: COEFFICIENTS, rowsOf: longRows },
  { name: "final-coefficients", of: "final", ids: COEFFICIENTS, rowsOf: longRows },
  { name: "search", of: "scored", ids: ["search", "tuning"], rowsOf: wideRows },
  { name: "members", of: "scored", ids: ["members"], rowsOf: wideRows },
  { name: "pricing-errors", of: "scored", ids: ["pricing-errors"], rowsOf: wideRows },
] as const;

/** One tidy table for each kind that any of the models has, with the model's label first. */
export function modelOutputs(models: readonly ModelTables[]): Output[] {
  return FILES.flatMap(({ name, of, ids, rowsOf }) => {
    const rows = models.flatMap((model) =>
      model[of]
        .filter(({ id }) => ids.some((wanted) => wanted === id))
        .flatMap(rowsOf)
        .map((row): Row => new Map([["model", model.label], ...row])),
    );
    return rows.length > 0 ? [stacked(name, rows)] : [];
  });
}
