import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError, type Panel, type Series } from "@eigenprice/core";
import { zipMembers } from "../formats/archives.js";
import type { Batch } from "../formats/input.js";
import { npzSheet } from "../formats/npz.js";
import { checkPanelOptions, type PanelOptions } from "../read-options.js";
import { readRecords } from "../read.js";
import type { Cell } from "../table/cells.js";
import { resolveDates } from "../table/dates.js";
import type { Records } from "../table/records.js";
import { toPanel, toSeries } from "../table/shapes.js";
import type { Precision } from "../table/value-column.js";
import { withFile } from "./files.js";

/** The contents of Chen, Pelger and Zhu's npz archives. */
export type AuthorsLayout = {
  /** The return is the column "ret". The archives name no stocks, so ids are such as "train-0042". */
  readonly panel: Panel;
  /** Under the panel's dates, and already lagged a month. Null if the folder has no macro archives. */
  readonly macro: Series | null;
  /** The last dates of the training and validation archives. */
  readonly trainTo: string;
  readonly validateTo: string;
};

const SPLITS = ["train", "valid", "test"];

/** The three archives of one kind, in the folder or its subfolder of that name. Empty if there are none. */
async function archivesIn(folder: string, kind: "char" | "macro"): Promise<string[]> {
  const list = async (path: string): Promise<string[]> =>
    (await readdir(path).catch(() => [])).map((name) => join(path, name));
  const paths = [...(await list(join(folder, kind))), ...(await list(folder))];
  const found = SPLITS.map((split) => paths.find((path) => path.toLowerCase().endsWith(`${kind}_${split}.npz`)));
  const absent = found.indexOf(undefined);
  if (absent < 0 || (kind === "macro" && !found.some(Boolean))) return found.flatMap((path) => path ?? []);
  throw new InputError(
    "not-authors-layout",
    `The folder "${folder}" has no ${kind}/${kind === "char" ? "Char" : kind}_${SPLITS[absent]}.npz.`,
    "Give a file, or a folder with char/Char_{train,valid,test}.npz and, if you have them, macro/macro_{train,valid,test}.npz.",
  );
}

/** Reads three archives as one table. `lastDates` receives each one's last date, as it is written. */
function readSplits(
  paths: readonly string[],
  source: string,
  options: PanelOptions,
  precision: Precision,
  lastDates: string[] = [],
): Promise<Records> {
  return withFile(paths[0], (train) =>
    withFile(paths[1], (valid) =>
      withFile(paths[2], (test) => {
        async function* batches(): AsyncIterable<Batch> {
          let header: readonly Cell[] | undefined;
          for (const [split, input] of [train, valid, test].entries()) {
            for await (const { rows, share } of npzSheet(
              await zipMembers(input),
              "",
              input.source,
              `${SPLITS[split]}-`,
            ).batches()) {
              const cells = rows.at(-1)?.cells;
              if (share > 0) {
                if (cells) lastDates[split] = String(cells[0]);
                yield { rows, share };
              } else if (!header && cells) {
                header = cells;
                yield { rows: [{ line: 0, cells: cells[1] === "id" ? cells.with(2, "ret") : cells }], share };
              } else if (String(cells) !== String(header)) {
                throw new InputError(
                  "different-variables",
                  `${input.source} has other variables than ${train.source}.`,
                  "Save all three archives with the same variables, in one order.",
                );
              }
            }
          }
        }
        return readRecords([{ name: "", source, batches }], source, options, precision);
      }),
    ),
  );
}

export async function authorsRecords(
  folder: string,
  options: PanelOptions,
  precision: Precision,
  lastDates?: string[],
): Promise<Records> {
  return readSplits(await archivesIn(folder, "char"), `"${folder}"`, options, precision, lastDates);
}

/** Reads the six archives of Chen, Pelger and Zhu's "Deep Learning in Asset Pricing". */
export async function readAuthorsLayout(folder: string, given: PanelOptions = {}): Promise<AuthorsLayout> {
  const options = checkPanelOptions(given);
  const texts: string[] = [];
  const panel = toPanel(await authorsRecords(folder, options, Float32Array, texts), options.columns);
  const [trainTo, validateTo] = resolveDates({ source: `"${folder}"`, name: "date", texts, lines: [] }, options);
  const archives = await archivesIn(folder, "macro");
  if (archives.length === 0) return { panel, macro: null, trainTo, validateTo };

  const source = `the macro archives in "${folder}"`;
  const all = toSeries(
    await readSplits(archives, source, { dateOrder: options.dateOrder, century: options.century }, Float64Array),
    { trim: false },
  );
  const rowOfMonth = new Map(all.dates?.map((date, row) => [date.slice(0, 7), row]));
  const rows = panel.dates.map((date) => {
    const row = rowOfMonth.get(date.slice(0, 7));
    if (row !== undefined) return row;
    throw new InputError(
      "missing-value",
      `There is no row for ${date.slice(0, 7)} in ${source}.`,
      "Use macro archives that cover the stocks' months.",
    );
  });
  const columns = all.columns.map((values) => Float64Array.from(rows, (row) => values[row]));
  return { panel, macro: { ...all, dates: panel.dates, columns }, trainTo, validateTo };
}
