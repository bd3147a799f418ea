import { Readable } from "node:stream";
import { calendarOf } from "@eigenprice/core";
import { bundledSets, csvPieces, publishers, tidyColumns, type BundledSet, type Table } from "@eigenprice/datasets";
import { download, downloads, readTable, type DownloadOptions } from "@eigenprice/datasets/node";
import type { Command } from "commander";
import { decimal, listOf } from "../arguments.js";
import { bundledSet } from "../data/kind.js";
import { addReadingOptions, readingOptions, type ReadingOptions } from "../data/options.js";

const GAPS_LISTED = 10;

interface ShowOptions extends ReadingOptions {
  readonly columns?: string[];
  readonly csv?: boolean;
}

// A file's own text must not be able to move the cursor or recolour the terminal.
const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

function aligned(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  return rows
    .map((row) => `  ${row.map((cell, column) => printable(cell).padEnd(widths[column])).join("  ")}`.trimEnd())
    .join("\n");
}

function provenance({ description, unit, source, credit }: BundledSet): string[] {
  return [`${description}.`, ...(unit ? [`Unit: ${unit}.`] : []), `Source: ${source}.`, `Credit: ${credit}.`];
}

function extent({ data }: Table): string[] {
  const rows = `${data.columns[0].length} rows${"ids" in data ? `, ${data.ids.length} ids` : ""}`;
  if (!data.dates) return [`${rows}, without dates.`];
  const { frequency, gaps } = calendarOf(data.dates);
  const breaks = gaps.slice(0, GAPS_LISTED).map(([before, after]) => `Gap between ${before} and ${after}.`);
  if (gaps.length > GAPS_LISTED) breaks.push(`${gaps.length - GAPS_LISTED} more gaps follow.`);
  return [`${rows}, ${frequency}, from ${data.dates[0]} to ${data.dates.at(-1)}.`, ...breaks];
}

function columnSummary(name: string, values: Float64Array): string[] {
  let [count, least, most] = [0, Infinity, -Infinity];
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    count++;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  const range = [least, most].map((value) => (count > 0 ? String(Number(value.toPrecision(8))) : ""));
  return [name, String(count), String(values.length - count), ...range];
}

async function show(file: string, options: ShowOptions): Promise<void> {
  const table = await readTable(file, { columns: options.columns, ...readingOptions(options) });
  if (options.csv) {
    for (const note of table.notes) console.error(`note: ${printable(note)}`);
    Readable.from(csvPieces({ columns: tidyColumns(table) })).pipe(process.stdout);
    return;
  }
  const { data, codes, notes } = table;
  const set = bundledSet(file);
  const lines = [...(set ? provenance(set) : []), ...extent(table), ...notes];
  if (codes) lines.push("The values are levels; the table also gives FRED-MD's codes for making them stationary.");
  const columns = data.names.map((name, column) => columnSummary(name, data.columns[column]));
  console.log(
    `${lines.map(printable).join("\n")}\n\n${aligned([["column", "values", "missing", "least", "most"], ...columns])}`,
  );
}

async function list({ cache }: DownloadOptions): Promise<void> {
  const sections = {
    "Bundled data sets; give a name wherever a file is asked for": bundledSets.map(({ name, description, unit }) => [
      name,
      unit ?? "",
      description,
    ]),
    "Sources for `data get`": publishers.map(({ example, description }) => [example, description]),
    Downloaded: (await downloads(cache)).map(({ source, retrieved, sha256, path }) => [
      source,
      retrieved.slice(0, 10),
      sha256.slice(0, 12),
      path,
    ]),
  };
  const filled = Object.entries(sections).filter(([, rows]) => rows.length > 0);
  console.log(filled.map(([title, rows]) => `${title}:\n${aligned(rows)}`).join("\n\n"));
}

async function get(source: string, options: DownloadOptions): Promise<void> {
  const { path, address, retrieved, sha256 } = await download(source, options);
  console.error(`${address}\nretrieved ${retrieved}, SHA-256 ${sha256}`);
  console.log(path);
}

export function addData(program: Command): void {
  const data = program.command("data").description("list, download and inspect data");
  const cache = ["--cache <dir>", "the folder of downloads (default: in your data folder)"] as const;
  data
    .command("list")
    .description("list the bundled data sets, the publishers and your downloads")
    .option(...cache)
    .action(list);
  data
    .command("get")
    .description("download a publisher's file, keep it with its address, date and digest, and print its path")
    .argument("<source>", publishers.map(({ example }) => example).join(", "))
    .option(...cache)
    .option("--refresh", "ask the publisher even if a version is kept; earlier versions stay")
    .option("--digest <sha256>", "insist on the version with this digest, or its first eight digits")
    .option("--mirror <url>", "a server with the publisher's paths")
    .option("--timeout <seconds>", "for each of up to three attempts (default: 120)", decimal)
    .action(get);
  const showing = data
    .command("show")
    .description("say what was read from a file")
    .argument("<file>", "a table in any supported format, or the name of a bundled data set")
    .option("--columns <names>", "the columns to show (default: all that hold numbers)", listOf(String))
    .option("--csv", "print the tidy table: ISO dates ascending, empty for missing");
  addReadingOptions(showing).action(show);
}
