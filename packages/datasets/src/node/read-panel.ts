import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { createSeries, InputError, type Panel, type Series } from "@eigenprice/core";
import { parse } from "npyjs";
import { chooseColumns } from "../columns.js";
import { parseCsv } from "../csv.js";
import { checkPanelOptions, type PanelOptions } from "../read-options.js";
import { readText } from "./read-text.js";

export type AuthorsLayout = { panel: Panel; macro: Series | null; trainTo: string; validateTo: string };
type Entry = { date: string; id: string; values: ArrayLike<number> };

function panelOf(all: Entry[], names: readonly string[], { from, to, columns }: PanelOptions): Panel {
  const order = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
  const entries = all.filter(({ date }) => (!from || date >= from) && (!to || date.slice(0, to.length) <= to));
  entries.sort((a, b) => order(a.date, b.date) || order(a.id, b.id));
  const twice = entries.find(({ date, id }, i) => date === entries[i - 1]?.date && id === entries[i - 1].id);
  if (twice) throw new InputError("duplicate-row", `"${twice.id}" has two rows at ${twice.date}.`, "Give each once.");
  const starts = [...entries.keys()].filter((i) => entries[i].date !== entries[i - 1]?.date);
  const ids = [...new Set(entries.map(({ id }) => id))].sort();
  const place = new Map(ids.map((id, i) => [id, i]));
  const chosen = chooseColumns(names, columns, "the panel");
  return {
    dates: starts.map((i) => entries[i].date),
    offsets: Int32Array.from([...starts, entries.length]),
    ids,
    idOfRow: Int32Array.from(entries, ({ id }) => place.get(id) ?? 0),
    names: chosen,
    columns: chosen.map((name) => {
      const [column, from] = [new Float32Array(new SharedArrayBuffer(4 * entries.length)), names.indexOf(name)];
      entries.forEach(({ values }, row) => (column[row] = values[from]));
      return column;
    }),
  };
}

/** A long table (date, id, values), a wide one (a column a stock, read as "ret") or a folder in the authors' layout. */
export async function readPanel(file: string, given: PanelOptions = {}): Promise<Panel> {
  const options = checkPanelOptions(given);
  if ((await stat(file).catch(() => undefined))?.isDirectory()) return (await readAuthorsLayout(file, options)).panel;
  const { names, rows } = parseCsv(await readText(file), `"${file}"`);
  const [date, id] = [Math.max(0, names.indexOf(options.date ?? "date")), names.indexOf(options.id ?? "id")];
  const rest = <T>(cells: readonly T[]): T[] => cells.filter((_, i) => i !== date && i !== id);
  const entries = rows.flatMap(({ cells }): Entry[] => {
    const day = `${cells[date]}-01`.slice(0, 10);
    const values = rest(cells).map((cell) => (cell === "" ? NaN : Number(cell)));
    if (id >= 0) return [{ date: day, id: cells[id], values }];
    return rest(names)
      .map((name, i) => ({ date: day, id: name, values: [values[i]] }))
      .filter(({ values }) => !Number.isNaN(values[0]));
  });
  return panelOf(entries, id >= 0 ? rest(names) : ["ret"], options);
}

async function readArchive(
  path: string,
): Promise<{ dates: string[]; names?: string[]; data: Float64Array; shape: number[] }> {
  const { ZipReader, Uint8ArrayReader } = await import("@zip.js/zip.js");
  const arrays = new Map();
  for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(await readFile(path)))).getEntries()) {
    if (!entry.directory) arrays.set(entry.filename, parse(await entry.arrayBuffer()));
  }
  const dates = Array.from(arrays.get("date.npy").data, String).map((text) => {
    const [month, , year] = text.split("/");
    return year
      ? `${Number(year) > 50 ? 19 : 20}${year}-${month.padStart(2, "0")}-01`
      : `${text.slice(0, 4)}-${text.slice(4, 6)}-${text.slice(6) || "01"}`;
  });
  return { dates, names: arrays.get("variable.npy")?.data, ...arrays.get("data.npy") };
}

/** The six archives of Chen, Pelger and Zhu. The return is the column "ret". */
export async function readAuthorsLayout(folder: string, options: PanelOptions = {}): Promise<AuthorsLayout> {
  const splits = ["train", "valid", "test"];
  const stocks = await Promise.all(splits.map((split) => readArchive(join(folder, "char", `Char_${split}.npz`))));
  const entries = stocks.flatMap(({ dates, data, shape: [, count, width] }, split) =>
    dates.flatMap((date, t) =>
      Array.from({ length: count }, (_, i) => ({
        date,
        id: `${splits[split]}-${String(i + 1).padStart(5, "0")}`,
        values: data.subarray((t * count + i) * width, (t * count + i + 1) * width),
      })),
    ),
  );
  const panel = panelOf(
    entries.filter(({ values }) => Math.abs(values[0] + 99.99) > 1e-4),
    ["ret", ...(stocks[0].names ?? []).slice(1)],
    options,
  );
  const [trainTo, validateTo] = stocks.map(({ dates }) => dates[dates.length - 1]);
  if (!(await stat(join(folder, "macro")).catch(() => undefined))) return { panel, macro: null, trainTo, validateTo };
  const parts = await Promise.all(splits.map((split) => readArchive(join(folder, "macro", `macro_${split}.npz`))));
  const width = parts[0].shape[1];
  const columns = Array.from({ length: width }, (_, j): [string, number[]] => [
    parts[0].names?.[j] ?? `macro_${j + 1}`,
    parts.flatMap(({ dates, data }) => dates.map((_, t) => data[t * width + j])),
  ]);
  return {
    panel,
    macro: createSeries({ columns: new Map(columns), dates: stocks.flatMap(({ dates }) => dates) }),
    trainTo,
    validateTo,
  };
}
