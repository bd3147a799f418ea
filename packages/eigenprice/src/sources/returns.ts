import { InputError, isInputError, rangeColumns, vouchFor, withoutFilledWeekends, type Series } from "@eigenprice/core";
import { onFirstCalendar, traced, vouchedShape, withinEveryColumn } from "@eigenprice/core/internal";
import { looksLikeReturns, noted } from "@eigenprice/core/internal";
import { logReturns, priceChanges, selectColumns, type ReadingOptions } from "@eigenprice/datasets";
import { readingOptions, readingShape, splitsOption } from "@eigenprice/datasets/internal";
import { alignKnown } from "@eigenprice/quantile-dtar";
import { z } from "zod";
import { withEmptyRanges, withRange, witnessed } from "./day-range.js";
import type { SourceKind, Files } from "./files.js";
import { readMarket, seriesIn, type Market } from "./market.js";

/** Marks a joined file's column whose name the main file has too. */
export const JOINED = "joined.";

export const pricesOption = z
  .boolean()
  .default(false)
  .describe("The columns are prices: take percent log returns first")
  .meta({ prominent: true });

/** What a user may say of prices or returns, beyond which of the two they are. */
export const preparationShape = {
  changes: z
    .boolean()
    .optional()
    .describe("The columns are prices that may be zero or negative: take their changes, in place of log returns")
    .meta({ usual: false }),
  splits: splitsOption,
  ...vouchedShape,
};
export type Preparation = z.output<z.ZodObject<typeof preparationShape>> & { readonly prices?: boolean };

/** Those of these options that are in force, to be spread into a source. */
export function preparationOf(options: Preparation): Preparation {
  const isKept = ([key, value]: [string, unknown]): boolean =>
    (key === "prices" || key in preparationShape) && value !== undefined && value !== false;
  return Object.fromEntries(Object.entries(options).filter(isKept));
}

export const returnsSource = z.strictObject({
  kind: z.literal("returns"),
  file: z.string(),
  ...readingShape,
  columns: z
    .array(z.string())
    .optional()
    .describe("The columns to read, in order. Default: all that hold numbers")
    .meta({ columnsOf: ["file"], prominent: true }),
  prices: z
    .boolean()
    .optional()
    .describe("Take percent log returns of every column but a 0-1 dummy")
    .meta({ usual: false, prominent: true }),
  ...preparationShape,
  range: z
    .boolean()
    .optional()
    .describe("With prices, add the first column's daily range, where the file has its highs and lows")
    .meta({ usual: false }),
  /** For a fit that used the range: where there is none, it is given zeros. */
  padRange: z.boolean().optional().meta({ hidden: true }),
  join: z
    .strictObject({
      file: z.string().meta({ file: "table" }),
      columns: z
        .array(z.strictObject({ name: z.string(), as: z.string() }))
        .describe('Such as [{"name": "Close", "as": "joined.Close"}]'),
      ...readingShape,
    })
    .optional()
    .describe("Another market's columns, each under the name that the model knows it by")
    .meta({ title: "Another market", prominent: true }),
});
export type ReturnsSource = z.output<typeof returnsSource>;

/** The options that describe how both files are written, rather than where the main one's data lie. */
export function joinedReading(main: ReadingOptions): ReadingOptions {
  const { dateOrder, century, decimal, encoding, missing, timeZone } = main;
  return { dateOrder, century, decimal, encoding, missing, timeZone };
}

export function returnsOf(prices: Series, { changes, splits }: Preparation): Series {
  const isDummy = prices.columns.map((values) =>
    values.every((value) => value === 0 || value === 1 || Number.isNaN(value)),
  );
  const columns = prices.columns.map((values, j) => (isDummy[j] ? values.map(() => 1) : values));
  const returns = changes
    ? priceChanges({ ...prices, columns }, { splits })
    : logReturns({ ...prices, columns }, { unit: "percent", splits });
  const priced = Object.entries(returns.provenance?.fromPrices ?? {}).filter(
    ([name]) => !isDummy[prices.names.indexOf(name)],
  );
  return traced(
    { ...returns, columns: returns.columns.map((values, j) => (isDummy[j] ? prices.columns[j].slice(1) : values)) },
    { fromPrices: Object.fromEntries(priced) },
  );
}

