import type { Command } from "commander";

/** How to read a file, as given on the command line. */
export interface ReadingOptions {
  readonly from?: string;
  readonly to?: string;
}

export function addReadingOptions(command: Command): Command {
  return command
    .option("--from <date>", "the first year, month or day to use")
    .option("--to <date>", "the last year, month or day to use");
}

/** The reading options that were given, to be spread into a source. */
export function readingOptions({ from, to }: ReadingOptions): ReadingOptions {
  return Object.fromEntries(Object.entries({ from, to }).filter(([, value]) => value !== undefined));
}
