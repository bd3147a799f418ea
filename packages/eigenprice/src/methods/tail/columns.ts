import { InputError, rangeColumns, type MethodContext, type Series, type Source } from "@eigenprice/core";
import { withoutRangeColumns } from "@eigenprice/core/internal";
import type { ReadingOptions } from "@eigenprice/datasets";
import { findName } from "@eigenprice/datasets/internal";
import { JOINED, joinedReading, preparationOf, type Preparation, type ReturnsSource } from "../../sources/returns.js";

/** What the user has said of the files. */
export interface FileOptions extends Preparation {
  /** Use the highs and lows of a file of prices. Default: true. */
  readonly range?: boolean;
  /** It is read as the main file is, unless it has options of its own. */
  readonly join?: ReadingOptions & { readonly file: string };
}

export function unitOf({ prices, changes }: FileOptions): string | undefined {
  if (changes) return "changes of price";
  return prices ? "percent log returns" : undefined;
}

/** The choice of `range`, to be spread into a source of prices. */
export function rangeOf({ prices, changes, range = true }: FileOptions): { range?: boolean } {
  return prices || changes ? { range } : {};
}

/** The columns that a model reads. */
export interface Columns {
  readonly response?: string;
  readonly exogenous?: string[];
  readonly thresholdVariable?: string;
}

/** As a threshold variable it is the day's range, unless a file has a column of this name. */
export const RANGE = "range";

/** Best first. quantmod writes the symbol before a dot, Nasdaq's files have "Close/Last", and Investing.com's "Price". */
const CLOSES = [
  /(^|\.)(adj(usted)?[ _.]?close|adjusted)$/i,
  /(^|\.)close(\/last)?$/i,
  /(^|\.)((last |closing )?price|(px_)?last|settle)$/i,
];

export const isClose = (name: string): boolean => CLOSES.some((close) => close.test(name));

async function namesIn(source: Source, { read }: MethodContext): Promise<readonly string[]> {
  return (await read<Series>({ ...source, kind: "series", trim: false, skipBadCells: true })).names;
}

/** The only column, or the closing price among several, unless several assets have one. */
function closeIn(names: readonly string[]): string | undefined {
  if (names.length === 1) return names[0];
  const closes = CLOSES.map((close) => names.filter((name) => close.test(name)));
  const [adjusted, plain, others] = closes;
  const ranked = adjusted.length + plain.length > 0 ? [adjusted, plain] : [others];
  return ranked.some(({ length }) => length > 1) ? undefined : ranked.flat().at(0);
}

function obviousColumn(file: string, names: readonly string[], option: string): string {
  const found = closeIn(names);
  if (found !== undefined) return found;
  const listed = names.slice(0, 30).map((name) => `"${name}"`);
  throw new InputError(
    "no-column-chosen",
    `${file} has the columns ${listed.join(", ")}.`,
    `Choose one with \`${option}\`.`,
  );
}

/** Fills in the columns that were left out. A joined file's column is the regressor, and sets any regimes. */
export async function chooseColumns(
  source: Source,
  options: FileOptions & Columns,
  hasRegimes: boolean,
  context: MethodContext,
): Promise<Columns> {
  const { join, exogenous, thresholdVariable } = options;
  if (options.response !== undefined && join === undefined)
    return { response: options.response, exogenous, thresholdVariable };
  const own = await namesIn(source, context);
  const others = own.filter((name) => ![...(exogenous ?? []), thresholdVariable].includes(name));
  const response =
    options.response ?? obviousColumn(source.file, others.length > 0 && !join ? others : own, "response");
  if (join === undefined) return { response, exogenous, thresholdVariable };

  const theirs = await namesIn({ ...joinedReading(source as ReadingOptions), ...join }, context);
  const qualified = (name: string): string => (theirs.includes(name) && own.includes(name) ? JOINED + name : name);
  const isJoined = (name: string): boolean => !own.includes(name) && (name !== RANGE || theirs.includes(name));
  // A threshold variable from a file with no obvious column is reason enough to join it.
  const onlySwitches = thresholdVariable !== undefined && isJoined(thresholdVariable) && !closeIn(theirs);
  // A bare name is the main file's, but the response's own lags are regressors already.
  const regressors =
    exogenous?.map((name) => (name === response ? qualified(name) : name)) ??
    (onlySwitches ? [] : [qualified(obviousColumn(join.file, theirs, "exogenous"))]);
  const switching = thresholdVariable ?? (hasRegimes ? regressors.find(isJoined) : undefined);
  return { response, exogenous: regressors, thresholdVariable: switching };
}

async function meansDayRange(given: Source, { join }: FileOptions, context: MethodContext): Promise<boolean> {
  const sources = [given, ...(join ? [{ ...joinedReading(given as ReadingOptions), ...join }] : [])];
  const names = await Promise.all(sources.map((source) => namesIn(source, context)));
  return findName(names.flat(), RANGE) < 0;
}

/** Refuses `thresholdVariable: "range"` where the data have neither such a column nor the response's range. */
export function checkHasRange({ names }: Series, thresholdVariable: string | undefined): void {
  if (thresholdVariable !== RANGE || names.includes(RANGE) || names.includes(rangeColumns(names[0])[0])) return;
  throw new InputError(
    "no-range",
    `\`thresholdVariable: "${RANGE}"\` needs the daily highs and lows of "${names[0]}", and none were read.`,
    "Give a file that has them, with `prices: true` and without `range: false`, or choose another threshold variable.",
  );
}

/** Finds each of the model's columns in the main file, or else in the joined one. */
export async function sourceFor(
  given: Source,
  options: FileOptions,
  wanted: readonly (string | null | undefined)[],
  context: MethodContext,
): Promise<ReturnsSource> {
  const { join } = options;
  const listed = withoutRangeColumns([...new Set(wanted.flatMap((name) => name ?? []))]);
  const isDayRange = listed.includes(RANGE, 1) && (await meansDayRange(given, options, context));
  const names = isDayRange ? listed.filter((name) => name !== RANGE) : listed;
  const source = { ...given, kind: "returns" as const, ...preparationOf(options), ...rangeOf(options) };
  if (join === undefined) return { ...source, columns: names };
  const own = await namesIn(given, context);
  const isOwn = (name: string): boolean => name === names[0] || own.includes(name);
  const joined = names.filter((name) => !isOwn(name));
  if (joined.length === 0) {
    throw new InputError(
      "unused-join",
      `The model uses no column of ${join.file}.`,
      `Name one with \`exogenous\`, as ${JOINED}NAME if both files have it, or leave out \`join\`.`,
    );
  }
  const columns = joined.map((as) => ({ name: as.startsWith(JOINED) ? as.slice(JOINED.length) : as, as }));
  return { ...source, columns: names.filter(isOwn), join: { ...join, columns } };
}