/** `prices` holds for both files, so leaving it out would not help where only one of them has returns. */
function checkOneKind(own: Series, joined: Series): void {
  const [ours, theirs] = [own, joined].map(({ names, columns }) => names.find((_, j) => looksLikeReturns(columns[j])));
  if ((ours === undefined) === (theirs === undefined)) return;
  const [returns, prices] = ours === undefined ? ["joined", "main"] : ["main", "joined"];
  throw new InputError(
    "not-a-price",
    `"${ours ?? theirs}" in the ${returns} file looks like returns, but \`prices\` holds for it as for the ${prices} file.`,
    "Both files must be of one kind: give prices in both, or returns in both and leave out `prices`.",
  );
}

export async function readJoined(source: Omit<ReturnsSource, "kind">, files: Files): Promise<Series | undefined> {
  const { join } = source;
  if (!join) return undefined;
  const other = await files.readSeries(join.file, {
    ...joinedReading(source),
    ...readingOptions(join),
    columns: join.columns.map(({ name }) => name),
  });
  return { ...other, names: join.columns.map(({ as }) => as) };
}

/** Some columns on the trading days of the first, with any joined ones. */
export function onOwnDays(own: Series, joined: Series | undefined, options: Preparation): Series {
  const { realMoves, allowGaps, allowLevels, allowOverlap } = options;
  const vouched = vouchFor(own, { realMoves, allowGaps, allowLevels, allowOverlap });
  const series = withoutFilledWeekends(withinEveryColumn(onFirstCalendar(vouched)));
  if (!joined) return series;
  if (options.prices && !options.changes) checkOneKind(series, joined);
  return alignKnown(series, joined);
}

/** The returns with what the rest of their file says of them. */
export function informed(
  returns: Series,
  market: Market,
  options: Preparation & Pick<ReturnsSource, "range" | "join">,
): Series {
  const judged = witnessed(
    returns,
    market,
    options.join?.columns.map(({ as }) => as),
  );
  return options.range ? withRange(judged, market, options) : judged;
}

export function padded(data: Series, { padRange }: Pick<ReturnsSource, "padRange">): Series {
  return padRange ? withEmptyRanges(data, rangeColumns(data.names[0])) : data;
}

export function checkSplitsApply({ prices, changes, splits }: Preparation): void {
  if (!splits || prices || changes) return;
  throw new InputError(
    "inapplicable-option",
    "`splits` does nothing without `prices`.",
    "Add `prices`, or leave it out.",
  );
}

/** The chosen columns. Where one is named by its asset, the whole file has to be read to find it. */
async function readOwn(source: ReturnsSource, files: Files): Promise<{ own: Series; market?: Market }> {
  const { file, columns } = source;
  try {
    return { own: await files.readSeries(file, { ...readingOptions(source), columns, trim: "empty" }) };
  } catch (error) {
    if (!isInputError(error) || !columns) throw error;
    const market = await marketIfReadable(source, files);
    // A bad cell in a long file's column may be another asset's.
    const isCell = market?.assets.some(({ members }) => members.some(market.faultIn));
    if (!market || (error.code !== "unknown-column" && !isCell)) throw error;
    return { market, own: noted(selectColumns(seriesIn(market, columns), columns, "empty"), market.notes) };
  }
}

/** Trouble in the columns that the model does not use must not stop the fit. */
function marketIfReadable(source: ReturnsSource, files: Files): Promise<Market | undefined> {
  return readMarket(source, files).catch((error: unknown) => {
    if (isInputError(error)) return undefined;
    throw error;
  });
}

async function readReturns(source: ReturnsSource, files: Files): Promise<Series> {
  checkSplitsApply(source);
  const { own, market: known } = await readOwn(source, files);
  const series = onOwnDays(own, await readJoined(source, files), source);
  if (!source.prices && !source.changes) return series;
  const returns = returnsOf(series, source);
  if (!source.range && !returns.provenance?.jumps?.length) return returns;
  const market = known ?? (await marketIfReadable(source, files));
  return market ? informed(returns, market, source) : returns;
}

export function anchorFiles<S extends Pick<ReturnsSource, "file" | "join">>(
  source: S,
  place: (file: string) => string,
): S {
  const { file, join } = source;
  return { ...source, file: place(file), ...(join && { join: { ...join, file: place(join.file) } }) };
}

export const returnsKind: SourceKind<ReturnsSource> = {
  data: "series",
  schema: returnsSource,
  read: async (source, files) => padded(await readReturns(source, files), source),
  anchor: anchorFiles,
};
