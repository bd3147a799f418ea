import { parseOptions } from "@eigenprice/core";
import { isIsoDate } from "@eigenprice/core/internal";
import { normalizeEncoding } from "@exodus/bytes/encoding-browser.js";
import { z } from "zod";
import { isTimeZone } from "./table/clocks.js";

/** How to read any file. Every option but the range is needed only where the file itself leaves it open. */
export interface ReadingOptions {
  /** The first year, month or day to include: "1990", "1990-06" or "1990-06-30". Default: the first row. */
  readonly from?: string;
  /** The last year, month or day to include. Default: the last row. */
  readonly to?: string;
  /** A workbook's sheet or an archive's file: its name, or its number from 1. Default: the one that holds a table. */
  readonly sheet?: string | number;
  /**
   * One of several tables: its number from 1, or words from its title. Default: the only one, or the first if the rest
   * summarise it.
   */
  readonly table?: string | number;
  /** The column of dates. Default: found by its name and contents. */
  readonly date?: string;
  /** In a long table, the column that names each row's stock or series. Default: found by its name and contents. */
  readonly id?: string;
  /** The order of day, month and year in a date such as 01/02/03. Default: the one that the dates prove. */
  readonly dateOrder?: "dmy" | "mdy" | "ymd";
  /** The century of the earliest two-digit year, such as 1900. Default: the latest that puts no year in the future. */
  readonly century?: number;
  /** The program whose count of days the dates are. Default: "excel", where no other could be meant. */
  readonly dateOrigin?: "excel" | "excel-1904" | "stata" | "sas" | "r";
  /**
   * The market's time zone, such as "Asia/Tokyo" or "+09:00", in which times in UTC or with an offset are dated.
   * Default: the dates as written, unless their calendar shows that they are a day early.
   */
  readonly timeZone?: string;
  /** Whether 5.2% is 5.2 or 0.052. Default: "percent", unless other series may be decimals. */
  readonly percentAs?: "percent" | "decimal";
  /** The decimal mark. Default: the one that the numbers prove. */
  readonly decimal?: "point" | "comma";
  /** Words or codes that stand for a missing value, such as "Bank holiday". Default: only the usual ones, such as NA. */
  readonly missing?: string[];
  /** The encoding of text that has no byte order mark, such as "windows-1252". Default: "utf-8". */
  readonly encoding?: string;
}

export interface PanelOptions extends ReadingOptions {
  /** The columns to read, in this order. Default: all that hold numbers. */
  readonly columns?: readonly string[];
  /** Take a cell that cannot be read as missing, instead of refusing it. `readTable` lists them. Default: false. */
  readonly skipBadCells?: boolean;
  /**
   * Columns that together tell apart the rows of one date, of which the table may have any. An id is then their cells by
   * name, as JSON, and those that hold numbers are still read. Default: one column of ids.
   */
  readonly keys?: readonly string[];
}

export interface ReadOptions extends PanelOptions {
  /** Apply the table's FRED-MD codes (its `Transform:` row), if it has any. Default: false. */
  readonly stationary?: boolean;
  /**
   * Whether to drop daily rows with no value, and rows at either end that lack one. With "empty", a row at an end is
   * dropped only if it has no value at all. Default: true.
   */
  readonly trim?: boolean | "empty";
}

const dateBound = z
  .string()
  .refine(
    (text) => [4, 7, 10].includes(text.length) && isIsoDate(`${text}-01-01`.slice(0, 10)),
    "Write a year, a month or a day, such as 1990, 1990-06 or 1990-06-30",
  );

const choice = z.union([z.string().min(1), z.int().positive()]);

/** The schema of `ReadingOptions`, to spread into larger ones. */
export const readingShape = {
  from: dateBound
    .optional()
    .describe("The first year, month or day to use, such as 1990 or 1990-06. Default: the first row"),
  to: dateBound.optional().describe("The last year, month or day to use. Default: the last row"),
  sheet: choice
    .optional()
    .describe("A workbook's sheet or an archive's file, by name or number. Default: the one that holds a table"),
  table: choice
    .optional()
    .describe(
      "One of several tables, by number or words from its title. Default: the only one, or the first if the rest summarise it",
    ),
  date: z.string().optional().describe("The column of dates. Default: found by its name and contents"),
  id: z
    .string()
    .optional()
    .describe("In a long table, the column that names the stock or series. Default: found by its name and contents"),
  dateOrder: z
    .enum(["dmy", "mdy", "ymd"])
    .optional()
    .describe("The order of day, month and year in a date such as 01/02/03. Default: the one that the dates prove"),
  century: z
    .int()
    .min(1000)
    .max(2900)
    .multipleOf(100)
    .optional()
    .describe(
      "The century of the earliest two-digit year, such as 1900. Default: the latest that puts no year in the future",
    ),
  dateOrigin: z
    .enum(["excel", "excel-1904", "stata", "sas", "r"])
    .optional()
    .describe("The program whose count of days the dates are. Default: excel, where no other could be meant"),
  timeZone: z
    .string()
    .refine(isTimeZone, "Name a time zone, such as Asia/Tokyo, UTC or +09:00")
    .optional()
    .describe(
      "The market's time zone, such as Asia/Tokyo, for dating times in UTC. Default: the dates as written, unless they are clearly a day early",
    ),
  percentAs: z
    .enum(["percent", "decimal"])
    .optional()
    .describe("Whether 5.2% is read as 5.2 or as 0.052. Default: percent, unless other series may be decimals"),
  decimal: z.enum(["point", "comma"]).optional().describe("The decimal mark. Default: the one that the numbers prove"),
  missing: z
    .array(z.string().trim().min(1))
    .optional()
    .describe(
      "Words or codes that stand for a missing value, such as Holiday. Default: only the usual ones, such as NA",
    ),
  encoding: z
    .string()
    .refine(
      (label) => ![null, "replacement"].includes(normalizeEncoding(label)),
      "Name an encoding, such as windows-1252",
    )
    .optional()
    .describe("The encoding of text that has no byte order mark, such as windows-1252. Default: utf-8"),
};

/** The reading options that were given, to be spread into a source or passed to a reader. */
export function readingOptions(given: ReadingOptions): ReadingOptions {
  const isReading = ([name, value]: [string, unknown]): boolean => name in readingShape && value !== undefined;
  return Object.fromEntries(Object.entries(given).filter(isReading));
}

const panelOptions = z.strictObject({
  ...readingShape,
  columns: z.array(z.string()).min(1).optional(),
  skipBadCells: z.boolean().optional(),
  keys: z.array(z.string()).optional(),
});
const readOptions = panelOptions.extend({
  stationary: z.boolean().optional(),
  trim: z.literal([true, false, "empty"]).optional(),
});

export const checkPanelOptions = (options: PanelOptions): PanelOptions =>
  parseOptions("the reader", panelOptions, options);

export const checkReadOptions = (options: ReadOptions): ReadOptions => parseOptions("the reader", readOptions, options);
